//! Follows a best-first or a bidirectional search.
//!
//! A node that a cheaper one has replaced stays on the frontier in the textbook's code, which later takes it to no
//! effect. Such a node may be listed or left out.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Deviation, Follower, follow};
use crate::search::bidirectional::{BACKWARD, FORWARD};
use crate::search::cost::Cost;
use crate::search::priority::Priority;
use crate::search::problem::{Backward, Problem, Step};

/// Breadth-first search stops when it generates a goal, but that goal may be listed at the end.
pub fn follow_best_first(
    problem: &impl Problem<State = u32>,
    priority: Priority,
    order: &[u32],
) -> Option<Deviation> {
    let mut frontier = Frontier::default();
    frontier.offer(problem.start(), 0, priority.f(0, 0, || problem.estimate(&problem.start())));
    follow(
        &mut BestFirst {
            problem,
            priority,
            frontier,
            turn: 0,
            generated_goals: Vec::new(),
            has_found: false,
        },
        order,
    )
}

/// The order has the nodes of both sides. It may end as soon as no cheaper solution can be found, or go on until both
/// sides are past the middle of the solution.
pub fn follow_bidirectional(
    problem: &impl Problem<State = u32>,
    backward: &Backward<u32>,
    order: &[u32],
) -> Option<Deviation> {
    let mut search = Bidirectional { problem, backward, sides: Default::default(), best: u128::MAX };
    search.offer(FORWARD, problem.start(), 0);
    backward.goals.iter().for_each(|goal| search.offer(BACKWARD, goal.state, 0));
    follow(&mut search, order)
}

#[derive(Default)]
struct Frontier {
    /// The `g` and the `f` of the cheapest way to each node that has been reached.
    reached: HashMap<u32, (u128, u128)>,
    /// Each waiting node after its `f`.
    waiting: BTreeSet<(u128, u32)>,
    /// Each replaced node with its `f` and its `g`.
    replaced: BTreeSet<(u32, u128, u128)>,
}

impl Frontier {
    fn offer(&mut self, node: u32, g: u128, f: u128) {
        if let Some(&(known_g, known_f)) = self.reached.get(&node) {
            if known_g <= g {
                return;
            } else if self.waiting.remove(&(known_f, node)) {
                self.replaced.insert((node, known_f, known_g));
            }
        }
        self.reached.insert(node, (g, f));
        self.waiting.insert((f, node));
    }

    /// The least `f` of a waiting node, or `u128::MAX` if there is none.
    fn least(&self) -> u128 {
        self.waiting.first().map_or(u128::MAX, |&(f, _)| f)
    }

    fn nodes_at(&self, f: u128) -> impl Iterator<Item = u32> {
        self.waiting.range((f, 0)..=(f, u32::MAX)).map(|&(_, node)| node)
    }

    fn f_of(&self, node: u32) -> Option<u128> {
        Some(self.reached.get(&node)?.1).filter(|&f| self.waiting.contains(&(f, node)))
    }

    /// Takes `node` if it waits with this `f`, and returns its `g`.
    fn take(&mut self, node: u32, f: u128) -> Option<u128> {
        self.waiting.remove(&(f, node)).then(|| self.reached[&node].0)
    }

    /// Takes a replaced `node` whose `f` is at most `most`, and returns whether there was one.
    fn take_replaced(&mut self, node: u32, most: u128) -> bool {
        let due = self.replaced.range((node, 0, 0)..=(node, most, u128::MAX)).next().copied();
        due.is_some_and(|due| self.replaced.remove(&due))
    }
}

struct BestFirst<'a, P> {
    problem: &'a P,
    priority: Priority,
    frontier: Frontier,
    turn: u128,
    /// The goals among the children of the last node of a breadth-first search.
    generated_goals: Vec<u32>,
    has_found: bool,
}

impl<P: Problem<State = u32>> Follower for BestFirst<'_, P> {
    fn take(&mut self, node: u32) -> bool {
        if self.has_found {
            return std::mem::take(&mut self.generated_goals).contains(&node);
        }
        let least = self.frontier.least();
        let Some(g) = self.frontier.take(node, least) else {
            return self.frontier.take_replaced(node, least);
        };
        let is_by_depth = self.priority == Priority::Depth;
        self.turn += 1;
        for Step { state, cost, .. } in
            self.problem.successors(&node).filter(|_| !self.problem.is_goal(&node))
        {
            // A queue orders nodes by the turn of their parent, so only the children of one node are tied.
            let g = if is_by_depth { self.turn } else { g + u128::from(cost) };
            self.frontier.offer(state, g, self.priority.f(g, g, || self.problem.estimate(&state)));
            self.generated_goals.extend((is_by_depth && self.problem.is_goal(&state)).then_some(state));
        }
        self.has_found = self.problem.is_goal(&node) || !self.generated_goals.is_empty();
        true
    }

    fn may_end(&self) -> bool {
        self.has_found || self.frontier.waiting.is_empty()
    }

    fn allowed(&self) -> Vec<u32> {
        self.frontier.nodes_at(self.frontier.least()).collect()
    }

    fn values(&self, node: u32) -> Option<[Cost; 2]> {
        Some([self.frontier.f_of(node)?, self.frontier.least()].map(|f| self.priority.shown::<P>(f)))
    }
}

struct Bidirectional<'a, P> {
    problem: &'a P,
    backward: &'a Backward<'a, u32>,
    sides: [Frontier; 2],
    /// The cost of the best solution so far, or `u128::MAX`.
    best: u128,
}

impl<P> Bidirectional<'_, P> {
    fn offer(&mut self, side: usize, node: u32, g: u128) {
        self.sides[side].offer(node, g, g);
        if let Some(&(rest, _)) = self.sides[1 - side].reached.get(&node) {
            self.best = self.best.min(g + rest);
        }
    }

    fn least(&self) -> u128 {
        self.sides[FORWARD].least().min(self.sides[BACKWARD].least())
    }
}

impl<P: Problem<State = u32>> Follower for Bidirectional<'_, P> {
    fn take(&mut self, node: u32) -> bool {
        let most = self.least().min(self.best / 2);
        for side in [BACKWARD, FORWARD] {
            if let Some(g) = self.sides[side].take(node, most) {
                let steps = if side == FORWARD {
                    self.problem.successors(&node).collect()
                } else {
                    (self.backward.predecessors)(&node)
                };
                steps.into_iter().for_each(|step| self.offer(side, step.state, g + u128::from(step.cost)));
                return true;
            }
        }
        self.sides.iter_mut().any(|side| side.take_replaced(node, most))
    }

    fn may_end(&self) -> bool {
        self.sides[FORWARD].least().saturating_add(self.sides[BACKWARD].least()) >= self.best
    }

    fn allowed(&self) -> Vec<u32> {
        self.sides.iter().flat_map(|side| side.nodes_at(self.least())).collect()
    }

    fn values(&self, node: u32) -> Option<[Cost; 2]> {
        let f = self.sides.iter().filter_map(|side| side.f_of(node)).min()?;
        Some([f, self.least()].map(|f| Priority::Cost.shown::<P>(f)))
    }
}
