//! The searches as they are taught. They are run to be counted and shown, and what they find need not be cheapest.

mod best_first;
mod deepening;

use std::hash::Hash;

pub use best_first::{Priority, best_first};
pub use deepening::deepening;

use super::cost::Cost;
use super::{Label, Problem};
use crate::runtime::{Meter, Stop};

/// A trace shows so much of each frontier.
const TRACED_FRONTIER: usize = 12;
/// How many nodes of a search, or of each iteration of IDA*, are traced with their children, for a picture of its tree.
pub const NODES_WITH_CHILDREN: usize = 150;

/// States, with steps that have costs.
pub trait Space {
    type State: Clone + Eq + Hash;

    /// Whether IDA* keeps off its whole path, and not only off the state before.
    const FORBIDS_CYCLES: bool;

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `step` for each, in the order in which they join the frontier.
    fn steps(&mut self, state: &Self::State, step: impl FnMut(Label, Self::State, Cost));

    fn estimate(&self, state: &Self::State) -> Cost;

    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }
}

/// A [`Problem`] as a space.
pub struct UnitCosts<P: Problem> {
    problem: P,
    successors: Vec<(Label, P::State)>,
}

impl<P: Problem> UnitCosts<P> {
    pub fn new(problem: P) -> Self {
        Self { problem, successors: Vec::new() }
    }
}

impl<P: Problem> Space for UnitCosts<P> {
    type State = P::State;

    const FORBIDS_CYCLES: bool = false;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn steps(&mut self, state: &P::State, mut step: impl FnMut(Label, P::State, Cost)) {
        self.problem.successors(state, &mut self.successors);
        self.successors.drain(..).for_each(|(label, next)| step(label, next, Cost::whole(1)));
    }

    fn estimate(&self, state: &P::State) -> Cost {
        Cost::whole(self.problem.estimate(state).into())
    }

    fn state_bytes(&self) -> usize {
        self.problem.state_bytes()
    }
}

/// One way to a state.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Its parent's place in the order of taking, and the step from there.
    pub from: Option<(usize, Label)>,
    /// The cost so far.
    pub g: Cost,
    /// The estimate of the rest; 0 in a search that uses none.
    pub h: Cost,
    /// What the search goes by.
    pub f: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Expanded,
    /// Its `f` is over the bound.
    CutOff,
    Goal,
}

#[derive(Debug)]
pub struct Taken {
    pub node: Node,
    pub fate: Fate,
    /// In a best-first search, the next nodes to come out.
    pub frontier: Vec<Node>,
    pub frontier_size: usize,
    /// The nodes that it put on the frontier, if it is among the first [`NODES_WITH_CHILDREN`].
    pub children: Vec<Node>,
}

impl Taken {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + (self.frontier.len() + self.children.len()) * size_of::<Node>()
    }
}

/// One depth-first search of IDA*.
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    pub bound: Cost,
    pub taken: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Off the frontier, up to the first goal and with it. These are the "nodes" of every report.
    pub taken: u64,
    /// Onto the frontier, with the start.
    pub generated: u64,
    pub largest_frontier: usize,
}

/// The cost and the steps of the first way to a goal, or `None` if the search ran out of nodes.
pub type End = Result<Option<(Cost, Vec<Label>)>, Stop>;

/// What a search has done so far.
pub struct Log<'a> {
    pub meter: Meter<'a>,
    pub effort: Effort,
    pub iterations: Vec<Iteration>,
    /// The first nodes taken.
    pub traced: Vec<Taken>,
    /// How many may be traced.
    pub room: usize,
}

impl<'a> Log<'a> {
    pub fn new(meter: Meter<'a>, room: usize) -> Self {
        Self { meter, effort: Effort::default(), iterations: Vec::new(), traced: Vec::new(), room }
    }

    /// Gives the node's place in the order of taking.
    fn take(&mut self) -> Result<usize, Stop> {
        self.meter.tick()?;
        self.effort.taken += 1;
        Ok(self.effort.taken as usize - 1)
    }

    fn generate(&mut self, frontier_size: usize) {
        self.effort.generated += 1;
        self.effort.largest_frontier = self.effort.largest_frontier.max(frontier_size);
    }

    fn is_tracing(&self) -> bool {
        self.traced.len() < self.room
    }

    fn trace(&mut self, taken: impl FnOnce() -> Taken) -> Result<(), Stop> {
        if self.is_tracing() {
            let taken = taken();
            self.meter.spend(size_of::<Taken>() + taken.bytes())?;
            self.traced.push(taken);
        }
        Ok(())
    }
}
