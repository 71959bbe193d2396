//! The puzzle of finding the cheapest route through a graph.

use super::network::{Graph, Plain, Reduced};
use crate::model::presentation::{Instructions, Presentation};
use crate::model::scene::{Route, Scene};
use crate::model::{
    Algorithm, Illegal, Model, Outcome, Plan, Played, Query, Run, Searchable, Verdict, plain,
};
use crate::runtime::Budget;
use crate::search::{Cost, Found, GaveUp};
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};

#[derive(PartialEq, Eq, Hash)]
pub struct CheapestRoute<G> {
    pub graph: G,
    /// It has estimates, and a proof can rest on them.
    pub is_consistent: bool,
}

impl<G: Graph> CheapestRoute<G> {
    fn quoted(&self, node: u32) -> String {
        quoted(&self.graph.name(node))
    }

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

    fn no_edge(&self, index: usize, here: u32, step: &Text) -> Illegal {
        let illegal = self.graph.no_edge(index, here, step);
        match listed(self.graph.arcs_from(here).map(|arc| self.quoted(arc.0)), "and") {
            none if none.is_empty() => illegal,
            some => illegal.help(format!("from {} there are edges to {some}", self.quoted(here))),
        }
    }
}

impl<G: Graph> Model for CheapestRoute<G> {
    fn solve(&self, query: &Query, budget: Budget) -> Outcome {
        let (graph, is_guided) = (&self.graph, self.is_consistent && query.algorithm != Algorithm::Ucs);
        let mut network = Reduced { graph, is_guided };
        let reduction = u128::from(network.potential(graph.start()));
        plain::ucs(&mut network, query, budget, |searched| {
            let searched = searched
                .map(|found| found.map(|found| Found { cost: found.cost + reduction, ..found }))
                .map_err(|gave_up| GaveUp { bound: gave_up.bound + reduction, ..gave_up });
            let (proof, start) = ("no route leads from the start to a target", graph.name(graph.start()));
            Verdict::of(searched, proof, Cost::from_millionths, Some(&start), |node| graph.name(node))
        })
    }

    fn searchable(&self) -> Option<&dyn Searchable> {
        Some(self)
    }

    fn has_long_solutions(&self) -> bool {
        self.graph.given_names().is_empty()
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

    fn step_names(&self) -> &[Text] {
        self.graph.given_names()
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }
}

impl<G: Graph> Searchable for CheapestRoute<G> {
    fn usual(&self) -> Algorithm {
        if self.is_consistent { Algorithm::Astar } else { Algorithm::Ucs }
    }

    fn has_estimate(&self) -> bool {
        self.graph.has_estimates()
    }

    fn solves_by(&self, algorithm: Algorithm) -> bool {
        algorithm == Algorithm::Ucs
    }

    fn run(&self, plan: Plan, budget: Budget) -> Run {
        Run::new(&mut Plain(&self.graph), &Plain(&self.graph), plan, budget)
    }
}

impl<G: Graph> Presentation for CheapestRoute<G> {
    fn instructions(&self) -> Instructions {
        Instructions { task: self.graph.task(), ..Instructions::default() }
    }
}
