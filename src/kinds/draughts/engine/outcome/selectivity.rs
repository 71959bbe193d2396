//! Extensions, reductions and futility margins, which decide how deeply each move is searched. They affect only how
//! soon a proof is found, and never whether it is valid.

use crate::kinds::draughts::engine::score::Score;

/// The penalty that the pressing side pays for repeating a position, since it has to make progress.
pub(crate) const REPETITION_PENALTY: Score = 70;

/// The features of a move that decide its reduction.
pub(super) struct MoveFeatures {
    /// Whether the move is that of the side that presses.
    pub presses: bool,
    pub captures: bool,
    /// Whether the opponent must answer with a capture.
    pub forces: bool,
    pub moves_a_man: bool,
    /// How many moves were searched before this one without being proved to fail.
    pub earlier_moves: i32,
}

/// Whether the pressed side's moves at this `ply` are extended, so that they use up no depth. With at most two `choices`
/// that are not proved to fail, it is cheap to follow, and is extended on every second one of its turns.
#[inline(always)]
pub(crate) fn extends_reply(choices: usize, ply: usize) -> bool {
    choices <= 2 && ply % 4 < 2
}

/// By how much the pressed side's static score must exceed beta for its position to be pruned or reduced.
#[inline(always)]
pub(crate) fn futility_margin(depth: i32) -> Score {
    45 + 8 * depth
}

/// Up to this remaining depth, a side that exceeds the futility margin gets its static score with no search. At
/// greater depths its search is reduced.
pub(crate) const MAX_FUTILITY_DEPTH: i32 = 3;

/// By how many plies the search is reduced for a side that exceeds the futility margin by `surplus`.
#[inline(always)]
pub(crate) fn futility_reduction(surplus: Score) -> i32 {
    1 + surplus / 64
}

/// Late move reductions: by how many plies to shorten the first search of a move that is not the first choice.
#[inline(always)]
pub(crate) fn reduction(features: MoveFeatures, depth: i32) -> i32 {
    if features.captures {
        return 0;
    } else if features.forces {
        return if features.presses { 2 } else { 3 + depth / 8 };
    }
    let (base, by_depth, for_a_man) = if features.presses { (1, 1, 7) } else { (7, 2, 1) };
    let quarter_plies = base
        + 12 * i32::from(features.earlier_moves > 3)
        + by_depth * depth / 4
        + for_a_man * i32::from(features.moves_a_man);
    quarter_plies / 4
}
