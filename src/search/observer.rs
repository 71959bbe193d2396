//! Watches a search, to count its nodes and to trace them.
//!
//! A *node* is one path from the start to a state. It is *generated* when it joins the frontier, and *taken* when it
//! leaves the frontier to be examined. A node's *turn* is its index in the order of taking.

use super::Label;
use super::cost::Cost;
use crate::runtime::{Meter, Stop};

/// How many nodes of each frontier a trace shows.
pub(super) const TRACED_FRONTIER: usize = 12;

/// The events of a search. Nodes are passed as closures, so that they are described only if they are traced.
pub trait Observer {
    /// An iterative search starts an iteration, with an empty frontier.
    #[inline]
    fn begin_iteration(&mut self, _bound: Cost, _meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    /// The node last taken has one more child, which may or may not join the frontier.
    #[inline]
    fn count_child(&mut self) {}

    #[inline]
    fn generate(&mut self, _node: impl FnOnce() -> Node) {}

    /// A node leaves the frontier without being taken, because a cheaper path to its state has been found.
    #[inline]
    fn discard(&mut self, _from: Option<(usize, Label)>) {}

    /// A node is taken. The result is the turn by which its children are to refer to it.
    #[inline]
    fn take(&mut self) -> Result<usize, Stop> {
        Ok(0)
    }

    /// Whether the node that is being examined is traced. Once this is `false`, it stays so.
    #[inline]
    fn is_tracing(&self) -> bool {
        false
    }

    /// Records the node last taken, after its children have been generated. It is called only while tracing.
    fn trace(&mut self, _node: Node, _fate: Fate, _frontier: Vec<Node>, _: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }
}

/// The observer that does nothing, and so compiles to nothing.
pub struct Unobserved;

impl Observer for Unobserved {}

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// The turn of its parent, and the step from there. A root has none.
    pub from: Option<(usize, Label)>,
    /// In a search backward, the label of the goal that is the root of its tree.
    pub goal: Option<Label>,
    /// The cost of the path.
    pub g: Cost,
    /// The estimate of the remaining cost, or 0 in a search that uses no estimate.
    pub h: Cost,
    /// The value by which the search orders nodes or cuts them off.
    pub f: Cost,
}

impl Node {
    /// The label of the step that leads to it or, for the root of a search backward, of its goal.
    pub fn label(&self) -> Option<Label> {
        self.from.map(|(_, label)| label).or(self.goal)
    }
}

/// What a search did with a node that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Expanded,
    /// An iterative search went no further, because of its bound.
    CutOff,
    /// A depth-first search went no further, because the state is on the node's own path.
    Cycle,
    Goal,
    /// Breadth-first search stopped, because the child that it generated last is a goal.
    ParentOfGoal,
}

/// One event of a trace: a node that was taken, and the frontier just afterwards.
#[derive(Debug)]
pub struct Taken {
    pub node: Node,
    pub fate: Fate,
    /// The first nodes of the frontier, in order.
    pub frontier: Vec<Node>,
    pub frontier_size: usize,
    /// The nodes that it generated.
    pub children: Vec<Node>,
    /// The [`Node::from`] of each node that one of those has replaced on the frontier.
    pub discarded: Vec<(usize, Label)>,
}

impl Taken {
    /// The goal that the search has found in this turn, if any.
    pub fn goal(&self) -> Option<&Node> {
        if self.fate == Fate::Goal { Some(&self.node) } else { self.generated_goal() }
    }

    /// The goal among its children, if breadth-first search has stopped at that.
    pub fn generated_goal(&self) -> Option<&Node> {
        self.children.last().filter(|_| self.fate == Fate::ParentOfGoal)
    }

    pub fn bytes(&self) -> usize {
        let nodes = (self.frontier.len() + self.children.len()) * size_of::<Node>();
        size_of::<Self>() + nodes + size_of_val(&self.discarded[..])
    }
}

/// One depth-first search of IDA* or of iterative deepening.
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    pub bound: Cost,
    /// How many nodes it took.
    pub taken: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// How many nodes were taken, up to and including the first goal. These are the "nodes" of every report.
    pub taken: u64,
    /// How many nodes were generated, including the start.
    pub generated: u64,
    /// How many children the expanded nodes have, including those that did not join the frontier.
    pub children: u64,
    pub largest_frontier: usize,
}

/// The observer that counts every node, and traces the first ones.
#[derive(Default)]
pub struct Log {
    pub effort: Effort,
    pub iterations: Vec<Iteration>,
    pub traced: Vec<Taken>,
    max_traced: usize,
    max_taken: u64,
    frontier_size: usize,
    /// The children of the node last taken, if they are to be traced.
    children: Option<Vec<Node>>,
    discarded: Vec<(usize, Label)>,
}

impl Log {
    /// It traces the first `max_traced` nodes, and stops the search with [`Stop::Depth`] after `max_taken` nodes.
    pub fn new(max_traced: usize, max_taken: u64) -> Self {
        Self { max_traced, max_taken, ..Self::default() }
    }
}

impl Observer for Log {
    fn begin_iteration(&mut self, bound: Cost, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend_entry(size_of::<Iteration>())?;
        self.iterations.push(Iteration { bound, taken: 0 });
        Ok(())
    }

    #[inline]
    fn count_child(&mut self) {
        self.effort.children += 1;
    }

    #[inline]
    fn generate(&mut self, node: impl FnOnce() -> Node) {
        self.effort.generated += 1;
        self.frontier_size += 1;
        self.effort.largest_frontier = self.effort.largest_frontier.max(self.frontier_size);
        if let Some(children) = &mut self.children {
            children.push(node());
        }
    }

    #[inline]
    fn discard(&mut self, from: Option<(usize, Label)>) {
        self.frontier_size -= 1;
        if self.is_tracing() {
            self.discarded.extend(from);
        }
    }

    #[inline]
    fn take(&mut self) -> Result<usize, Stop> {
        if self.effort.taken == self.max_taken {
            return Err(Stop::Depth);
        }
        self.frontier_size -= 1;
        self.effort.taken += 1;
        if let Some(iteration) = self.iterations.last_mut() {
            iteration.taken += 1;
        }
        self.children = self.is_tracing().then(Vec::new);
        Ok(self.effort.taken as usize - 1)
    }

    #[inline]
    fn is_tracing(&self) -> bool {
        self.traced.len() < self.max_traced
    }

    fn trace(&mut self, node: Node, fate: Fate, frontier: Vec<Node>, meter: &mut Meter) -> Result<(), Stop> {
        let (children, discarded) =
            (self.children.take().unwrap_or_default(), std::mem::take(&mut self.discarded));
        let taken = Taken { node, fate, frontier, frontier_size: self.frontier_size, children, discarded };
        meter.spend(size_of::<Taken>() + taken.bytes())?;
        self.traced.push(taken);
        Ok(())
    }
}
