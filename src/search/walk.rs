//! Enumerates the simple paths of the routes, which visit no node twice, depth first and in dictionary order.

use super::Label;
use super::routes::Routes;

/// The most memory that a walk, a count and a listing use together, for each node of the routes.
pub(super) const BYTES_PER_NODE: usize = 96;

/// A depth-first enumeration of the simple paths from one node to the *ends*, which the caller chooses.
///
/// In a cycle, the current path may cut a node off from every end. Such a dead end stays blocked until the walk
/// backtracks from a node that did reach an end. This keeps the work between two paths linear.
pub(super) struct Walk<'a> {
    routes: &'a Routes,
    stack: Vec<Visit>,
    /// Whether each node is on the current path or among the dead ends.
    is_blocked: Vec<bool>,
    dead_ends: Vec<u32>,
    /// How many paths have been found.
    found: u64,
    /// How many edges have been followed.
    pub work: u64,
}

struct Visit {
    node: u32,
    /// How many of the node's edges have been tried.
    tried: u32,
    /// How many paths had been found when the walk arrived at the node.
    found: u64,
}

impl<'a> Walk<'a> {
    pub(super) fn new(routes: &'a Routes) -> Self {
        let is_blocked = vec![false; routes.edges.len()];
        Self { routes, stack: Vec::new(), is_blocked, dead_ends: Vec::new(), found: 0, work: 0 }
    }

    /// Starts the paths at `node`. Any earlier enumeration among the same nodes must have found a path and finished,
    /// or else nodes would still be blocked.
    pub(super) fn start_at(&mut self, node: u32) {
        self.is_blocked[node as usize] = true;
        self.stack.push(Visit { node, tried: 0, found: self.found });
    }

    /// Advances to the next path whose last edge leads to an end, and returns that end.
    pub(crate) fn next_end(&mut self, is_end: impl Fn(u32) -> bool) -> Option<u32> {
        while let Some(visit) = self.stack.last_mut() {
            let Some(&(_, next)) = self.routes.edges[visit.node as usize].get(visit.tried as usize) else {
                self.dead_ends.push(visit.node);
                if self.found > visit.found {
                    self.dead_ends.drain(..).for_each(|node| self.is_blocked[node as usize] = false);
                }
                self.stack.pop();
                continue;
            };
            (visit.tried, self.work) = (visit.tried + 1, self.work + 1);
            if is_end(next) {
                self.found += 1;
                return Some(next);
            }
            if !self.is_blocked[next as usize] {
                self.start_at(next);
            }
        }
        None
    }

    /// The current path: each node, with the index of the edge by which the path leaves it.
    pub(super) fn steps(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.stack.iter().map(|visit| (visit.node as usize, visit.tried as usize - 1))
    }
}

/// Every solution in the routes, in dictionary order.
pub(super) fn paths(routes: &Routes) -> impl Iterator<Item = Vec<Label>> {
    let mut walk = Walk::new(routes);
    walk.start_at(routes.start);
    let longer = std::iter::from_fn(move || {
        walk.next_end(|node| routes.is_goal(node))?;
        Some(walk.steps().map(|(node, edge)| routes.edges[node][edge].0).collect())
    });
    routes.is_goal(routes.start).then(Vec::new).into_iter().chain(longer)
}
