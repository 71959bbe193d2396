//! All the boards that a rotation's tiles can make, by their cost.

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

pub use findings::Findings;
pub use layers::Boards;
pub use space::Space;
pub use surveyor::{Effort, Surveyor};
pub use symmetry::{MAX_SYMMETRIES, Symmetries};
