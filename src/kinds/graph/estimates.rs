//! Reads `estimates`, and warns of those that would mislead A*.
//!
//! An estimate is *too high* (inadmissible) if it exceeds the true distance to a target. It is *inconsistent* if it
//! falls along some edge by more than the cost of that edge.

use super::MAX_COST;
use super::digraph::Graph;
use super::edges::Edges;
use super::reversed::Reversed;
use super::squares::Squares;
use crate::model::Terrain;
use crate::model::schema::{Checked, Context, Entry, Names, Statement};
use crate::search::Cost;
use crate::syntax::Token;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

pub(super) fn read(statement: &Statement, edges: &Edges, cx: &mut Context) -> Checked<Vec<Entry<u64>>> {
    let estimate = |tokens: &[Token], cx: &mut Context| {
        Ok(cx.cost_up_to(tokens[0], MAX_COST, "an estimate is")?.millionths() as u64)
    };
    edges.entries(statement, 1, estimate, cx)
}

/// Returns whether the `given` estimates are consistent, and warns of each that is too high or inconsistent.
pub(crate) fn check_given(graph: &impl Graph, given: &[Entry<u64>], cx: &mut Context) -> bool {
    let Some(distances) = distances_if_inconsistent(graph) else { return true };
    for (node, entry) in (0..).zip(given) {
        let Some((_, span)) = *entry else { continue };
        let warning = too_high(graph, node, &distances, span).or_else(|| {
            let (next, warning) = inconsistent(graph, node, span)?;
            let name = quoted(&graph.name(next));
            Some(match given[next as usize] {
                Some((_, other)) => warning
                    .related(other, format!("the estimate of {name}"))
                    .help("A* still finds the cheapest route if none is too high, but may take a node twice"),
                None => warning.help(format!("{name} has no estimate, which counts as 0")),
            })
        });
        warning.map(|warning| cx.report(warning));
    }
    false
}

/// Returns whether a maze's estimate is consistent, and gives one warning if it is not.
pub(crate) fn check_maze(graph: &Squares, span: Span, cx: &mut Context) -> bool {
    let has_free_squares = graph.maze.squares.contains(&Terrain::Priced(0));
    let Some(distances) = has_free_squares.then(|| distances_if_inconsistent(graph)).flatten() else {
        return true;
    };
    let warning = (graph.nodes().find_map(|node| too_high(graph, node, &distances, span)))
        .or_else(|| graph.nodes().find_map(|node| Some(inconsistent(graph, node, span)?.1)));
    let help = "a maze's estimate counts at least 1 for every step, but a square here costs 0";
    warning.map(|warning| cx.report(warning.help(help)));
    false
}

/// The first edge from `node` along which the estimate falls by more than the cost.
fn inconsistent_edge(graph: &impl Graph, node: u32) -> Option<(u32, u64)> {
    graph.arcs_from(node).find(|&(next, cost)| graph.estimate(node) > cost + graph.estimate(next))
}

fn shown(millionths: impl Into<u128>) -> Cost {
    Cost::from_millionths(millionths.into())
}

fn too_high(graph: &impl Graph, node: u32, distances: &[u128], span: Span) -> Option<Diagnostic> {
    let (estimate, distance) = (graph.estimate(node), distances[node as usize]);
    (u128::from(estimate) > distance).then(|| {
        let (name, estimate, distance) = (quoted(&graph.name(node)), shown(estimate), shown(distance));
        let message =
            format!("the estimate of {name}, {estimate}, is too high: the true distance is {distance}");
        let edge = inconsistent_edge(graph, node).filter(|_| !graph.is_target(node));
        let also = edge
            .map_or(String::new(), |edge| format!("; it is inconsistent too: {}", fall(graph, node, edge)));
        Diagnostic::new(Code::EstimateTooHigh, span, message)
            .help(format!("A* may miss the cheapest route{also}"))
    })
}

/// The warning that the estimate of `node` is inconsistent, if it is, and the other end of the edge that shows this.
fn inconsistent(graph: &impl Graph, node: u32, span: Span) -> Option<(u32, Diagnostic)> {
    let edge = inconsistent_edge(graph, node)?;
    let message =
        format!("the estimate of {} is inconsistent: {}", quoted(&graph.name(node)), fall(graph, node, edge));
    Some((edge.0, Diagnostic::new(Code::InconsistentEstimate, span, message)))
}

/// The clause that says how the estimate falls along an edge.
fn fall(graph: &impl Graph, node: u32, (next, cost): (u32, u64)) -> String {
    let [before, after, cost] = [graph.estimate(node), graph.estimate(next), cost].map(shown);
    format!(
        "it falls from {before} to {after} along the edge to {}, which costs {cost}",
        quoted(&graph.name(next))
    )
}

/// The distance from each node to the nearest target, or `u128::MAX` if it reaches none.
/// The result is `None` if the estimates are consistent and 0 at every target, since none is then too high.
fn distances_if_inconsistent(graph: &impl Graph) -> Option<Vec<u128>> {
    let is_wrong = |node| {
        inconsistent_edge(graph, node).is_some() || (graph.is_target(node) && graph.estimate(node) > 0)
    };
    graph
        .nodes()
        .any(is_wrong)
        .then(|| Reversed::of(graph).distances(graph.targets().map(|target| (target, 0))))
}
