//! Trims a finished outcome to the limits: to the memory budget while it is kept, and to the time that is left for
//! printing it.

use std::sync::Arc;
use std::time::Duration;

use crate::model::play::State;
use crate::model::{List, Model, Outcome, Run, Verdict};
use crate::runtime::{Lease, Memory, Stop};
use crate::search::BYTES_PRINTED_A_SECOND;

/// An outcome of up to this many bytes is not charged to the memory budget. Neither are the puzzle's own text and
/// model.
const UNCHARGED_BYTES: usize = 4 << 10;
/// How many bytes of a list are printed even if the search has used all the time.
const ALWAYS_PRINTED_BYTES: f64 = 1e6;

/// Cuts a list that could not be printed in what is left of the `timeout`. The cut is made in advance, because a
/// result must say whether its list is whole before the list is printed.
pub(crate) fn fit_in_time(outcome: &mut Outcome, timeout: Duration) {
    let Verdict::Solved(answer) = &mut outcome.verdict else { return };
    let Some(list) = answer.list.as_mut().and_then(Arc::get_mut) else { return };
    let line_bytes = 8 + answer.steps.iter().map(|step| step.len() + 3).sum::<usize>();
    let bytes =
        ALWAYS_PRINTED_BYTES + timeout.saturating_sub(outcome.time).as_secs_f64() * BYTES_PRINTED_A_SECOND;
    let most = (bytes as usize / line_bytes).max(2);
    if list.length() > most {
        list.cut(most, Stop::Time);
    }
}

/// Charges the outcome to both `memories`. While it does not fit, it loses first its trace or its tree of play, then
/// what a plain search has found, then its list, and then its solution.
pub(crate) fn fit_in_memory(outcome: &mut Outcome, model: &dyn Model, memories: [&Memory; 2]) {
    while outcome.leases.is_empty() {
        let bytes = bytes(outcome, model);
        if bytes <= UNCHARGED_BYTES {
            return;
        } else if let Ok(leases) = memories.iter().map(|memory| Lease::new(memory, bytes)).collect() {
            outcome.leases = leases;
            return;
        }
        outcome.is_trimmed = true;
        if let Some(run) = outcome.run.as_mut().filter(|run| !run.traced.is_empty()) {
            run.drop_trace();
            continue;
        } else if let Some(run) = outcome.run.as_mut().filter(|run| run.steps().is_some()) {
            run.end = Err(Stop::Memory);
            if let Some(answer) = outcome.verdict.path_answer_mut() {
                answer.plain_search_stop = Some(Stop::Memory);
            }
            continue;
        } else if let Some(game) = outcome.game.as_mut().filter(|game| !game.tree.is_empty()) {
            game.tree = Vec::new();
            continue;
        }
        match &mut outcome.verdict {
            Verdict::Solved(answer) if answer.listed() > 1 => {
                answer.list = Some(List::Lines(vec![answer.steps.clone()], Some(Stop::Memory)).into());
            }
            Verdict::Solved(answer) if has_long_solutions(model) => {
                outcome.verdict = Verdict::GaveUp(answer.bound(Stop::Memory));
            }
            _ if outcome.best.is_some() => outcome.best = None,
            _ => return,
        }
    }
}

/// How many bytes of the outcome are charged to the memory budget.
fn bytes(outcome: &Outcome, model: &dyn Model) -> usize {
    let tree: usize = outcome.game.iter().flat_map(|game| &game.tree).map(State::bytes).sum();
    let shown = tree + outcome.run.as_deref().map_or(0, Run::kept_bytes);
    let Some(answer) = outcome.verdict.answer() else {
        return shown + outcome.steps().map_or(0, size_of_val);
    };
    let (steps, list) = (size_of_val(answer.steps()), answer.list.as_deref().map_or(0, List::bytes));
    // Unless a kind has long solutions, a few of them take memory in proportion to the puzzle, and are not charged.
    shown + if has_long_solutions(model) { steps + list } else { list.saturating_sub(8 * steps) }
}

fn has_long_solutions(model: &dyn Model) -> bool {
    model.solver().path().is_some_and(|solver| solver.has_long_solutions())
}
