//! A graph with its edges turned round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::digraph::Graph;

pub(super) struct Reversed {
    /// The end, the start and the cost of each arc, sorted by the end.
    arcs: Vec<(u32, u32, u64)>,
    node_count: usize,
}

impl Reversed {
    pub(super) fn of(graph: &impl Graph) -> Self {
        let reversed = |from| graph.arcs_from(from).map(move |(to, cost)| (to, from, cost));
        let mut arcs = Vec::from_iter(graph.nodes().flat_map(reversed));
        arcs.sort_unstable();
        Self { arcs, node_count: graph.node_count() }
    }

    /// The start and the cost of each arc that ends at `node`.
    pub(super) fn arcs_into(&self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        let from_the_first = self.arcs[self.arcs.partition_point(|arc| arc.0 < node)..].iter();
        from_the_first.take_while(move |arc| arc.0 == node).map(|&(_, from, cost)| (from, cost))
    }

    /// For each node, the least cost of going to one of `ends` and paying that end's price, by Dijkstra's algorithm. It
    /// is `u128::MAX` for a node that reaches no end.
    pub(super) fn distances(&self, ends: impl Iterator<Item = (u32, u128)>) -> Vec<u128> {
        let mut distances = vec![u128::MAX; self.node_count];
        let mut frontier = BinaryHeap::from_iter(ends.map(|(end, price)| Reverse((price, end))));
        while let Some(Reverse((distance, node))) = frontier.pop() {
            if distances[node as usize] == u128::MAX {
                distances[node as usize] = distance;
                let open = self.arcs_into(node).filter(|&(from, _)| distances[from as usize] == u128::MAX);
                frontier.extend(open.map(|(from, cost)| Reverse((distance + u128::from(cost), from))));
            }
        }
        distances
    }
}
