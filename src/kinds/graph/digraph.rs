//! What the searches need of a graph, whether it is listed or drawn as a maze.

use std::cmp::Ordering;
use std::hash::Hash;

use crate::model::Illegal;
use crate::model::scene::{Route, Scene};
use crate::syntax::Text;

/// Its nodes are numbered from 0, and its costs are in millionths.
pub trait Graph: Eq + Hash + Send + Sync + 'static {
    fn node_count(&self) -> usize;

    fn start(&self) -> u32;

    fn is_target(&self, node: u32) -> bool;

    /// One to each node at most, in the order in which they join a frontier.
    fn arcs_from(&self, node: u32) -> impl Iterator<Item = (u32, u64)>;

    fn has_estimates(&self) -> bool;

    fn estimate(&self, node: u32) -> u64;

    fn name(&self, node: u32) -> Text;

    /// The dictionary order of their names.
    fn compare(&self, a: u32, b: u32) -> Ordering {
        self.name(a).cmp(&self.name(b))
    }

    /// Those that the author chose.
    fn given_names(&self) -> &[Text] {
        &[]
    }

    /// Why the step at `index` cannot go from `here` to `name`.
    fn no_edge(&self, index: usize, here: u32, name: &Text) -> Illegal;

    /// What is asked, in a sentence.
    fn task(&self) -> String;

    fn scene(&self, route: Route) -> Scene<'_>;

    fn nodes(&self) -> std::ops::Range<u32> {
        0..self.node_count() as u32
    }

    fn targets(&self) -> impl Iterator<Item = u32> {
        self.nodes().filter(|&node| self.is_target(node))
    }
}
