//! Endgame tables: the distance to the end of every position with few pieces, by retrograde analysis.

mod avoidance;
mod builder;
mod cell;
mod census;
mod file;
mod index;
mod kings;
mod matrix;
mod reader;
mod slice;
mod tablebase;
#[cfg(test)]
mod tests;
mod value;

pub use avoidance::Avoidance;
pub use builder::{Build, BuildError, least_memory};
pub use reader::{Miss, Reader};
pub use slice::Slice;
pub use tablebase::Tablebase;
pub use value::Distance;
