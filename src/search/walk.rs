//! Goes through the paths that visit no node twice, in dictionary order.

use super::Label;
use super::routes::Routes;

/// The most that a walk, a count and a listing take together.
pub const BYTES_PER_NODE: usize = 96;

/// In a cycle, a node may be cut off from every end by the path so far. It stays barred until a node that did reach
/// an end is released, which keeps the work between two paths linear.
pub struct Walk<'a> {
    routes: &'a Routes,
    stack: Vec<Visit>,
    barred: Vec<bool>,
    dead_ends: Vec<u32>,
    found: u64,
    /// The edges followed so far.
    pub work: u64,
}

struct Visit {
    node: u32,
    /// How many of its edges are tried.
    tried: u32,
    /// How many paths were found on arriving.
    found: u64,
}

impl<'a> Walk<'a> {
    pub fn new(routes: &'a Routes) -> Self {
        let barred = vec![false; routes.edges.len()];
        Self { routes, stack: Vec::new(), barred, dead_ends: Vec::new(), found: 0, work: 0 }
    }

    /// Any earlier walk among the same nodes must have found a path, and come to its end.
    pub fn start_at(&mut self, node: u32) {
        self.barred[node as usize] = true;
        self.stack.push(Visit { node, tried: 0, found: self.found });
    }

    /// Goes on to the next path whose last edge leads to an end, and gives that end.
    pub fn next_end(&mut self, is_end: impl Fn(u32) -> bool) -> Option<u32> {
        while let Some(visit) = self.stack.last_mut() {
            let Some(&(_, next)) = self.routes.edges[visit.node as usize].get(visit.tried as usize) else {
                self.dead_ends.push(visit.node);
                if self.found > visit.found {
                    self.dead_ends.drain(..).for_each(|node| self.barred[node as usize] = false);
                }
                self.stack.pop();
                continue;
            };
            (visit.tried, self.work) = (visit.tried + 1, self.work + 1);
            if is_end(next) {
                self.found += 1;
                return Some(next);
            }
            if !self.barred[next as usize] {
                self.start_at(next);
            }
        }
        None
    }

    /// The current path: each node, and which of its edges is taken.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.stack.iter().map(|visit| (visit.node as usize, visit.tried as usize - 1))
    }
}

/// Every solution.
pub fn paths(routes: &Routes) -> impl Iterator<Item = Vec<Label>> {
    let mut walk = Walk::new(routes);
    walk.start_at(routes.start);
    let longer = std::iter::from_fn(move || {
        walk.next_end(|node| routes.is_goal(node))?;
        Some(walk.steps().map(|(node, edge)| routes.edges[node][edge].0).collect())
    });
    routes.is_goal(routes.start).then(Vec::new).into_iter().chain(longer)
}
