//! The search for the rest of a route, which may not come back to a node that it has visited.

use std::cmp::Ordering;

use foldhash::HashSet;

use super::digraph::Graph;
use crate::search::{Cost, Dense, Label, Problem, Step};

pub(super) struct Onward<'a, G> {
    graph: &'a G,
    here: u32,
    visited: HashSet<u32>,
}

impl<'a, G: Graph> Onward<'a, G> {
    /// `route` has the nodes that have been visited, in order.
    pub(super) fn new(graph: &'a G, route: Vec<u32>) -> Self {
        Self {
            graph,
            here: route.last().copied().unwrap_or(graph.start()),
            visited: route.into_iter().collect(),
        }
    }
}

impl<G: Graph> Problem for Onward<'_, G> {
    type State = u32;
    type Numbering = Dense;

    const COST_UNIT: Cost = Cost::from_millionths(1);

    fn start(&self) -> u32 {
        self.here
    }

    fn is_goal(&self, &node: &u32) -> bool {
        self.graph.is_target(node)
    }

    fn successors(&self, &node: &u32) -> impl Iterator<Item = Step<u32>> {
        let arcs = self.graph.arcs_from(node).filter(|(to, _)| !self.visited.contains(to));
        arcs.map(|(to, cost)| Step { label: to, state: to, cost })
    }

    fn estimate(&self, _: &u32) -> u64 {
        0
    }

    fn compare(&self, a: Label, b: Label) -> Ordering {
        self.graph.compare(a, b)
    }
}
