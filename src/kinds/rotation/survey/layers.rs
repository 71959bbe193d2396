//! What each method of surveying provides.

use crate::kinds::rotation::layout::moves::Cells;
use crate::runtime::Stop;

/// The boards of a space by their cost, one layer at a time.
pub trait Layers {
    /// Goes to the layer of this cost, or says that no board costs so much.
    fn seek(&mut self, cost: usize) -> Result<bool, Stop>;

    /// Only after a seek that has found its layer, as is [`Self::numbering`].
    fn count(&self, boards: Boards) -> Result<u64, Stop>;

    fn numbering(&self, boards: Boards) -> Result<Numbering<'_>, Stop>;
}

/// Which of a layer's boards are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boards {
    All,
    /// Those with just one cheapest solution.
    Unique,
}

/// Gives each board one number below `length`. Other numbers stand for none.
pub struct Numbering<'a> {
    pub length: u64,
    pub board: Box<dyn Fn(u64) -> Option<Cells> + 'a>,
}
