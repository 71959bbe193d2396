//! What the group of a layout's moves says without a search: that a board has no solution, and why.

mod defect;
mod pieces;
mod pinned;
mod refute;
mod stabiliser_chain;
#[cfg(test)]
mod tests;

pub use defect::find_defect;
pub use pieces::Pieces;
pub use pinned::PinnedTiles;
pub use refute::refute;
pub use stabiliser_chain::{Reach, StabiliserChain};
