//! The puzzle of finding the cheapest route through a graph.

use std::cmp::Ordering;
use std::fmt;

use super::digraph::Graph;
use super::onward::Onward;
use super::{game_data, order_judge};
use crate::model::difficulty::{Difficulty, rate_path};
use crate::model::play::{Play, Site};
use crate::model::presentation::{Instructions, Presentation};
use crate::model::rearrange::Rearrange;
use crate::model::scene::{Route, Scene};
use crate::model::{
    Algorithm, GameData, Illegal, Maze, Model, Naming, Notation, OrderJudge, Outcome, PathQuery, PathSolver,
    Plan, Played, PuzzleRules, Refutation, Run, Searchable, Solver, Verdict, plain,
};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{Backward, Cost, Dense, Label, Problem, Pruning, Step, Wanted};
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};
use crate::text::words::{Words, say};

#[derive(PartialEq, Eq, Hash)]
pub struct CheapestRoute<G> {
    pub graph: G,
    /// Whether the graph has estimates and they are consistent, so that A* can prove the answer.
    pub is_consistent: bool,
}

impl<G: Graph> CheapestRoute<G> {
    fn quoted(&self, node: u32) -> String {
        quoted(&self.graph.name(node))
    }

    /// Checks that the steps are a route from the start, and returns each node on it with the cost up to there.
    fn follow(&self, steps: &[Text]) -> Result<Route, Illegal> {
        let (graph, start) = (&self.graph, self.graph.start());
        let (mut route, mut visited) = (Route::with_capacity(steps.len()), foldhash::HashSet::default());
        for (index, step) in steps.iter().enumerate() {
            let (node, cost) = match route.last() {
                None if *step == graph.name(start) => (start, Cost::default()),
                None => {
                    let reason = format!("a route names its start first, which is {}", self.quoted(start));
                    return Err(Illegal::new(0, reason));
                }
                Some(&(here, _)) if graph.is_target(here) => {
                    return Err(Illegal::new(
                        index,
                        format!("the route has already ended at {}", self.quoted(here)),
                    ));
                }
                Some(&(here, cost)) => match graph.arcs_from(here).find(|arc| graph.name(arc.0) == *step) {
                    Some((next, length)) => (next, cost.plus(Cost::from_millionths(length.into()))),
                    None => return Err(self.no_edge(index, here, step)),
                },
            };
            if !visited.insert(node) {
                return Err(Illegal::new(index, "a route visits no node twice"));
            }
            route.push((node, cost));
        }
        Ok(route)
    }

    fn seen_from_its_targets(&self) -> Backward<'_, u32> {
        let (predecessors, step) =
            (self.graph.predecessors(), |(to, cost)| Step { label: to, state: to, cost });
        Backward {
            goals: self.graph.targets().map(|target| step((target, 0))).collect(),
            predecessors: Box::new(move |&node| predecessors(node).into_iter().map(step).collect()),
        }
    }

    fn no_edge(&self, index: usize, here: u32, step: &Text) -> Illegal {
        let illegal = self.graph.no_edge(index, here, step);
        match listed(self.graph.arcs_from(here).map(|arc| self.quoted(arc.0)), "and") {
            none if none.is_empty() => illegal,
            some => illegal.help(format!("from {} there are edges to {some}", self.quoted(here))),
        }
    }
}

impl<G: Graph> Model for CheapestRoute<G> {
    fn solver(&self) -> Solver<'_> {
        Solver::Path(self)
    }

    fn difficulty(&self, solution: &[Text], meter: &mut Meter) -> Result<Difficulty, Stop> {
        rate_path(&self, self, solution, |&node| self.graph.estimate(node), meter)
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        Ok(&self.graph)
    }
}

impl<G: Graph> PathSolver for CheapestRoute<G> {
    fn solve(&self, query: &PathQuery, budget: Budget) -> Outcome {
        let algorithm =
            if query.algorithm == Algorithm::Ucs { Algorithm::Ucs } else { self.default_algorithm() };
        plain::solve(self, algorithm, query.wanted, budget, |searched| {
            Verdict::of(searched, NoRoute, self.first_step().as_ref(), |node| self.graph.name(node))
        })
    }

    fn solve_after(&self, steps: &[Text], budget: Budget) -> Verdict {
        let route = self.follow(steps).unwrap_or_default();
        let onward = Onward::new(&self.graph, route.into_iter().map(|(node, _)| node).collect());
        let verdict = |searched| Verdict::of(searched, NoRoute, None, |node| self.graph.name(node));
        plain::solve(onward, Algorithm::Ucs, Wanted::FIRST, budget, verdict).verdict
    }

    fn has_long_solutions(&self) -> bool {
        self.graph.given_names().is_empty()
    }
}

impl<G: Graph> PuzzleRules for CheapestRoute<G> {
    fn notation(&self) -> Notation {
        Notation::Words
    }

    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal> {
        let Some(&(end, cost)) = self.follow(steps)?.last() else {
            let shortfall = format!("a route names its start, {}, at least", self.quoted(self.graph.start()));
            return Ok(Played::new(Cost::default(), Some(shortfall)));
        };
        let shortfall = (!self.graph.is_target(end)).then(|| {
            let targets = listed(self.graph.targets().map(|node| self.quoted(node)), "or");
            format!("it ends at {}, not at {targets}", self.quoted(end))
        });
        Ok(Played::new(cost, shortfall))
    }

    fn next_steps(&self, steps: &[Text]) -> Vec<Text> {
        let onward = match self.follow(steps).unwrap_or_default().last() {
            None => vec![self.graph.start()],
            Some(&(here, _)) if self.graph.is_target(here) => Vec::new(),
            Some(&(here, _)) => self.graph.arcs_from(here).map(|arc| arc.0).collect(),
        };
        onward.into_iter().map(|node| self.graph.name(node)).filter(|name| !steps.contains(name)).collect()
    }

    fn draw(&self, steps: &[Text]) -> Scene<'_> {
        self.graph.scene(self.follow(steps).unwrap_or_default())
    }

    fn opening_step(&self) -> Option<Text> {
        self.first_step()
    }

    fn shorthand_readings(&self, typed: &str) -> Vec<Vec<Text>> {
        self.graph.shorthand_readings(typed)
    }

    fn step_names(&self) -> &[Text] {
        self.graph.given_names()
    }
}

impl<G: Graph> Searchable for CheapestRoute<G> {
    fn default_algorithm(&self) -> Algorithm {
        if self.is_consistent { Algorithm::Astar } else { Algorithm::Ucs }
    }

    fn has_estimate(&self) -> bool {
        self.graph.has_estimates()
    }

    fn can_search_backward(&self) -> bool {
        true
    }

    fn order_judge(&self, algorithm: Algorithm) -> Option<OrderJudge<'_>> {
        let backward = (algorithm == Algorithm::Bidirectional).then(|| self.seen_from_its_targets());
        Some(order_judge::of(&self.graph, self, backward, algorithm))
    }

    fn solves_by(&self, algorithm: Algorithm) -> bool {
        algorithm == Algorithm::Ucs
    }

    fn run(&self, plan: Plan, budget: Budget) -> Run {
        Run::new(self, self, plan, budget)
    }
}

/// A state is a node, and the label of a step is the node that it leads to.
impl<G: Graph> Problem for &CheapestRoute<G> {
    type State = u32;
    type Numbering = Dense;

    const COST_UNIT: Cost = Cost::from_millionths(1);

    fn start(&self) -> u32 {
        self.graph.start()
    }

    fn is_goal(&self, &node: &u32) -> bool {
        self.graph.is_target(node)
    }

    fn successors(&self, &node: &u32) -> impl Iterator<Item = Step<u32>> {
        self.graph.arcs_from(node).map(|(to, cost)| Step { label: to, state: to, cost })
    }

    fn estimate(&self, &node: &u32) -> u64 {
        self.graph.estimate(node)
    }

    fn has_consistent_estimate(&self) -> bool {
        self.is_consistent
    }

    fn compare(&self, a: Label, b: Label) -> Ordering {
        self.graph.compare(a, b)
    }

    fn backward(&self) -> Option<Backward<'_, u32>> {
        Some(self.seen_from_its_targets())
    }

    fn pruning(&self) -> Pruning {
        Pruning::Path
    }
}

impl<G: Graph> Naming for CheapestRoute<G> {
    fn step(&self, label: Label) -> Text {
        self.graph.name(label)
    }

    fn state(&self, step: Option<Label>) -> Option<Text> {
        Some(self.graph.name(step.unwrap_or(self.graph.start())))
    }

    fn first_step(&self) -> Option<Text> {
        self.state(None)
    }
}

impl<G: Graph> Presentation for CheapestRoute<G> {
    fn instructions(&self, words: &Words) -> Instructions {
        Instructions { task: self.graph.task(words), ..Instructions::default() }
    }

    fn play(&self, _: Option<&Outcome>) -> Option<Play<'_>> {
        let (graph, directions) = (&self.graph, matches!(self.draw(&[]), Scene::Maze(..)));
        if directions && graph.node_count() > Maze::MAX_PLAYABLE_SQUARES {
            return None;
        }
        let way = |(to, cost): (u32, u64)| (to as Site, Cost::from_millionths(cost.into()));
        Some(Play::Walk {
            start: graph.start() as Site,
            targets: graph.targets().map(|node| node as Site).collect(),
            ways: graph.nodes().map(|node| graph.arcs_from(node).map(way).collect()).collect(),
            directions,
        })
    }

    fn game_data(&self) -> GameData<'_> {
        game_data::of(&self.graph)
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct NoRoute;

impl Refutation for NoRoute {
    fn for_readers(&self, words: &Words) -> String {
        say!(words, "reason-no-route")
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.for_readers(Words::english()))
    }
}
