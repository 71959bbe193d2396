//! A graph that is given edge by edge.

use std::cmp::Ordering;

use super::digraph::Graph;
use super::reversed::Reversed;
use crate::model::Illegal;
use crate::model::scene::{Coordinates, Map, Route, Scene};
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::prose::{closest, quoted};
use crate::text::words::{Words, say};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Listed {
    names: Vec<Text>,
    /// The arcs from node `n` are `arcs[first_arc[n]..first_arc[n + 1]]`, in file order. Loops are left out, and parallel
    /// arcs are merged into one with the least cost.
    first_arc: Vec<u32>,
    arcs: Vec<(u32, u64)>,
    start: u32,
    is_target: Vec<bool>,
    /// The estimate of each node. It is empty if there is no `estimates` statement.
    pub estimates: Vec<u64>,
    /// The position of each node in pictures. It is empty if there is no `places` statement.
    pub places: Vec<Option<Coordinates>>,
}

impl Listed {
    /// `written` has each arc's two nodes and its cost, in file order.
    pub(super) fn new(
        names: Vec<Text>,
        mut written: Vec<(u32, u32, u64)>,
        start: u32,
        targets: &[u32],
    ) -> Self {
        written.sort_by_key(|arc| arc.0);
        let (mut first_arc, mut arcs) = (Vec::with_capacity(names.len() + 1), Vec::<(u32, u64)>::new());
        // The index of the latest arc to each node, by which parallel arcs are found.
        let mut latest = vec![None; names.len()];
        for (from, to, cost) in written.into_iter().filter(|arc| arc.0 != arc.1) {
            first_arc.resize(from as usize + 1, arcs.len() as u32);
            match latest[to as usize].filter(|&at| at >= first_arc[from as usize]) {
                Some(at) => arcs[at as usize].1 = cost.min(arcs[at as usize].1),
                None => {
                    latest[to as usize] = Some(arcs.len() as u32);
                    arcs.push((to, cost));
                }
            }
        }
        first_arc.resize(names.len() + 1, arcs.len() as u32);
        let mut is_target = vec![false; names.len()];
        for &target in targets {
            is_target[target as usize] = true;
        }
        Self { names, first_arc, arcs, start, is_target, estimates: Vec::new(), places: Vec::new() }
    }
}

impl Graph for Listed {
    fn node_count(&self) -> usize {
        self.names.len()
    }

    fn start(&self) -> u32 {
        self.start
    }

    fn is_target(&self, node: u32) -> bool {
        self.is_target[node as usize]
    }

    fn arcs_from(&self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        self.arcs[self.first_arc[node as usize] as usize..self.first_arc[node as usize + 1] as usize]
            .iter()
            .copied()
    }

    fn predecessors(&self) -> impl Fn(u32) -> Vec<(u32, u64)> {
        let reversed = Reversed::of(self);
        move |node| reversed.arcs_into(node).collect()
    }

    fn has_estimates(&self) -> bool {
        !self.estimates.is_empty()
    }

    fn estimate(&self, node: u32) -> u64 {
        self.estimates.get(node as usize).copied().unwrap_or(0)
    }

    fn name(&self, node: u32) -> Text {
        self.names[node as usize].clone()
    }

    fn compare(&self, a: u32, b: u32) -> Ordering {
        self.names[a as usize].cmp(&self.names[b as usize])
    }

    fn given_names(&self) -> &[Text] {
        &self.names
    }

    fn no_edge(&self, index: usize, here: u32, name: &Text) -> Illegal {
        if self.names.contains(name) {
            return Illegal::new(index, format!("no edge leads to it from {}", quoted(&self.name(here))));
        }
        let onward = self.arcs_from(here).map(|arc| self.names[arc.0 as usize].as_str());
        Illegal::new(index, "there is no such node").suggest(closest(name, onward))
    }

    fn task(&self, words: &Words) -> String {
        let targets = words.listed(self.targets().map(|node| self.name(node)), "list-or");
        say!(words, "task-route", start = self.name(self.start), targets)
    }

    fn scene(&self, route: Route) -> Scene<'_> {
        let arcs_of = move |from: u32| {
            self.arcs_from(from)
                .map(move |(to, cost)| (from as usize, to as usize, Cost::from_millionths(cost.into())))
        };
        Scene::Graph(Map {
            nodes: &self.names,
            arcs: Box::new(move || self.nodes().flat_map(arcs_of).collect()),
            start: self.start,
            is_target: &self.is_target,
            estimates: &self.estimates,
            places: &self.places,
            route,
        })
    }
}
