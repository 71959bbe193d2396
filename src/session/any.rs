//! `--any`: the proof gets half of a puzzle's time, and if that is not enough the rest goes to finding some solution,
//! or in a game to an estimate.

use parking_lot::Mutex;
use std::time::Duration;

use super::Session;
use crate::model::{Outcome, PathSolver, Query, Solver, Task, Verdict};
use crate::runtime::Stop;

impl Session {
    /// Like [`Self::solve`], but looks for an unproved solution where a query accepts one and its proof gives up.
    pub(super) fn solve_or_approximate(
        &self,
        tasks: &[Task],
        timeout: Duration,
        done: &(dyn Fn(usize, Outcome) + Sync),
    ) {
        if tasks.iter().all(|task| !task.query.accepts_any()) {
            return self.solve(tasks, timeout, done);
        }
        let gave_up = Mutex::new(Vec::new());
        for (any, time) in [(false, timeout), (true, timeout / 2)] {
            let (indices, tasks): (Vec<usize>, Vec<Task>) =
                tasks.iter().copied().enumerate().filter(|(_, task)| task.query.accepts_any() == any).unzip();
            self.solve(&tasks, time, &|index, outcome| match outcome.verdict.stop() {
                Some(Stop::Time | Stop::Memory | Stop::Depth) if any => {
                    gave_up.lock().push((indices[index], outcome));
                }
                _ => done(indices[index], outcome),
            });
        }
        for (index, first) in gave_up.into_inner() {
            let outcome = self.install(|| self.spend_remaining_time(&tasks[index], first, timeout));
            done(index, self.trimmed(&tasks[index], outcome, timeout));
        }
    }

    /// Spends the rest of `timeout` on a task whose `first` try gave up. If that try found no solution, an unproved one
    /// is sought. If time then remains, and time was all that the proof lacked, the proof is tried again.
    fn spend_remaining_time(&self, task: &Task, mut first: Outcome, timeout: Duration) -> Outcome {
        let started = self.runtime.clock.now();
        let budget = self.runtime.budget(timeout.saturating_sub(first.time), task.cancel);
        let mut best = None;
        if let (Verdict::GaveUp(bound), Some(model)) =
            (&first.verdict, task.model.solver().path().and_then(PathSolver::approximating))
        {
            let is_a_solution =
                |steps: &Vec<_>| task.model.replay(steps).is_ok_and(|played| played.shortfall.is_none());
            best =
                model.any_solution(bound.cost.as_whole().unwrap_or(0) as usize, budget).filter(is_a_solution);
        }
        let best_guess = match (&first.verdict, task.model.solver(), task.query) {
            (Verdict::GaveUp(_), Solver::Game(solver), Query::Game(query)) => {
                solver.best_guess(query.checks.lines.main_line(), budget)
            }
            _ => None,
        };
        let time = first.time;
        match budget.check() {
            Err(Stop::Cancelled) => first = Verdict::stopped(Stop::Cancelled).into(),
            // Time remains, usually because the solution found meets the lower bound or only a side question is open.
            // The proof starts again with the tables that it has already built.
            Ok(()) if first.verdict.stop() == Some(Stop::Time) => {
                let second = self.solve_one(task, budget.time_left());
                if proof_rank(&second) >= proof_rank(&first) {
                    first = second;
                }
            }
            _ => {}
        }
        let is_unproved = matches!(first.verdict, Verdict::GaveUp(_));
        let best = best.filter(|_| is_unproved);
        if is_unproved && best_guess.is_some() {
            first.game.get_or_insert_default().best_guess = best_guess;
        }
        Outcome { best, time: time + budget.clock().elapsed(started), leases: Vec::new(), ..first }
    }
}

/// A key that is greater for an outcome that proves more. A cancelled outcome ranks highest, so that the caller sees
/// the cancellation and asks again.
fn proof_rank(outcome: &Outcome) -> impl Ord + use<> {
    let bound = if let Verdict::GaveUp(bound) = outcome.verdict { Some(bound) } else { None };
    let is_cancelled = outcome.verdict.stop() == Some(Stop::Cancelled);
    (is_cancelled, bound.is_none(), bound.map(|bound| (bound.cost, bound.is_reached)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::PathQuery;
    use crate::runtime::Cancel;
    use crate::search::Bound;
    use crate::session::Limits;
    use crate::testing::{self, samples};

    #[test]
    fn once_the_bounds_meet_the_proof_goes_on_if_time_was_all_it_lacked() {
        let model = &samples::first_rotation("rotation p { board { 111132323132231222312133 } }");
        let (session, minute) =
            (Session::new(testing::host(), Limits::default()).unwrap(), Duration::from_secs(60));
        let task = Task { model, query: &Query::Path(PathQuery::FIRST), cancel: &Cancel::default() };
        let usual = session.solve_one(&task, minute);
        let bound = |stop| Bound { cost: usual.verdict.cost().unwrap(), is_reached: false, stop };
        let [timed_out, out_of_memory] = [Stop::Time, Stop::Memory]
            .map(|stop| session.spend_remaining_time(&task, Verdict::GaveUp(bound(stop)).into(), minute));
        assert_eq!((&timed_out.verdict, &timed_out.best), (&usual.verdict, &None));
        assert_eq!(out_of_memory.verdict, Verdict::GaveUp(bound(Stop::Memory)));
        assert_eq!(out_of_memory.best.unwrap().len(), usual.steps().unwrap().len());
    }
}
