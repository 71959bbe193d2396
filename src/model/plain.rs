//! Answers a query by one of the plain searches that prove: IDA*, or uniform-cost search.

use super::answer::{Outcome, Verdict};
use super::query::PathQuery;
use crate::runtime::{Budget, Meter};
use crate::search::ida::{self, Recall};
use crate::search::ucs::{self, Network};
use crate::search::{Problem, Searched};

pub fn ida(
    problem: &mut impl Problem,
    recall: Recall,
    query: &PathQuery,
    budget: Budget,
    verdict: impl FnOnce(Searched) -> Verdict,
) -> Outcome {
    let mut meter = Meter::new(budget);
    outcome(verdict(ida::search(problem, recall, query.wanted, &mut meter)), &meter)
}

pub fn ucs(
    network: &mut impl Network,
    query: &PathQuery,
    budget: Budget,
    verdict: impl FnOnce(Searched) -> Verdict,
) -> Outcome {
    let mut meter = Meter::new(budget);
    outcome(verdict(ucs::search(network, query.wanted, &mut meter)), &meter)
}

fn outcome(verdict: Verdict, meter: &Meter) -> Outcome {
    Outcome { nodes: meter.reported_nodes(), table_bytes: meter.bytes, ..verdict.into() }
}
