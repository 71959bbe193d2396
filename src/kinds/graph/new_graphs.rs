//! Generates graphs that have the nodes, the ends and the costs of an existing one, with new consistent estimates.
//!
//! The costs change places among the edges. Unless the graph has `places`, and so is a map, the edges also trade their
//! ends, which leaves every node with as many edges as it had.

use std::sync::Arc;

use foldhash::HashSet;

use super::digraph::Graph;
use super::listed::Listed;
use super::reversed::Reversed;
use super::route::CheapestRoute;
use crate::model::Model;
use crate::model::rearrange::{Aim, Rearrange, SeededRng, with_rows};
use crate::search::Cost;
use crate::syntax::spell;

/// An estimate starts as at least this percentage of the true distance.
const LEAST_PERCENT: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: u32,
    to: u32,
    cost: u64,
    is_two_way: bool,
}

impl Edge {
    fn arcs(self) -> impl Iterator<Item = (u32, u32, u64)> {
        [(self.from, self.to, self.cost)]
            .into_iter()
            .chain(self.is_two_way.then_some((self.to, self.from, self.cost)))
    }
}

impl Listed {
    /// The edges as they are written, in order. Two opposite arcs of the same cost are one edge.
    fn edges(&self) -> Vec<Edge> {
        let arcs = self.nodes().flat_map(|from| self.arcs_from(from).map(move |(to, cost)| (from, to, cost)));
        let mut arcs = Vec::from_iter(arcs);
        arcs.sort_unstable();
        let edge = |&(from, to, cost): &_| Edge {
            from,
            to,
            cost,
            is_two_way: arcs.binary_search(&(to, from, cost)).is_ok(),
        };
        arcs.iter().map(edge).filter(|edge| !edge.is_two_way || edge.from < edge.to).collect()
    }

    fn with_edges(&self, edges: &[Edge]) -> Self {
        let (arcs, targets) =
            (edges.iter().flat_map(|edge| edge.arcs()).collect(), Vec::from_iter(self.targets()));
        Self::new(self.given_names().into(), arcs, self.start(), &targets)
    }

    fn distances(&self) -> Vec<u128> {
        Reversed::of(self).distances(self.targets().map(|target| (target, 0)))
    }

    /// Lets `count` random pairs of `edges` trade their ends, unless that would cut some node off from the targets.
    fn rewire(&self, edges: &mut Vec<Edge>, count: usize, rng: &mut SeededRng) {
        let (mut new, pair) = (edges.clone(), |a: u32, b: u32| (a.min(b), a.max(b)));
        let mut joined = HashSet::from_iter(new.iter().map(|edge| pair(edge.from, edge.to)));
        for _ in 0..count {
            let (first, second) = (rng.below(new.len()), rng.below(new.len()));
            let (a, mut b) = (new[first], new[second]);
            if b.is_two_way && rng.one_in(2) {
                (b.from, b.to) = (b.to, b.from);
            }
            let added = [pair(a.from, b.to), pair(b.from, a.to)];
            if first != second && added.iter().all(|ends| ends.0 != ends.1 && !joined.contains(ends)) {
                [a, b].iter().for_each(|old| _ = joined.remove(&pair(old.from, old.to)));
                joined.extend(added);
                (new[first], new[second]) = (Edge { to: b.to, ..a }, Edge { to: a.to, ..b });
            }
        }
        let cut_off =
            |graph: &Self| graph.distances().into_iter().filter(|&distance| distance == u128::MAX).count();
        if cut_off(&self.with_edges(&new)) <= cut_off(self) {
            *edges = new;
        }
    }

    fn puzzle_with(&self, edges: &[Edge], rng: &mut SeededRng) -> Arc<dyn Model> {
        // The order of the edges breaks a search's ties, so it must be the order in which they are going to be written.
        let mut graph = self.with_edges(&self.with_edges(edges).edges());
        (graph.estimates, graph.places) = (graph.random_estimates(edges, rng), self.places.clone());
        Arc::new(CheapestRoute { graph, is_consistent: true })
    }

    /// Takes a random share of each true distance, with no more decimal places than the costs have, and then lowers
    /// those that would be inconsistent.
    fn random_estimates(&self, edges: &[Edge], rng: &mut SeededRng) -> Vec<u64> {
        let mut units = (0..=6).rev().map(|zeros| 10_u64.pow(zeros));
        let unit = u128::from(
            units.find(|&unit| edges.iter().all(|edge| edge.cost.is_multiple_of(unit))).unwrap_or(1),
        );
        let distances = self.distances();
        let farthest = distances.iter().copied().filter(|&distance| distance < u128::MAX).max().unwrap_or(0);
        let share = |(node, distance): (u32, u128)| {
            let percent = (LEAST_PERCENT + rng.below(101 - LEAST_PERCENT)) as u128;
            (node, (distance.min(farthest) * percent / 100).next_multiple_of(unit))
        };
        let consistent = Reversed::of(self).distances(self.nodes().zip(distances).map(share));
        consistent.into_iter().map(|estimate| estimate as u64).collect()
    }
}

impl Rearrange for Listed {
    fn random_start(&self, _: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut edges = self.edges();
        let mut costs = Vec::from_iter(edges.iter().map(|edge| edge.cost));
        rng.shuffle(&mut costs);
        if self.places.is_empty() {
            self.rewire(&mut edges, 3 * costs.len(), rng);
        }
        edges.iter_mut().zip(costs).for_each(|(edge, cost)| edge.cost = cost);
        self.puzzle_with(&edges, rng)
    }

    fn neighbour(&self, _: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut edges = self.edges();
        if self.places.is_empty() && rng.one_in(2) {
            self.rewire(&mut edges, 1, rng);
        } else {
            let (first, second) = (rng.below(edges.len()), rng.below(edges.len()));
            (edges[first].cost, edges[second].cost) = (edges[second].cost, edges[first].cost);
        }
        self.puzzle_with(&edges, rng)
    }

    fn objection(&self) -> Option<&'static str> {
        self.excess_as_a_model().or_else(|| {
            let can_vary =
                self.edges().windows(2).any(|two| self.places.is_empty() || two[0].cost != two[1].cost);
            (!can_vary).then_some("it needs edges of different costs, or several edges and no `places`")
        })
    }

    fn statements(&self) -> Vec<String> {
        let (name, edges) = (|node: u32| spell(&self.name(node)).into_owned(), self.edges());
        let amount = |millionths: u64| Cost::from_millionths(millionths.into());
        let written = edges.iter().map(|&Edge { from, to, cost, is_two_way }| {
            format!("{} {} {}: {}", name(from), if is_two_way { "--" } else { "->" }, name(to), amount(cost))
        });
        // Only an edge can name a node.
        let named = HashSet::from_iter(edges.iter().flat_map(|edge| [edge.from, edge.to]));
        let loops =
            self.nodes().filter(|node| !named.contains(node)).map(|node| format!("{0} -> {0}", name(node)));
        let mut lines = Vec::from_iter(with_rows("edges", written.chain(loops).collect()));
        lines.push(format!("from {}", name(self.start())));
        lines.push(format!("to {}", Vec::from_iter(self.targets().map(name)).join(" ")));
        let estimates = self.nodes().map(|node| format!("{}: {}", name(node), amount(self.estimate(node))));
        lines.extend(with_rows("estimates", estimates.collect()));
        let signed =
            |along: i64| format!("{}{}", if along < 0 { "-" } else { "" }, amount(along.unsigned_abs()));
        let places = self
            .nodes()
            .zip(&self.places)
            .filter_map(|(node, place)| Some(format!("{}: {}", name(node), (*place)?.map(signed).join(" "))));
        lines.extend(with_rows("places", places.collect()).filter(|_| !self.places.is_empty()));
        lines
    }
}
