//! What a solver has learnt about a position between two players, whether or not it has proved the puzzle's goal.

use super::analysis::BestGuess;
use super::play::State;
use super::sides::{GameOutcome, Objective, Side};
use crate::runtime::Stop;
use crate::syntax::Text;

/// What is known about a game beyond its verdict. Any of these facts may depend on which tables are installed.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct GameFacts {
    pub outcome: Option<GameOutcome>,
    /// The goal is proved to hold, even if the search gave up before it had the cost or the line.
    pub is_goal_proved: bool,
    /// What a search that gave up has proved, if that is more than its lower bound says.
    pub partial_result: Option<PartialResult>,
    /// What seems to be true of a goal that is not proved, if that is asked for. It is only displayed.
    pub best_guess: Option<BestGuess>,
    /// Tables that would have helped a search that gave up.
    pub missing_tables: Option<MissingTables>,
    /// Why the search for a fuller reason or a better line gave up, if it did. The verdict itself still stands.
    pub cut_short: Option<Stop>,
    /// The value of each first move that the endgame tables cover. These are looked up when the count is asked for.
    pub moves: Vec<(Text, MoveValue)>,
    /// Each iteration of the search for a win, if a trace is asked for.
    pub trace: Vec<DepthSearched>,
    /// The other first moves that are known to do as well as the key, the first move of the line that readers are
    /// shown.
    pub other_keys: Vec<Text>,
    /// The positions of the published line and of the tries around it, so that a reader can play against the defence.
    pub tree: Vec<State>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum PartialResult {
    /// The side wins, in at least `least_moves`, but its quickest win is not known.
    Wins { side: Side, least_moves: u16 },
    /// The outcome is proved, but no line was found to show it.
    LacksLine(GameOutcome),
    /// This side cannot win. Whether the other can is not known.
    CannotWin(Side),
}

/// A build of endgame tables, by the arguments of `puz tables build`. It is displayed as that command.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct MissingTables {
    pub rules: Text,
    pub pieces: u8,
    /// Whether the build leaves out distance tables that it would otherwise include.
    pub spares_distances: bool,
    /// The most pieces on a side, if that is more than usual.
    pub per_side: Option<u8>,
    /// Whether the search would have built some of these tables itself, if it had had the memory.
    pub lacked_memory: bool,
}

impl std::fmt::Display for MissingTables {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "puz tables build {} --pieces {}", self.rules, self.pieces)?;
        out.write_str(if self.spares_distances { " --outcomes" } else { "" })?;
        self.per_side.map_or(Ok(()), |per_side| write!(out, " --per-side {per_side}"))
    }
}

/// What a move leads to for the side that makes it. A length counts the winner's moves, and may be unknown.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum MoveValue {
    Wins(Option<u16>),
    Draws,
    Loses(Option<u16>),
}

/// One iteration of the search for a quickest win.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct DepthSearched {
    pub objective: Objective,
    pub moves: u16,
    /// Whether there is a win within `moves`; `None` if the search gave up.
    pub is_won: Option<bool>,
    pub nodes: u64,
}
