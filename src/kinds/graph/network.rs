//! What the searches need of a graph, whether it is listed or drawn as a maze.

use std::cmp::Ordering;
use std::hash::Hash;

use crate::model::scene::{Route, Scene};
use crate::model::{Illegal, Naming};
use crate::runtime::{Meter, Stop};
use crate::search::textbook::Space;
use crate::search::ucs::{Edge, Network};
use crate::search::{Cost, Label};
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

/// A graph for the search that proves. If it `is_guided`, each cost is reduced by the fall in the estimate, which makes
/// uniform-cost search into A*. That needs consistent estimates.
pub struct Reduced<'a, G> {
    pub graph: &'a G,
    pub is_guided: bool,
}

impl<G: Graph> Reduced<'_, G> {
    pub fn potential(&self, node: u32) -> u64 {
        if self.is_guided { self.graph.estimate(node) } else { 0 }
    }
}

impl<G: Graph> Network for Reduced<'_, G> {
    fn start(&self) -> u32 {
        self.graph.start()
    }

    fn is_goal(&self, node: u32) -> bool {
        self.graph.is_target(node)
    }

    fn edges(&mut self, node: u32, out: &mut Vec<Edge>, _: &mut Meter) -> Result<(), Stop> {
        let (onward, here) =
            (self.graph.arcs_from(node).filter(|arc| arc.0 != self.start()), self.potential(node));
        out.extend(onward.map(|(to, cost)| Edge { label: to, to, cost: cost + self.potential(to) - here }));
        Ok(())
    }

    fn compare(&self, a: Label, b: Label) -> Ordering {
        self.graph.compare(a, b)
    }
}

/// A graph for the searches that are shown.
pub struct Plain<'a, G>(pub &'a G);

impl<G: Graph> Space for Plain<'_, G> {
    type State = u32;

    const FORBIDS_CYCLES: bool = true;

    fn start(&self) -> u32 {
        self.0.start()
    }

    fn is_goal(&self, &node: &u32) -> bool {
        self.0.is_target(node)
    }

    fn steps(&mut self, &node: &u32, mut step: impl FnMut(Label, u32, Cost)) {
        self.0.arcs_from(node).for_each(|(to, cost)| step(to, to, Cost::from_millionths(cost.into())));
    }

    fn estimate(&self, &node: &u32) -> Cost {
        Cost::from_millionths(self.0.estimate(node).into())
    }
}

impl<G: Graph> Naming for Plain<'_, G> {
    fn step(&self, label: Label) -> Text {
        self.0.name(label)
    }

    fn state(&self, step: Option<Label>) -> Option<Text> {
        Some(self.0.name(step.unwrap_or(self.0.start())))
    }

    fn first_step(&self) -> Option<Text> {
        self.state(None)
    }
}
