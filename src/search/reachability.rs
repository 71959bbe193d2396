//! Proves a small problem unsolvable by visiting all its states. IDA* cannot do that in a space with cycles.

use super::numbering::{Hashed, Numbering};
use super::problem::Problem;
use crate::runtime::{Budget, Meter, Stop};

/// Whether the start reaches at most `limit` states, none of them a goal. The result is also `false` if the states do
/// not fit in memory.
pub fn reaches_no_goal<P: Problem>(problem: &P, limit: u64, budget: Budget) -> Result<bool, Stop> {
    let (mut states, mut meter) = (Hashed::default(), Meter::new(budget));
    let (mut generated, mut next) = (vec![problem.start()], 0);
    while generated.drain(..).all(|state| states.number(&state, problem.state_bytes(), &mut meter).is_ok()) {
        if next as usize == states.count() {
            return Ok(true);
        }
        meter.tick()?;
        let state = states.state(&next);
        if problem.is_goal(state) || states.count() as u64 > limit {
            break;
        }
        generated.extend(problem.successors(state).map(|step| step.state));
        next += 1;
    }
    Ok(false)
}
