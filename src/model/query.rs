//! What a solver is asked.

use super::algorithm::{Algorithm, Estimate, TraceLength};
use super::soundness::SoundnessChecks;
use crate::search::Wanted;
use crate::syntax::Text;

/// A question for a solver. `Path` and `Game` must match the model's [`super::Solver`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    Path(PathQuery),
    Game(Box<GameQuery>),
    /// Asks for [`super::Outcome::analysis`], of the position after these legal steps.
    Moves(Vec<Text>),
}

impl Query {
    pub fn wanted(&self) -> Wanted {
        match self {
            Query::Path(query) => query.wanted,
            Query::Game(query) => query.wanted,
            Query::Moves(_) => Wanted::FIRST,
        }
    }

    pub fn wants_difficulty(&self) -> bool {
        match self {
            Query::Path(query) => query.difficulty,
            Query::Game(query) => query.difficulty,
            Query::Moves(_) => false,
        }
    }

    /// Whether an unproved solution is wanted if the search gives up.
    pub fn accepts_any(&self) -> bool {
        match self {
            Query::Path(query) => query.any,
            Query::Game(query) => query.any,
            Query::Moves(_) => false,
        }
    }
}

/// Asks for the cheapest solution of a puzzle with one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PathQuery {
    pub wanted: Wanted,
    /// Asks for [`super::Answer::difficulty`].
    pub difficulty: bool,
    pub algorithm: Algorithm,
    pub estimate: Option<Estimate>,
    pub trace: Option<TraceLength>,
    /// If the search gives up, an unproved solution is to be found for [`super::Outcome::best`].
    pub any: bool,
}

impl PathQuery {
    /// Asks for the first cheapest solution and nothing more.
    pub const FIRST: Self = Self {
        wanted: Wanted::FIRST,
        difficulty: false,
        algorithm: Algorithm::Auto,
        estimate: None,
        trace: None,
        any: false,
    };
}

/// Asks for a proof of the goal of a puzzle with two players. Its solutions are counted by their first moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameQuery {
    pub wanted: Wanted,
    /// Asks for [`super::Answer::difficulty`].
    pub difficulty: bool,
    pub checks: SoundnessChecks,
    /// Asks for [`super::GameFacts::trace`].
    pub trace: bool,
    /// Asks for a study's line that does not depend on which tables are installed, and that is the quickest if it wins.
    pub exact_line: bool,
    /// Asks for [`super::GameFacts::other_keys`], and with [`Publication::Play`] also for [`super::GameFacts::tree`].
    pub publication: Option<Publication>,
    /// If the search gives up, the session is to add [`super::GameFacts::best_guess`].
    pub any: bool,
}

impl GameQuery {
    /// Asks for the proof and one line, and nothing more.
    pub const FIRST: Self = Self {
        wanted: Wanted::FIRST,
        difficulty: false,
        checks: SoundnessChecks::NONE,
        trace: false,
        exact_line: false,
        publication: None,
        any: false,
    };
}

impl From<SoundnessChecks> for GameQuery {
    fn from(checks: SoundnessChecks) -> Self {
        Self { checks, ..Self::FIRST }
    }
}

/// How an answer is going to be shown to readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Publication {
    Print,
    Play,
}
