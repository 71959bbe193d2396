//! Analyses every move of a position on one timeout.

use std::time::Duration;

use crate::model::{AnalysedMove, Analysis, Model, PathSolver, Solver, Verdict};
use crate::runtime::{Budget, Stop};
use crate::syntax::Text;
use crate::text::sorting::SharedSort;

/// The time that each move of a puzzle with one player gets in the first round.
const FIRST_SLICE: Duration = Duration::from_millis(20);
/// By this factor the time grows in each round. A search starts again each time, with the tables that it has built.
const GROWTH: u32 = 5;

/// Analyses the position after the legal `steps`.
pub(super) fn analyse(model: &dyn Model, steps: &[Text], budget: Budget) -> Analysis {
    match model.solver() {
        Solver::Game(solver) => solver.analyse(steps, budget),
        Solver::Path(solver) => of_path(model, solver, steps, budget),
    }
}

fn of_path(model: &dyn Model, solver: &dyn PathSolver, steps: &[Text], budget: Budget) -> Analysis {
    let unsearched = |step| AnalysedMove { step, stop: Some(Stop::Time), ..AnalysedMove::default() };
    let mut moves = Vec::from_iter(model.next_steps(steps).into_iter().map(unsearched));
    let cost_of = |steps: &[Text]| model.replay(steps).map(|played| played.cost).unwrap_or_default();
    let (spent, mut slice) = (cost_of(steps), FIRST_SLICE);
    loop {
        let open = Vec::from_iter(moves.iter_mut().filter(|found| found.stop == Some(Stop::Time)));
        // The last round shares out all the time. It comes once a further round would have little more than this one.
        let (count, is_last) = (open.len(), slice * 2 * open.len() as u32 >= budget.time_left() / GROWTH);
        for (done, found) in open.into_iter().enumerate().take_while(|_| budget.check().is_ok()) {
            let own = match is_last {
                true => budget.share(count - done),
                false => Budget { deadline: budget.clock().now() + slice, ..budget },
            };
            let played = [steps, std::slice::from_ref(&found.step)].concat();
            let price = cost_of(&played).minus(spent);
            match solver.solve_after(&played, own) {
                Verdict::Solved(answer) => {
                    found.line = [std::slice::from_ref(&found.step), answer.steps()].concat();
                    found.cost = answer.cost().map(|rest| price.plus(rest));
                    (found.reaches_goal, found.lower_bound, found.stop) = (Some(true), None, None);
                }
                Verdict::Unsolvable(_) => {
                    (found.reaches_goal, found.lower_bound, found.stop) = (Some(false), None, None)
                }
                Verdict::GaveUp(bound) => {
                    found.lower_bound = found.lower_bound.max(Some(price.plus(bound.cost)));
                    found.stop = Some(bound.stop);
                }
            }
        }
        if count == 0 || budget.check().is_err() {
            break;
        }
        slice = (slice * GROWTH).min(budget.time_left());
    }
    let cancelled = budget.check().err().filter(|&stop| stop == Stop::Cancelled);
    moves.sort_on(|found| {
        (found.reaches_goal == Some(false), found.cost.is_none(), found.cost, found.lower_bound)
    });
    Analysis { stop: cancelled.or(moves.iter().find_map(|found| found.stop)), moves, turn: None }
}
