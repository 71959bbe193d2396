//! Whether a two-player problem is sound, as composers say: its cooks, its duals, and mistakes in its author's line.

use super::game::GameOutcome;
use crate::runtime::{Asked, Stop};
use crate::syntax::Text;

/// The longest win that is looked for. The search recurses, so its depth must fit a solver thread's stack.
pub const MAX_WIN_LENGTH: u16 = 10_000;

/// Expectations that take searches of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoundnessChecks {
    /// A legal line whose moves are to be judged; may be empty.
    pub line: Vec<Text>,
    /// Legal lines that are to be marked, each on its own.
    pub attempts: Vec<Vec<Text>>,
    pub cooks: Option<Horizon>,
    pub duals: Option<Horizon>,
}

impl SoundnessChecks {
    pub const NONE: Self = Self { line: Vec::new(), attempts: Vec::new(), cooks: None, duals: None };
}

/// How long another move may take to win, and still count as a cook or a dual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Horizon {
    Moves(u16),
    Unlimited,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Soundness {
    /// Asked for along with the count.
    pub duals: Asked<Vec<Dual>>,
    /// Where the checked line first goes wrong.
    pub mistake: Asked<Option<Mistake>>,
    /// The first move of the checked line, if it is the solver's and is right.
    pub key: Option<Text>,
    pub cook: Asked<Option<Alternative>>,
    /// The first that `expect no-dual` finds.
    pub dual: Asked<Option<Alternative>>,
    /// The moves that might still be cooks or duals, where the search for those gave up.
    pub open_moves: Vec<OpenMove>,
    /// One for each of [`SoundnessChecks::attempts`].
    pub attempts: Vec<Judgement>,
}

/// One of the searches that judge a problem's soundness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundnessQuestion {
    /// Whether the author's line has a mistake.
    Line,
    /// Where other moves win as quickly as those of the main line.
    Duals,
    /// `expect no-cook`.
    NoCook,
    /// `expect no-dual`.
    NoDual,
}

impl Soundness {
    /// Each question, with the reason if its search gave up.
    pub fn stops(&self) -> [(SoundnessQuestion, Option<Stop>); 4] {
        [
            (SoundnessQuestion::Line, Stop::of(&self.mistake)),
            (SoundnessQuestion::Duals, Stop::of(&self.duals)),
            (SoundnessQuestion::NoCook, Stop::of(&self.cook)),
            (SoundnessQuestion::NoDual, Stop::of(&self.dual)),
        ]
    }
}

/// What a search has found of an attempt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// The worst mistake that it has found.
    pub mistake: Option<Mistake>,
    /// Why it gave up, in which case there may be a worse one.
    pub stop: Option<Stop>,
}

/// A move that is neither proved to do as well as the solver's, nor proved to fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenMove {
    /// The moves that lead to it.
    pub before: Vec<Text>,
    pub name: Text,
}

/// A later place in the main line where other moves win as quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dual {
    /// Its index in the line.
    pub step: usize,
    pub moves: Vec<Text>,
}

/// Another move that does as well as one of the solver's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// The moves that lead to it.
    pub before: Vec<Text>,
    /// The line's own move there.
    pub intended: Text,
    /// The other move, and what follows it.
    pub line: Vec<Text>,
}

/// A wrong move of the solver's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its index in the line.
    pub step: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is not a quickest win. `better` is the main line from there.
    Slower { better: Vec<Text> },
    /// After it there is no win within the limit of `goal win in N`.
    MissesLimit(u16),
    /// It does not keep a study's outcome. `outcome` is the one after it, and `better` a move that does.
    Spoils { outcome: Option<GameOutcome>, refutation: Vec<Text>, better: Option<Text> },
}

/// How many moves the winner makes in a line of both sides'.
pub fn winners_moves(line: &[Text]) -> usize {
    line.len().div_ceil(2)
}
