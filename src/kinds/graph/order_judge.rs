//! Judges an order in which a search is said to take the nodes of a graph, and words its first mistake.

use foldhash::HashMap;

use super::digraph::Graph;
use crate::model::{Algorithm, Illegal, OrderJudge};
use crate::search::following::{
    Deviation, Limit, follow_best_first, follow_bidirectional, follow_depth_first,
};
use crate::search::{Backward, Priority, Problem};
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};

/// Stands for a name that no node has.
const UNKNOWN: u32 = u32::MAX;

/// `problem` is the search through `graph`. A bidirectional search also needs it `backward`.
pub(super) fn of<'a>(
    graph: &'a impl Graph,
    problem: impl Problem<State = u32> + 'a,
    backward: Option<Backward<'a, u32>>,
    algorithm: Algorithm,
) -> OrderJudge<'a> {
    let numbers = HashMap::from_iter(graph.given_names().iter().zip(0..));
    Box::new(move |names: &[Text]| {
        let order =
            Vec::from_iter(names.iter().map(|name| {
                numbers.get(name).copied().or_else(|| graph.node_called(name)).unwrap_or(UNKNOWN)
            }));
        let deviation = match (algorithm.priority(), &backward, algorithm) {
            (Some(priority), ..) => follow_best_first(&problem, priority, &order),
            (_, Some(backward), _) => follow_bidirectional(&problem, backward, &order),
            (.., Algorithm::Dfs) => follow_depth_first(&problem, Limit::Nothing, &order),
            (.., Algorithm::Ids) => follow_depth_first(&problem, Limit::Depth, &order),
            _ => follow_depth_first(&problem, Limit::CostPlusEstimate, &order),
        };
        let Some(Deviation { index, allowed, values }) = deviation else { return Ok(None) };
        let next = listed(allowed.iter().map(|&node| quoted(&graph.name(node))), "or");
        let takes_next = format!("{} takes {next} next", algorithm.in_words());
        let reason = match (order.get(index), values) {
            (None, _) => return Ok(Some(takes_next)),
            (Some(&UNKNOWN), _) => "there is no such node".into(),
            _ if allowed.is_empty() && algorithm == Algorithm::Bfs => {
                "the search is over by then, since it stops when it generates a goal or runs out of nodes"
                    .into()
            }
            _ if allowed.is_empty() => "the search is over by then".into(),
            (_, Some(_)) if algorithm == Algorithm::Bfs => {
                format!("it has joined the queue later, and {takes_next}")
            }
            (_, Some([own, least])) => {
                let value = name_of_value(algorithm);
                format!("its {value} is {own}, and {takes_next}, with {least}")
            }
            _ if algorithm.is_tree_like() => takes_next,
            _ => format!("it is not on the frontier, and {takes_next}"),
        };
        Err(Illegal::new(index, reason))
    })
}

fn name_of_value(algorithm: Algorithm) -> &'static str {
    match algorithm.priority() {
        Some(Priority::Depth | Priority::Cost) | None => "cost",
        Some(Priority::Estimate) => "h",
        Some(Priority::CostPlusEstimate | Priority::Weighted(_)) => "f",
    }
}
