//! What is known of a position between two players, whatever became of the puzzle.

use super::play::State;
use crate::runtime::Stop;
use crate::syntax::Text;

/// How a game ends if both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameOutcome {
    /// White wins.
    White,
    /// Black wins.
    Black,
    /// Neither side can force a win.
    Draw,
}

impl GameOutcome {
    pub(crate) const ALL: [Self; 3] = [Self::White, Self::Black, Self::Draw];

    /// As JSON and snapshots have it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
            Self::Draw => "draw",
        }
    }

    /// As a clause.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::White => "White wins",
            Self::Black => "Black wins",
            Self::Draw => "it is a draw",
        }
    }
}

/// Any of these may depend on the tables installed.
#[derive(Debug, Default)]
pub struct GameFacts {
    pub outcome: Option<GameOutcome>,
    /// What the goal claims is proved true, even if the search gave up before it had the cost or the line.
    pub is_goal_proved: bool,
    /// What a search that gave up has proved, if that is more than its bound says.
    pub shortfall: Option<String>,
    /// What else would help a search that gave up.
    pub advice: Option<String>,
    /// What kept a verdict from a fuller reason or a better line.
    pub cut_short: Option<Stop>,
    /// What each first move comes to, where tables know it. Asked for along with the count.
    pub moves: Vec<(Text, String)>,
    /// A line for each depth of the search for a win, if a trace is asked for.
    pub trace: Vec<String>,
    /// First moves that are known to do as well as that of the line which readers are shown.
    pub other_keys: Vec<Text>,
    /// That line and the tries around it, for a reader to play against the defence.
    pub tree: Vec<State>,
}
