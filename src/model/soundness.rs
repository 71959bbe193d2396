//! Whether a two-player problem is *sound*, as composers say. The *key* is the intended first move. A *cook* is another
//! first move that does as well, and a *dual* is such an alternative later in the line. The author's own line may also
//! contain a mistake.

use super::sides::GameOutcome;
use crate::runtime::{Asked, Stop};
use crate::syntax::Text;

/// The longest win that is looked for. The search recurses, so its depth must fit a solver thread's stack.
pub const MAX_WIN_LENGTH: u16 = 10_000;

/// The checks of a game that need searches of their own, beyond the proof of its goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoundnessChecks {
    /// The author's line, whose moves are to be judged. It is legal, and may be empty.
    pub line: Vec<Text>,
    /// Legal lines that `puz mark` wants judged, each independently of the others.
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
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Soundness {
    /// The duals of the main line. They are searched for whenever the count is asked for.
    pub duals: Asked<Vec<Dual>>,
    /// Where the checked line first goes wrong.
    pub mistake: Asked<Option<Mistake>>,
    /// The first move of the checked line, if it is the solver's and is right.
    pub key: Option<Text>,
    pub cook: Asked<Option<Alternative>>,
    /// The first dual that the check of `expect no-dual` finds.
    pub dual: Asked<Option<Alternative>>,
    /// The moves that might still be cooks or duals, where the search for those gave up.
    pub open_moves: Vec<OpenMove>,
    /// The judgement of each of [`SoundnessChecks::attempts`], in the same order.
    pub attempts: Vec<Judgement>,
}

/// One of the searches that judge a problem's soundness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundnessQuestion {
    /// Whether the author's line has a mistake.
    Line,
    /// Where other moves win as quickly as those of the main line.
    Duals,
    /// Whether `expect no-cook` holds.
    NoCook,
    /// Whether `expect no-dual` holds.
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

/// What a search has found out about one attempt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Judgement {
    /// The worst mistake that was found in the attempt.
    pub mistake: Option<Mistake>,
    /// Why the search gave up, if it did. The attempt may then have a worse mistake.
    pub stop: Option<Stop>,
}

/// A move that is neither proved to do as well as the solver's, nor proved to fail.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct OpenMove {
    /// The moves that lead to the position in which this move is made.
    pub before: Vec<Text>,
    pub name: Text,
}

/// A later place in the main line where other moves win as quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Dual {
    /// The index in the main line of the move that has alternatives.
    pub step: usize,
    pub moves: Vec<Text>,
}

/// Another move that does as well as one of the solver's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Alternative {
    /// The moves that lead to the position in which the alternative exists.
    pub before: Vec<Text>,
    /// The move that the line makes in that position.
    pub intended: Text,
    /// The alternative move, and the play that follows it.
    pub line: Vec<Text>,
}

/// A wrong move by the solving side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Mistake {
    /// The index of the move in its line.
    pub step: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Flaw {
    /// The move is not a quickest win. `better` is the main line from the position before the move.
    Slower { better: Vec<Text> },
    /// After the move there is no win within the limit of `goal win in N`.
    MissesLimit(u16),
    /// The move does not keep a study's outcome. `outcome` is the outcome after it, and `better` is a move that keeps
    /// it.
    Spoils { outcome: Option<GameOutcome>, refutation: Vec<Text>, better: Option<Text> },
}

/// How many moves the winner makes in a `line` that has the moves of both sides.
pub fn winners_moves(line: &[Text]) -> usize {
    line.len().div_ceil(2)
}
