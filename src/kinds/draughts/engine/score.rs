//! Negamax scores for a game in which the attacker must win and the defender only has to avoid losing.

use crate::kinds::draughts::tables::Wdl;

/// A score from the point of view of the side to move.
///
/// A score above [`PROVED`] is a proof that the side achieves its aim, and one below `-PROVED` a proof that it fails.
/// As with mate scores in chess, the shorter the proof, the closer its magnitude is to [`BEST`]. Any score in between
/// is a heuristic estimate.
pub(super) type Score = i32;

pub(crate) const BEST: Score = 30_000;
pub(crate) const PROVED: Score = 10_000;
/// The length that is assumed for a win from the tables, so that one which ends the game sooner is preferred.
pub(crate) const TABLED_WIN_PLIES: Score = 60;

/// Whether `score` proves that the side to move achieves its aim: as attacker it wins, or as defender it holds.
#[inline(always)]
pub(crate) fn succeeds(score: Score) -> bool {
    score > PROVED
}

/// Whether `score` proves that the side to move does not achieve its aim.
#[inline(always)]
pub(crate) fn fails(score: Score) -> bool {
    score < -PROVED
}

#[inline(always)]
pub(crate) fn is_proof(score: Score) -> bool {
    score.abs() > PROVED
}

/// The negamax step: converts the score of the position after a move into the score of that move. A proof becomes one
/// ply longer, but always remains a proof.
#[inline(always)]
pub(super) fn before(after: Score) -> Score {
    -after + if after.abs() > PROVED + 1 { after.signum() } else { 0 }
}

/// Converts an outcome from the endgame tables into a proved score. `attacks` says whether the attacker is to move.
#[inline(always)]
pub(crate) fn of_outcome(outcome: Wdl, attacks: bool) -> Score {
    match (outcome, attacks) {
        (Wdl::Win, true) => BEST - TABLED_WIN_PLIES,
        (Wdl::Loss, false) => TABLED_WIN_PLIES - BEST,
        (_, true) => -BEST,
        (_, false) => BEST,
    }
}
