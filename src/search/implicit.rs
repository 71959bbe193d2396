//! Numbers the states of a [`Problem`] as they are met, for searches that keep them all.

use foldhash::{HashMap, HashMapExt};

use super::cost::Cost;
use super::ucs::{Edge, Network};
use super::{Label, Problem};
use crate::runtime::{Budget, Meter, Stop};

pub struct ImplicitGraph<'a, P: Problem> {
    problem: &'a P,
    states: Vec<P::State>,
    numbers: HashMap<P::State, u32>,
    successors: Vec<(Label, P::State)>,
}

impl<'a, P: Problem> ImplicitGraph<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        let mut numbers = HashMap::new();
        numbers.insert(problem.start(), 0);
        Self { problem, states: vec![problem.start()], numbers, successors: Vec::new() }
    }

    fn state(&self, node: u32) -> &P::State {
        &self.states[node as usize]
    }
}

impl<P: Problem> Network for ImplicitGraph<'_, P> {
    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, node: u32) -> bool {
        self.problem.is_goal(self.state(node))
    }

    fn commute(&self, first: Label, second: Label) -> bool {
        self.problem.commute(first, second)
    }

    fn edges(&mut self, node: u32, out: &mut Vec<Edge>, meter: &mut Meter) -> Result<(), Stop> {
        self.problem.successors(&self.states[node as usize], &mut self.successors);
        for (label, state) in self.successors.drain(..) {
            let fresh = self.states.len() as u32;
            let to = match self.numbers.get(&state) {
                Some(&known) => known,
                None => {
                    meter.spend_entry(self.problem.state_bytes() + 4)?;
                    meter.spend(2 * self.problem.state_bytes())?;
                    self.numbers.insert(state.clone(), fresh);
                    self.states.push(state);
                    fresh
                }
            };
            out.push(Edge { label, to, cost: Cost::whole(1).millionths() as u64 });
        }
        Ok(())
    }
}

/// Whether the start reaches at most `limit` states, none of them a goal. A search that only deepens
/// could never tell.
pub fn reaches_no_goal<P: Problem>(problem: &P, limit: usize, budget: Budget) -> Result<bool, Stop> {
    let (mut network, mut meter, mut edges) = (ImplicitGraph::new(problem), Meter::new(budget), Vec::new());
    let mut node = 0;
    while (node as usize) < network.states.len() {
        meter.tick()?;
        if network.is_goal(node)
            || network.states.len() > limit
            || network.edges(node, &mut edges, &mut meter).is_err()
        {
            return Ok(false);
        }
        edges.clear();
        node += 1;
    }
    Ok(true)
}
