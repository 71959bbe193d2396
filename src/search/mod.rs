//! The plain searches, which know no puzzle: one best-first search and one IDA*, both over a [`Problem`]. A search can be
//! watched by an observer, and the cheapest solutions that it finds can be counted and listed.

mod best_first;
pub mod bit_set;
mod cost;
mod counting;
mod ida;
mod listing;
mod numbering;
mod observer;
mod orders;
mod problem;
mod reachability;
mod routes;
mod walk;

use crate::runtime::{Asked, Meter, Stop};
pub use best_first::{Priority, cheapest_solutions, first_solution};
pub use bit_set::{members, ones, size};
pub use cost::Cost;
pub use counting::{Count, MAX_COUNT};
pub use ida::ida;
pub use listing::{BYTES_PRINTED_A_SECOND, Listing};
pub use numbering::{Dense, Hashed};
pub use observer::{Effort, Fate, Iteration, Log, NODES_WITH_CHILDREN, Node, Taken, Unobserved};
pub use orders::UpToOrder;
pub use problem::{Problem, Pruning, Step};
pub use reachability::reaches_no_goal;
pub use routes::{Edges, Routes};

/// The number by which a puzzle knows a step.
pub type Label = u32;

/// How much is to be found out about the cheapest solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub count: bool,
    pub count_up_to_order: bool,
    /// How many to list; at least 1.
    pub listed: usize,
}

impl Wanted {
    pub const FIRST: Wanted = Wanted { count: false, count_up_to_order: false, listed: 1 };
}

#[derive(Debug)]
pub struct Found {
    pub cost: Cost,
    /// The first in dictionary order.
    pub path: Vec<Label>,
    pub count: Asked<Count>,
    pub up_to_order: Asked<UpToOrder<Label>>,
    /// If more than one path is wanted.
    pub listing: Option<Listing>,
}

impl Found {
    pub fn first(cost: Cost, path: Vec<Label>) -> Self {
        Self { cost, path, count: None, up_to_order: None, listing: None }
    }

    /// For a search that was stopped after it had found the first path, with all else that is `wanted` still open.
    pub fn stopped(cost: Cost, path: Vec<Label>, wanted: Wanted, stop: Stop) -> Self {
        let listing = (wanted.listed > 1).then(|| Listing::only(&path, stop));
        Self {
            cost,
            path,
            count: wanted.count.then_some(Err(stop)),
            up_to_order: wanted.count_up_to_order.then_some(Err(stop)),
            listing,
        }
    }

    /// Fails only if not even the first path can be had.
    pub fn among(
        routes: &Routes,
        cost: Cost,
        wanted: Wanted,
        commute: &dyn Fn(Label, Label) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.spend(walk::BYTES_PER_NODE * routes.edges.len())?;
        let path = walk::paths(routes).next().expect("there is a cheapest solution");
        let mut count = wanted.count.then(|| counting::count(routes, meter));
        let up_to_order = wanted.count_up_to_order.then(|| orders::count(routes, commute, meter));
        let listing = (wanted.listed > 1).then(|| Listing::new(routes, wanted.listed, meter.budget));
        // A list that has come to its end is a count too.
        if let Some(whole) =
            listing.as_ref().filter(|list| list.length < wanted.listed && list.stop.is_none())
        {
            count = count.map(|_| Ok(Count::Known(whole.length as u64)));
        }
        Ok(Self { cost, path, count, up_to_order, listing })
    }
}

/// What a search that gave up has proved: no solution costs less than `cost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub cost: Cost,
    /// Some solution costs just that, but the first of them is not at hand.
    pub is_reached: bool,
    pub stop: Stop,
}

impl Bound {
    /// No solution costs less than `cost`, and none is known to cost exactly that.
    pub fn at_least(cost: Cost, stop: Stop) -> Self {
        Self { cost, is_reached: false, stop }
    }
}

/// `Ok(None)` is a proof that there is no solution.
pub type Searched = Result<Option<Found>, Bound>;
