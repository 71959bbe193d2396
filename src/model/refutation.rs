//! Why a puzzle has no solution.

use std::fmt::{self, Debug, Display};

use super::equality::DynEq;
use crate::text::words::{Words, say};

/// A solver's reason why a puzzle has no solution, as data. Each kind has a type of its own for this.
///
/// It is displayed as a clause for the puzzle's author, with names in backticks.
pub trait Refutation: Display + Debug + DynEq + Send + Sync {
    /// The same clause for readers of a published puzzle, without backticks.
    fn for_readers(&self, words: &Words) -> String;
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

impl Refutation for Exhausted {
    fn for_readers(&self, words: &Words) -> String {
        say!(words, "reason-exhausted")
    }
}

impl Display for Exhausted {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.for_readers(Words::english()))
    }
}
