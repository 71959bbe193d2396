//! The interface that a graph of listed edges and a maze have in common.

use std::cmp::Ordering;
use std::hash::Hash;

use crate::model::Illegal;
use crate::model::rearrange::Rearrange;
use crate::model::scene::{Route, Scene};
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::words::Words;

/// A weighted directed graph. Its nodes are numbered from 0, and its costs and estimates are in millionths.
pub trait Graph: Rearrange + Eq + Hash + Send + Sync + 'static {
    fn node_count(&self) -> usize;

    fn start(&self) -> u32;

    fn is_target(&self, node: u32) -> bool;

    /// The edges from `node`, each as its other end and its cost, in the order in which they join a frontier. At most
    /// one leads to any node.
    fn arcs_from(&self, node: u32) -> impl Iterator<Item = (u32, u64)>;

    /// A function that gives the edges into a node, each as its other end and its cost.
    fn predecessors(&self) -> impl Fn(u32) -> Vec<(u32, u64)>;

    fn has_estimates(&self) -> bool;

    fn estimate(&self, node: u32) -> u64;

    fn name(&self, node: u32) -> Text;

    /// The dictionary order of two nodes' names.
    fn compare(&self, a: u32, b: u32) -> Ordering {
        self.name(a).cmp(&self.name(b))
    }

    /// The names of the nodes, if the author chose them. A maze's names are made from its rows and columns.
    fn given_names(&self) -> &[Text] {
        &[]
    }

    /// The node that has `name`, if the names are not [given](Self::given_names) but can be read.
    fn node_called(&self, _name: &str) -> Option<u32> {
        None
    }

    /// See [`crate::model::PuzzleRules::shorthand_readings`].
    fn shorthand_readings(&self, _typed: &str) -> Vec<Vec<Text>> {
        Vec::new()
    }

    /// Why the step at `index` cannot go from `here` to `name`.
    fn no_edge(&self, index: usize, here: u32, name: &Text) -> Illegal;

    /// The sentence that tells a player what to do.
    fn task(&self, words: &Words) -> String;

    fn scene(&self, route: Route) -> Scene<'_>;

    /// Why the graph is too large to make new ones from, if it is. The generator holds many candidates at once, and
    /// orders their costs in 32 bits.
    fn excess_as_a_model(&self) -> Option<&'static str> {
        let arcs = || self.nodes().flat_map(|node| self.arcs_from(node));
        if self.node_count() > 10_000 || arcs().count() > 80_000 {
            return Some("it has more than 10,000 nodes or squares, or more than 80,000 one-way edges");
        }
        let is_dear = |(_, cost): (u32, u64)| Cost::from_millionths(cost.into()) > Cost::whole(100_000);
        arcs().any(is_dear).then_some("one of its steps costs more than 100,000")
    }

    fn nodes(&self) -> std::ops::Range<u32> {
        0..self.node_count() as u32
    }

    fn targets(&self) -> impl Iterator<Item = u32> {
        self.nodes().filter(|&node| self.is_target(node))
    }
}
