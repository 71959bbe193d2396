//! What each legal move of a position comes to.

use super::sides::{GameOutcome, Objective, Side};
use crate::runtime::Stop;
use crate::search::Cost;
use crate::syntax::Text;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Analysis {
    /// Every legal move, the best for the side to move first.
    pub moves: Vec<AnalysedMove>,
    /// Why the search ended while there was still something to find out, if it did.
    pub stop: Option<Stop>,
    /// How the game stands, if the puzzle has two players.
    pub turn: Option<Turn>,
}

/// Who is to move in a game, and what is left of its goal.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Turn {
    pub mover: Side,
    pub solver: Side,
    pub objective: Objective,
    /// How many more moves the solver may make, if the goal has a limit.
    pub moves_left: Option<u16>,
    /// The goal is a gain, and the steps to this position have made it.
    pub is_gained: bool,
}

/// Costs, lengths and lines all start with the move itself.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct AnalysedMove {
    pub step: Text,
    /// Whether the puzzle's goal is reached after this move with best play, if that is proved.
    pub reaches_goal: Option<bool>,
    /// The least cost of reaching the goal, if that is proved.
    pub cost: Option<Cost>,
    /// The proved lower bound on the cost, if the search for it gave up.
    pub lower_bound: Option<Cost>,
    /// Why the search gave up on what the goal asks, if it did.
    pub stop: Option<Stop>,
    /// The play that shows what is proved. It is empty if nothing is.
    pub line: Vec<Text>,
    pub outcome: Option<GameOutcome>,
    /// How many moves the winner of that outcome needs, if that is known.
    pub win_length: Option<u16>,
    /// A side that is proved not to win, if the outcome is not known.
    pub cannot_win: Option<Side>,
    /// What seems to follow in a game, if the outcome is not known.
    pub estimate: Option<EstimatedLine>,
}

/// The engine's best line. Nothing about it is proved.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct EstimatedLine {
    /// The side that makes the line's first move.
    pub side: Side,
    /// By how many hundredths of a man that side seems to be ahead. It is [`Self::DECISIVE`] if it seems to win.
    pub lead: i32,
    /// How many plies the search looked ahead.
    pub depth: u16,
    pub line: Vec<Text>,
}

impl EstimatedLine {
    pub const DECISIVE: i32 = 5000;
}

/// What `--any` has to show of a game whose goal is not proved.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct BestGuess {
    pub estimate: EstimatedLine,
    /// The author's first move, or else the estimate's. There is none if the defence moves first.
    pub key: Option<Text>,
    /// The analysis of the position after the key.
    pub defences: Analysis,
}

impl AnalysedMove {
    /// The status's name in JSON, which is as for a puzzle.
    pub fn status(&self) -> &'static str {
        match (self.stop, self.reaches_goal) {
            (None, Some(true)) => "solved",
            (None, Some(false)) => "unsolvable",
            _ => "gave-up",
        }
    }
}

impl Analysis {
    /// How many moves are not settled, and how many have no outcome. The fewer, the better the analysis.
    pub fn doubts(&self) -> (usize, usize) {
        let count = |is_open: fn(&&AnalysedMove) -> bool| self.moves.iter().filter(is_open).count();
        (count(|found| found.stop.is_some()), count(|found| found.outcome.is_none()))
    }
}
