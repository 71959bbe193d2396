//! What each method of surveying provides.

use crate::kinds::rotation::layout::moves::Cells;
use crate::runtime::Stop;

/// The boards of a space by their cost, one layer at a time.
pub(super) trait CostLayers {
    /// Makes the layer of this cost the current one. Returns `false` if no board has that cost.
    fn seek(&mut self, cost: usize) -> Result<bool, Stop>;

    /// Counts the boards of the current layer. The last [`Self::seek`] must have returned `true`.
    fn count(&self, boards: Boards) -> Result<u64, Stop>;

    /// Numbers the boards of the current layer. The last [`Self::seek`] must have returned `true`.
    fn numbering(&self, boards: Boards) -> Result<Numbering<'_>, Stop>;
}

/// Which of a layer's boards are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boards {
    All,
    /// The boards that have exactly one shortest solution.
    Unique,
}

/// Gives each board of a layer one number below `length`. `board` returns `None` for the numbers that are
/// unused.
pub(super) struct Numbering<'a> {
    pub length: u64,
    pub board: Box<dyn Fn(u64) -> Option<Cells> + 'a>,
}
