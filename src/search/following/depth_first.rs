//! Follows a depth-first search, iterative deepening or IDA*. A node's children may be taken in any order.
//!
//! An order may list the nodes that close a cycle, or leave them all out. So it may with the nodes that IDA* cuts off.
//! Iterative deepening may start with the limit 0 or 1.

use foldhash::{HashMap, HashSet};

use super::{Deviation, Follower, follow};
use crate::search::problem::{Problem, Step};

/// What limits each iteration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Nothing,
    Depth,
    CostPlusEstimate,
}

/// Tries each way of listing the nodes, and returns the deviation from the one that fits longest.
pub fn follow_depth_first(
    problem: &impl Problem<State = u32>,
    limit: Limit,
    order: &[u32],
) -> Option<Deviation> {
    let estimate = u128::from(problem.estimate(&problem.start()));
    // The first bound, and whether the nodes that are cut off are listed.
    let habits: &[(u128, bool)] = match limit {
        Limit::Nothing => &[(u128::MAX, true)],
        Limit::Depth => &[(0, true), (1, true)],
        Limit::CostPlusEstimate => &[(estimate, true), (estimate, false)],
    };
    let mut deviations = Vec::new();
    for (&(bound, lists_cut_offs), lists_cycles) in
        habits.iter().flat_map(|habit| [(habit, true), (habit, false)])
    {
        let (frames, on_path) = Default::default();
        let mut search = DepthFirst {
            problem,
            limit,
            lists_cycles,
            lists_cut_offs,
            bound,
            next_bound: Some(bound),
            frames,
            on_path,
            has_found: false,
        };
        search.backtrack();
        deviations.push(follow(&mut search, order)?);
    }
    deviations.into_iter().max_by_key(|deviation| deviation.index)
}

/// A node on the path. The first frame has no node, and the start as its only child.
struct Frame {
    node: Option<u32>,
    /// The children that are still to be taken, each with its `g`.
    children: HashMap<u32, u128>,
}

struct DepthFirst<'a, P> {
    problem: &'a P,
    limit: Limit,
    lists_cycles: bool,
    lists_cut_offs: bool,
    bound: u128,
    /// The bound of the next iteration, if this one has cut anything off.
    next_bound: Option<u128>,
    frames: Vec<Frame>,
    on_path: HashSet<u32>,
    has_found: bool,
}

impl<P: Problem<State = u32>> DepthFirst<'_, P> {
    /// Whether IDA* cuts `node` off. If so, its `f` may become the next bound.
    fn cuts_off(&mut self, node: u32, g: u128) -> bool {
        let f = g + u128::from(self.problem.estimate(&node));
        let is_over = self.limit == Limit::CostPlusEstimate && f > self.bound;
        if is_over {
            self.next_bound = Some(self.next_bound.map_or(f, |least| least.min(f)));
        }
        is_over
    }

    fn expand(&mut self, node: u32, g: u128) {
        self.on_path.insert(node);
        let (problem, mut children) = (self.problem, HashMap::default());
        for Step { state, cost, .. } in problem.successors(&node) {
            let g = g + u128::from(cost);
            if (self.lists_cycles || !self.on_path.contains(&state))
                && (self.lists_cut_offs || !self.cuts_off(state, g))
            {
                children.insert(state, g);
            }
        }
        self.frames.push(Frame { node: Some(node), children });
    }

    /// Goes back to the last node that has a child left, or else begins the next iteration.
    fn backtrack(&mut self) {
        while let Some(done) = self.frames.pop_if(|frame| frame.children.is_empty()) {
            done.node.map(|node| self.on_path.remove(&node));
        }
        if let Some(bound) = self.next_bound.take_if(|_| self.frames.is_empty()) {
            self.bound = bound;
            self.frames.push(Frame { node: None, children: HashMap::from_iter([(self.problem.start(), 0)]) });
        }
    }
}

impl<P: Problem<State = u32>> Follower for DepthFirst<'_, P> {
    fn take(&mut self, node: u32) -> bool {
        let frame = self.frames.last_mut().filter(|_| !self.has_found);
        let Some(g) = frame.and_then(|frame| frame.children.remove(&node)) else { return false };
        if !self.cuts_off(node, g) {
            if self.problem.is_goal(&node) {
                self.has_found = true;
            } else if self.limit == Limit::Depth && self.on_path.len() as u128 == self.bound {
                self.next_bound = Some(self.bound + 1);
            } else if !self.on_path.contains(&node) {
                self.expand(node, g);
            }
        }
        self.backtrack();
        true
    }

    fn may_end(&self) -> bool {
        self.has_found || self.frames.is_empty()
    }

    fn allowed(&self) -> Vec<u32> {
        let mut nodes =
            Vec::from_iter(self.frames.last().into_iter().flat_map(|frame| frame.children.keys().copied()));
        nodes.sort_unstable();
        nodes
    }
}
