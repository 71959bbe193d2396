//! The plain searches, and the limits that every search keeps. Knows no puzzle.

mod budget;
pub mod ida;
mod implicit;
mod memory;
mod routes;
mod stop;
pub mod ucs;

use std::hash::Hash;

pub use budget::{Budget, Cancel, Meter};
pub use implicit::{ImplicitGraph, reaches_no_goal};
pub use memory::{Lease, Memory};
pub use routes::{Count, MAX_COUNT, Routes};
pub use stop::Stop;

/// A step, as the puzzle numbers it.
pub type Label = u32;

/// A space of states in which every step costs 1.
pub trait Problem {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Adds the steps from `state` to `out`. Labels must rise, and be in dictionary order.
    fn successors(&self, state: &Self::State, out: &mut Vec<(Label, Self::State)>);

    /// A lower bound on the steps still needed.
    fn estimate(&self, state: &Self::State) -> u32;

    /// What one stored state takes, with anything it points to.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }

    /// A chance, between two bounds of IDA*, to spend effort in proportion to the `meter`'s: on a better
    /// estimate, or on a proof that no goal can be reached, in which case the result is `true`.
    fn reconsider(&mut self, _meter: &Meter) -> Result<bool, Stop> {
        Ok(false)
    }
}

/// How much is to be found out about the cheapest solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub count: bool,
    /// How many to list; at least 1.
    pub listed: usize,
}

impl Wanted {
    pub const FIRST: Wanted = Wanted { count: false, listed: 1 };
}

#[derive(Debug)]
pub struct Found {
    pub cost: u128,
    /// In dictionary order.
    pub paths: Vec<Vec<Label>>,
    pub count: Option<Count>,
}

/// A search that stopped early, having proved that no solution costs less than `bound`.
#[derive(Debug)]
pub struct GaveUp {
    pub bound: u128,
    pub stop: Stop,
}

/// `Ok(None)` is a proof that there is no solution.
pub type Searched = Result<Option<Found>, GaveUp>;
