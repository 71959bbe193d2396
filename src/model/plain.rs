//! Answers a query with a plain search that proves its solution cheapest.

use super::algorithm::Algorithm;
use super::answer::{Outcome, Verdict};
use crate::runtime::{Budget, Meter};
use crate::search::{Problem, Searched, Unobserved, Wanted, cheapest_solutions, ida};

/// Runs `algorithm` if it is a best-first search that is optimal for the problem, and otherwise IDA*. The function
/// `verdict` names the steps that are found.
pub fn solve(
    mut problem: impl Problem,
    algorithm: Algorithm,
    wanted: Wanted,
    budget: Budget,
    verdict: impl FnOnce(Searched) -> Verdict,
) -> Outcome {
    let mut meter = Meter::new(budget);
    let searched = match algorithm.priority().filter(|priority| priority.is_optimal_for(&problem)) {
        Some(priority) => cheapest_solutions(&problem, priority, wanted, &mut meter),
        None => ida(&mut problem, wanted, &mut Unobserved, &mut meter),
    };
    Outcome { nodes: meter.reported_nodes(), table_bytes: meter.bytes, ..verdict(searched).into() }
}
