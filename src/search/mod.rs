//! The plain searches of the textbooks, which know no puzzle but a [`Problem`]. A search can be watched by an observer,
//! and the cheapest solutions that it finds can be counted and listed.

mod best_first;
mod bidirectional;
pub mod bit_set;
mod cost;
mod counting;
mod depth_first;
pub mod following;
pub(crate) mod hashing;
mod ida;
mod listing;
mod numbering;
mod observer;
mod orders;
mod priority;
mod problem;
mod reachability;
mod routes;
mod walk;

use crate::runtime::{Asked, Meter, Stop};
pub use best_first::{cheapest_solutions, first_solution};
pub use bidirectional::bidirectional;
pub use bit_set::{members, ones, size};
pub use cost::Cost;
pub use counting::{Count, MAX_COUNT};
pub use depth_first::{depth_first, iterative_deepening};
pub use ida::ida;
pub use listing::{BYTES_PRINTED_A_SECOND, Listing};
pub use numbering::{Dense, Hashed};
pub use observer::{Effort, Fate, Iteration, Log, Node, Taken, Unobserved};
pub use orders::UpToOrder;
pub use priority::{Priority, Weight};
pub use problem::{Backward, Problem, Pruning, Step};
pub use reachability::reaches_no_goal;
pub use routes::{Edges, Routes};

/// The number by which a puzzle knows a step.
pub type Label = u32;

/// What is asked about the cheapest solutions, besides the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub count: bool,
    /// Whether to count the solutions that differ in more than the order of steps that commute.
    pub count_up_to_order: bool,
    /// How many solutions to list, which is at least 1.
    pub listed: usize,
}

impl Wanted {
    pub const FIRST: Wanted = Wanted { count: false, count_up_to_order: false, listed: 1 };
}

/// A solution, with the counts and the list that were [`Wanted`].
#[derive(Debug)]
pub struct Found {
    pub cost: Cost,
    /// The solution. A search that proves it cheapest gives the first of the cheapest in dictionary order.
    pub path: Vec<Label>,
    pub count: Asked<Count>,
    pub up_to_order: Asked<UpToOrder<Label>>,
    /// The list of solutions, if more than one is wanted.
    pub listing: Option<Listing>,
}

impl Found {
    pub fn first(cost: Cost, path: Vec<Label>) -> Self {
        Self { cost, path, count: None, up_to_order: None, listing: None }
    }

    /// The result of a search that was stopped after its first solution. Everything else that is `wanted` is unanswered.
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

    /// Works out what is `wanted` from the routes. It fails only if there is no memory even to read the first path.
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
        // A list that holds every solution also gives their count, even if counting gave up.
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
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Bound {
    pub cost: Cost,
    /// Whether a solution is known to cost exactly `cost`, although the first such solution was not found.
    pub is_reached: bool,
    pub stop: Stop,
}

impl Bound {
    /// No solution costs less than `cost`, and none is known to cost exactly that.
    pub fn at_least(cost: Cost, stop: Stop) -> Self {
        Self { cost, is_reached: false, stop }
    }
}

/// The result of a search for the cheapest solutions. `Ok(None)` is a proof that there is no solution.
pub type Searched = Result<Option<Found>, Bound>;
