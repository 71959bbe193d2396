//! Why a search stopped before it knew the answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    /// No option raises this limit.
    Depth,
    Cancelled,
    /// The solver has panicked.
    Fault,
}

/// The answer to a side question, such as a count: `None` if it was not asked, and an error if its search gave up.
pub type Asked<T> = Option<Result<T, Stop>>;
