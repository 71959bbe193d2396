//! Endgame tablebases, built by retrograde analysis, for every position with few pieces. There are two kinds of table:
//!
//! - [`outcomes`] say who wins. They are quick to build and small, and are all that a study needs.
//! - [`distances`] also say in how many moves, which the quickest win needs.
//!
//! Both kinds share the format of their files, the [`Tablebase`] that finds them, and the [`Build`] that orders the
//! work.

mod builder;
mod cache;
pub(crate) mod distances;
mod failure;
mod file;
mod index;
mod layout;
pub(crate) mod outcomes;
mod pairing;
mod placings;
mod sides;
mod sizes;
mod slice;
mod table;
mod tablebase;
#[cfg(test)]
mod tests;
mod value;
mod verification;

pub use builder::{Build, least_memory};
pub use failure::BuildError;
pub(crate) use failure::Miss;
pub use sizes::USUAL_PER_SIDE;
pub use table::{Kind, Table};
pub use tablebase::Tablebase;
pub(crate) use value::{Distance, Wdl};
pub use verification::verify;
