//! Why a puzzle has no solution.

use std::fmt::{self, Debug, Display};

use super::equality::DynEq;

/// A solver's reason why a puzzle has no solution, as data. Each kind has a type of its own for this.
///
/// It is displayed as a clause for the puzzle's author, with names in backticks.
pub trait Refutation: Display + Debug + DynEq + Send + Sync {
    /// The same clause for readers of a published puzzle, without backticks. `None` if it is too technical for them.
    fn for_readers(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl PartialEq for dyn Refutation {
    fn eq(&self, other: &Self) -> bool {
        self.dyn_eq(other)
    }
}

impl Eq for dyn Refutation {}

/// The search has visited every position that can be reached.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Exhausted;

impl Refutation for Exhausted {}

impl Display for Exhausted {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("no position that the moves can reach is a goal")
    }
}
