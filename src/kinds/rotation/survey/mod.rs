//! Counts and samples all the boards that a rotation's tiles can make, by their cost.
//!
//! A board's *cost* is the length of its shortest solution, and a *layer* is all the boards of one cost.
//! [`Surveyor`] chooses among three methods of finding the layers: [`hashed`], [`partitions`] and [`cosets`].

mod board_set;
mod cosets;
mod findings;
mod hashed;
mod layers;
mod partitions;
mod sample;
mod shuffled;
mod space;
mod surveyor;
mod symmetry;
#[cfg(test)]
mod tests;

pub use layers::Boards;
pub use space::Space;
pub use surveyor::{Effort, Surveyor};
pub use symmetry::{MAX_SYMMETRIES, Symmetries};
