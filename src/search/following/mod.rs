//! Follows an order in which someone says that a search takes the nodes of a graph, and finds the first mistake in it.
//!
//! Ties may be broken in any way. Where textbooks and programs differ in which nodes they list, each way is accepted.

mod best_first;
mod depth_first;

pub use best_first::{follow_best_first, follow_bidirectional};
pub use depth_first::{Limit, follow_depth_first};

use super::cost::Cost;

/// The first place at which an order is not that of the search.
pub struct Deviation {
    /// The index of the wrong node, or the length of the order if that ends too soon.
    pub index: usize,
    /// The nodes that could be taken there. There are none if the search is over.
    pub allowed: Vec<u32>,
    /// The `f` of the wrong node and that of the allowed ones, if it is on the frontier of a best-first search.
    pub values: Option<[Cost; 2]>,
}

/// A search that is told which node to take.
trait Follower {
    /// Takes `node` if the search could do so now, and returns whether it has.
    fn take(&mut self, node: u32) -> bool;

    /// Whether the search could stop now.
    fn may_end(&self) -> bool;

    fn allowed(&self) -> Vec<u32>;

    fn values(&self, _node: u32) -> Option<[Cost; 2]> {
        None
    }
}

fn follow(follower: &mut dyn Follower, order: &[u32]) -> Option<Deviation> {
    let wrong = order.iter().position(|&node| !follower.take(node));
    let index = wrong.or((!follower.may_end()).then_some(order.len()))?;
    let allowed = if follower.may_end() { Vec::new() } else { follower.allowed() };
    Some(Deviation { index, allowed, values: order.get(index).and_then(|&node| follower.values(node)) })
}
