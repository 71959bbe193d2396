//! Counts large outcomes against the memory budget for as long as they are kept.

use crate::model::{Bound, List, Outcome, Verdict};
use crate::search::{Lease, Memory, Stop};

/// So much goes uncounted, as the puzzle's own text and model do.
const FREE_BYTES: usize = 4 << 10;

/// An outcome that does not fit in all the `memories` loses its trace, then its list, and then its solution.
pub fn reserve(mut outcome: Outcome, memories: [&Memory; 2]) -> Outcome {
    while outcome.leases.is_empty() && bytes(&outcome) > FREE_BYTES {
        let bytes = bytes(&outcome);
        match (memories.iter().map(|memory| Lease::new(memory, bytes)).collect(), &mut outcome.verdict) {
            (Ok(leases), _) => outcome.leases = leases,
            _ if outcome.trace.len() > 1 => {
                outcome.trace = vec!["there is no memory to keep the trace; raise `--memory`".into()];
            }
            (_, Verdict::Solved(answer)) if answer.listed() > 1 => {
                answer.list = Some(List::Lines(vec![answer.steps.clone()], Some(Stop::Memory)).into());
            }
            (_, Verdict::Solved(answer)) => {
                outcome.verdict =
                    Verdict::GaveUp(Bound { cost: answer.cost, is_reached: true, stop: Stop::Memory });
            }
            _ => break,
        }
    }
    outcome
}

fn bytes(outcome: &Outcome) -> usize {
    let trace: usize = outcome.trace.iter().map(|line| size_of_val(line) + line.capacity()).sum();
    let answer = outcome.verdict.answer();
    trace
        + answer
            .map_or(0, |answer| size_of_val(answer.steps()) + answer.list.as_deref().map_or(0, List::bytes))
}
