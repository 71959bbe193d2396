//! Distance tables, which give each position's outcome and the number of moves to the end of the game.
//!
//! Their positions are divided in three ways:
//!
//! - A *slice* has the same material throughout, and the same row for each side's rearmost man. Each slice is one
//!   table, and one file.
//! - A *half* is the part of a slice, or of a cell, in which one given side is to move.
//! - A *cell* is the part of a slice in which the men stand on given squares, so that only the kings vary. Cells are
//!   solved one at a time.

mod avoidance;
mod cell;
mod kings;
mod matrix;
mod reader;
mod solving;

pub(crate) use avoidance::Avoidance;
pub(crate) use reader::Reader;
pub(super) use solving::{solve, working_bytes};
