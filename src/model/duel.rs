//! The parts of a question and of an answer that only a puzzle with an opponent has.

use crate::syntax::Text;

/// The longest win that is looked for. The search recurses, so its depth must fit a solver thread's stack.
pub const MAX_MOVES: u16 = 10_000;

/// Expectations that take searches of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Challenge {
    /// A legal line whose moves are to be judged; may be empty.
    pub line: Vec<Text>,
    pub cook_within: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Duel {
    /// Found along with the count.
    pub duals: Vec<Dual>,
    /// Where the challenge's line first goes wrong.
    pub slip: Option<Slip>,
    /// The lines of first moves that win within the challenge's limit: all, or at least two.
    pub winners: Vec<Vec<Text>>,
}

/// A later place in the main line where other moves win as quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dual {
    /// Its index in the line.
    pub step: usize,
    pub moves: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub step: usize,
    /// The main line from there.
    pub better: Vec<Text>,
}
