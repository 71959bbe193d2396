//! Why a search stopped before it knew the answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    /// No option raises this limit.
    Depth,
    Cancelled,
}
