//! Why a search stopped before it knew the answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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

impl Stop {
    /// Why the search for an optional question gave up, if it did.
    pub fn of<T>(asked: &Asked<T>) -> Option<Self> {
        asked.as_ref()?.as_ref().err().copied()
    }
}
