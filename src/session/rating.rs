//! Adds the difficulty to an answer. It is a side question, which has the time that the proof has left.

use std::time::Duration;

use super::Session;
use crate::model::{Answer, Outcome, Query, Solver, Task, Verdict};
use crate::runtime::Meter;
use crate::syntax::Text;

/// A rating has at least this long, so that a count which takes all the time does not prevent it.
const LEAST_TIME: Duration = Duration::from_millis(100);

impl Session {
    /// Adds the difficulty to the task's `outcome`, if the query asks for it and there is an answer.
    pub(super) fn rated(&self, task: &Task, mut outcome: Outcome, timeout: Duration) -> Outcome {
        if task.query.wants_difficulty()
            && let Verdict::Solved(answer) = &mut outcome.verdict
        {
            let time_left = timeout.saturating_sub(outcome.time).max(LEAST_TIME);
            let budget = self.runtime.budget(time_left, task.cancel);
            let rate = || task.model.difficulty(rated_line(task, answer), &mut Meter::new(budget));
            let (difficulty, time) = budget.clock().measure(rate);
            answer.difficulty = Some(difficulty);
            outcome.time += time;
        }
        outcome
    }
}

/// The line in a study's answer may depend on the tables, so the author's is rated instead if it is sound and complete.
fn rated_line<'a>(task: &Task<'a>, answer: &'a Answer) -> &'a [Text] {
    match (task.model.solver(), task.query) {
        (Solver::Game(game), Query::Game(query))
            if game.is_study()
                && !answer.is_spoiled()
                && game.is_played_out(query.checks.lines.main_line()) =>
        {
            query.checks.lines.main_line()
        }
        _ => answer.steps(),
    }
}
