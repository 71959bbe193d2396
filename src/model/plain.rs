//! Runs the plain searches for a kind, and puts their traces into words.

use super::{Outcome, Query, Verdict};
use crate::cost::Cost;
use crate::prose::counted;
use crate::search::ida::{self, Recall};
use crate::search::ucs::{self, Network, TRACED_NODES, Taken};
use crate::search::{Budget, Meter, Problem, Searched};

pub fn ida<P: Problem>(
    problem: &mut P,
    recall: Recall,
    query: &Query,
    budget: Budget,
    verdict: impl FnOnce(Searched) -> Verdict,
) -> Outcome {
    let (mut meter, mut iterations, mut trace) = (Meter::new(budget), Vec::new(), Vec::new());
    let estimate = problem.estimate(&problem.start());
    let searched = ida::search(problem, recall, query.wanted, &mut meter, &mut iterations);
    if query.trace {
        trace.push(format!("estimate at the start: {estimate}"));
        trace.extend(
            iterations
                .iter()
                .map(|iteration| format!("bound {}: {}", iteration.bound, counted(iteration.nodes, "node"))),
        );
    }
    outcome(verdict(searched), &meter, trace)
}

/// `name` and `cost` say how a trace shows a node and a cost.
pub fn ucs<N: Network>(
    network: &mut N,
    query: &Query,
    budget: Budget,
    name: impl Fn(&N, u32) -> String,
    cost: fn(u128) -> Cost,
    verdict: impl FnOnce(&N, Searched) -> Verdict,
) -> Outcome {
    let (mut meter, mut taken) = (Meter::new(budget), Vec::new());
    let searched = ucs::search(network, query.wanted, &mut meter, query.trace.then_some(&mut taken));
    let line = |taken: &Taken| {
        let parent =
            taken.parent.map_or("the start".into(), |parent| format!("from {}", name(network, parent)));
        let entry = |&(node, value): &(u32, u128)| format!("{} ({})", name(network, node), cost(value));
        let mut frontier: Vec<String> = taken.frontier.iter().map(entry).collect();
        if taken.frontier_size > frontier.len() {
            frontier.push(format!("and {} more", taken.frontier_size - frontier.len()));
        }
        let frontier = if frontier.is_empty() { "empty".into() } else { frontier.join(", ") };
        format!(
            "take {}: cost {}, {parent}; frontier: {frontier}",
            name(network, taken.node),
            cost(taken.cost)
        )
    };
    // Lines are as long as the names in them. The first megabyte is shown even if the search took all the memory.
    let (mut trace_meter, mut free) = (Meter::new(budget), 1usize << 20);
    let fits = |line: &String| {
        free = free.saturating_sub(line.len());
        free > 0 || trace_meter.spend(line.len()).is_ok()
    };
    let mut trace: Vec<String> = taken.iter().map(line).take_while(fits).collect();
    if trace.len() < taken.len() {
        trace.push("there is no memory for the rest of the trace; raise `--memory`".into());
    } else if trace.len() == TRACED_NODES {
        trace.push(format!("the trace ends after {TRACED_NODES} nodes"));
    }
    outcome(verdict(network, searched), &meter, trace)
}

fn outcome(verdict: Verdict, meter: &Meter, trace: Vec<String>) -> Outcome {
    Outcome { nodes: meter.nodes, table_bytes: meter.bytes, trace, ..verdict.into() }
}
