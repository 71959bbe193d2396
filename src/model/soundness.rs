//! Whether a two-player problem is *sound*, as composers say. The *key* is the intended first move. A *cook* is another
//! first move that does as well, and a *dual* is such an alternative later in the line. The author's own line may also
//! contain a mistake.

use super::sides::GameOutcome;
use super::variations::Variations;
use crate::runtime::{Asked, Stop};
use crate::syntax::Text;

/// The longest win that is looked for. The search recurses, so its depth must fit a solver thread's stack.
pub const MAX_WIN_LENGTH: u16 = 10_000;

/// The checks of a game that need searches of their own, beyond the proof of its goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoundnessChecks {
    /// The author's lines, whose moves are to be judged. They are legal, and there may be none.
    pub lines: Variations,
    /// Legal lines that `puz mark` wants judged, each independently of the others.
    pub attempts: Vec<Vec<Text>>,
    pub cooks: Option<Horizon>,
    pub duals: Option<Horizon>,
    /// Asks for [`Soundness::idle_pieces`].
    pub idle_pieces: bool,
    /// Asks for [`Soundness::marked_lines`].
    pub only_moves: bool,
}

impl SoundnessChecks {
    pub const NONE: Self = Self {
        lines: Variations(Vec::new()),
        attempts: Vec::new(),
        cooks: None,
        duals: None,
        idle_pieces: false,
        only_moves: false,
    };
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
    /// Where the author's lines first go wrong.
    pub mistake: Asked<Option<Mistake>>,
    /// The first move of the checked line, if it is the solver's and is right.
    pub key: Option<Text>,
    /// What the checks of `expect no-cook` and `expect no-dual` find: the earliest alternative, if there is any. If that
    /// is a mere inversion, another that is not may follow it.
    pub cook: Asked<Vec<Alternative>>,
    pub dual: Asked<Vec<Alternative>>,
    /// The moves that might still be cooks, and those that might still be duals, where the search for them gave up.
    pub open_cooks: Vec<OpenMove>,
    pub open_duals: Vec<OpenMove>,
    /// The pieces that the author's lines do not need, each as in "White's man on 31".
    pub idle_pieces: Asked<Vec<String>>,
    /// The author's lines, if they are sound, with `!` on just those moves that are proved to be the only good ones.
    pub marked_lines: Option<Variations>,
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
    /// Whether `expect no-idle` holds.
    NoIdle,
}

impl Soundness {
    /// Each question, with the reason if its search gave up.
    pub fn stops(&self) -> [(SoundnessQuestion, Option<Stop>); 5] {
        [
            (SoundnessQuestion::Line, Stop::of(&self.mistake)),
            (SoundnessQuestion::Duals, Stop::of(&self.duals)),
            (SoundnessQuestion::NoCook, Stop::of(&self.cook)),
            (SoundnessQuestion::NoDual, Stop::of(&self.dual)),
            (SoundnessQuestion::NoIdle, Stop::of(&self.idle_pieces)),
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
    /// The move is proved not to be an alternative that wins within this many moves.
    pub fails_within: u16,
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
    /// The alternative only makes the author's moves in another order.
    pub is_inversion: bool,
}

/// A wrong move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Mistake {
    /// The index of the move's line among the author's [`Variations`].
    pub line: usize,
    /// The index of the move in its line.
    pub step: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Flaw {
    /// The move is not a quickest win. `better` is the main line from the position before the move.
    Slower { better: Vec<Text> },
    /// After the move the goal cannot be reached within its limit.
    MissesLimit(u16),
    /// The move does not keep a study's outcome. `outcome` is the outcome after it, and `better` is a move that keeps
    /// it.
    Spoils { outcome: Option<GameOutcome>, refutation: Vec<Text>, better: Option<Text> },
    /// The move is marked as a try, but does not fail. `play` shows how the solver goes on to reach the goal.
    TrySucceeds { play: Vec<Text> },
    /// The move is meant to refute a try, and does not. `play` is as for [`Self::TrySucceeds`].
    MissesRefutation { play: Vec<Text> },
}

impl Flaw {
    /// Makes this the flaw of the move at `step` of the main line.
    pub fn at(self, step: usize) -> Mistake {
        Mistake { line: 0, step, flaw: self }
    }
}

/// How many moves the winner makes in a `line` that has the moves of both sides.
pub fn winners_moves(line: &[Text]) -> usize {
    line.len().div_ceil(2)
}
