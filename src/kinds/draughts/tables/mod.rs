//! Endgame tablebases, built by retrograde analysis. For every position with few pieces, they give the outcome and
//! the number of moves to the end of the game.
//!
//! The positions are divided in three ways:
//!
//! - A *slice* has the same material throughout, and the same row for each side's rearmost man. Each slice is one
//!   table, and one file.
//! - A *half* is the part of a slice, or of a cell, in which one given side is to move.
//! - A *cell* is the part of a slice in which the men stand on given squares, so that only the kings vary. Cells are
//!   solved one at a time.

mod avoidance;
mod builder;
mod cell;
mod file;
mod index;
mod kings;
mod matrix;
mod reader;
mod sizes;
mod slice;
mod tablebase;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use avoidance::Avoidance;
pub use builder::{Build, BuildError, least_memory};
pub(crate) use reader::Miss;
pub use reader::Reader;
pub use slice::Slice;
pub use tablebase::Tablebase;
pub(crate) use value::Distance;
