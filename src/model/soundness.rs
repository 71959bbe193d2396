//! Whether a two-player problem is sound, as composers say: its cooks, its duals, and mistakes in its author's line.

use crate::search::Asked;
use crate::syntax::Text;

/// The longest win that is looked for. The search recurses, so its depth must fit a solver thread's stack.
pub const MAX_WIN_LENGTH: u16 = 10_000;

/// Expectations that take searches of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoundnessChecks {
    /// A legal line whose moves are to be judged; may be empty.
    pub line: Vec<Text>,
    pub cook_within: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Soundness {
    /// Asked for along with the count.
    pub duals: Asked<Vec<Dual>>,
    /// Where the checked line first goes wrong.
    pub inaccuracy: Asked<Option<Inaccuracy>>,
    /// The lines of first moves that win within `cook_within`: all, or the first two.
    pub winning_lines: Asked<Vec<Vec<Text>>>,
}

/// A later place in the main line where other moves win as quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dual {
    /// Its index in the line.
    pub step: usize,
    pub moves: Vec<Text>,
}

/// A move of the winner's that is not a quickest win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inaccuracy {
    /// Its index in the line.
    pub step: usize,
    /// The main line from there.
    pub better: Vec<Text>,
}

/// How many moves the winner makes in a line of both sides'.
pub fn winners_moves(line: &[Text]) -> usize {
    line.len().div_ceil(2)
}
