//! Outcome tables, which say of each position only whether it is won, drawn or lost.
//!
//! A position is a pair of placings, one for each side, so a table is a matrix. It is divided in two ways:
//!
//! - A *block* combines a strip of each side's placings, with a given side to move. It is the unit that is stored,
//!   cached and probed.
//! - A *tile* combines a band of each side's placings, with either side to move. It is the unit that is solved.
//!
//! The analysis is bit-parallel: it has one bit for each position and aim, and treats a strip as one vector.

mod audit;
mod avoidance;
mod block;
mod captures;
mod conversions;
mod lanes;
mod local;
mod reader;
mod runs;
mod solving;
mod strip;
mod tile;

pub(super) use audit::sample;
pub(crate) use avoidance::Avoidance;
pub(crate) use conversions::Conversions;
pub(crate) use reader::Reader;
pub(super) use solving::{solve, working_bytes};
