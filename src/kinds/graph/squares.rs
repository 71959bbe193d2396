//! A maze as a graph. Its edges and names are worked out when they are needed.

use super::digraph::Graph;
use super::maze_shorthand;
use crate::model::scene::{Route, Scene};
use crate::model::{Illegal, Maze, Terrain};
use crate::syntax::Text;
use crate::text::prose::quoted;
use crate::text::words::{Words, say};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Squares {
    pub maze: Maze,
    start: u32,
    /// The estimate of each square.
    distances: Vec<u64>,
}

impl Squares {
    pub(super) fn new(maze: Maze) -> Self {
        Self { distances: maze.distances_over_floor(), start: maze.start(), maze }
    }

    /// Why no step leads from `here` to `there`, which is no wall.
    fn why_no_step(&self, here: u32, there: u32) -> String {
        let (from, to, name) = (self.maze.place(here), self.maze.place(there), quoted(&self.name(here)));
        match (self.maze.diagonals, from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
            (None, ..) => format!("it is not above, below or beside {name}"),
            (_, 1, 1) => format!("the step from {name} would cut the corner of a wall"),
            _ => format!("it is not next to {name}"),
        }
    }
}

impl Graph for Squares {
    fn node_count(&self) -> usize {
        self.maze.squares.len()
    }

    fn start(&self) -> u32 {
        self.start
    }

    fn is_target(&self, node: u32) -> bool {
        self.maze.squares[node as usize] == Terrain::Target
    }

    fn arcs_from(&self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        self.maze.steps_from(node)
    }

    /// Every step can be taken back, though perhaps at another cost. So no list of all the edges is needed.
    fn predecessors(&self) -> impl Fn(u32) -> Vec<(u32, u64)> {
        move |node| {
            let cost_from = |other: u32| Some(self.arcs_from(other).find(|&(to, _)| to == node)?.1);
            self.arcs_from(node).filter_map(|(other, _)| Some((other, cost_from(other)?))).collect()
        }
    }

    fn has_estimates(&self) -> bool {
        true
    }

    fn estimate(&self, node: u32) -> u64 {
        self.distances[node as usize]
    }

    fn name(&self, node: u32) -> Text {
        self.maze.name(node)
    }

    fn node_called(&self, name: &str) -> Option<u32> {
        self.maze.square_called(name)
    }

    fn shorthand_readings(&self, typed: &str) -> Vec<Vec<Text>> {
        maze_shorthand::readings(typed, self.maze.place(self.start), self.maze.diagonals.is_some())
    }

    fn no_edge(&self, index: usize, here: u32, name: &Text) -> Illegal {
        let reason = match self.maze.square_called(name) {
            Some(square) if self.maze.squares[square as usize] == Terrain::Wall => "it is a wall".into(),
            Some(square) => self.why_no_step(here, square),
            None => format!("the squares are `r1c1` to {}", quoted(&self.name(self.nodes().end - 1))),
        };
        let in_lower_case = name.to_ascii_lowercase();
        let meant = self.arcs_from(here).any(|arc| self.name(arc.0) == in_lower_case);
        Illegal::new(index, reason).suggest(meant.then_some(&in_lower_case))
    }

    fn task(&self, words: &Words) -> String {
        let is_priced = self.maze.squares.iter().any(|terrain| matches!(terrain, Terrain::Priced(_)));
        let costs = is_priced.then(|| say!(words, "task-maze-costs"));
        let diagonals = self.maze.diagonals.map(|factor| say!(words, "task-maze-diagonals", factor));
        Vec::from_iter([say!(words, "task-maze")].into_iter().chain(costs).chain(diagonals)).join(" ")
    }

    fn scene(&self, route: Route) -> Scene<'_> {
        Scene::Maze(&self.maze, route)
    }
}
