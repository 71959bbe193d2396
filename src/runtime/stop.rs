//! Why a search stopped before it knew the answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    /// The search has reached its greatest depth, which no option raises.
    Depth,
    Cancelled,
    /// The solver has panicked.
    Fault,
}

/// The answer to an optional question, such as a count: `None` if it was not asked, and an error if its search gave up.
pub type Asked<T> = Option<Result<T, Stop>>;
