//! Background searches for a host without threads. They run in other processes, such as the workers of a browser.
//!
//! A [`Dispatcher`] takes jobs from the scheduler's queue and describes them as an [`Order`]. A [`Searcher`] in another
//! process checks the same text again, and returns the outcomes. The answers are kept where the jobs are, so ending a
//! searcher loses only its tables.

mod dispatcher;
mod order;
mod searcher;
#[cfg(test)]
mod tests;

pub use dispatcher::{Dispatcher, Lane};
pub use order::Order;
pub use searcher::Searcher;
