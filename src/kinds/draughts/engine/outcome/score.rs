//! Scores, for the side to move in a game where one side attacks and the other only has to hold.

use crate::kinds::draughts::tables::Distance;

/// Beyond [`PROVED`], either way, it is a proof, and nearer to [`BEST`] the shorter that is. Within, it is a guess.
pub type Score = i32;

pub const BEST: Score = 30_000;
pub const PROVED: Score = 10_000;

/// Of an attacker that wins, or a defender that holds.
#[inline(always)]
pub fn succeeds(score: Score) -> bool {
    score > PROVED
}

#[inline(always)]
pub fn fails(score: Score) -> bool {
    score < -PROVED
}

#[inline(always)]
pub fn is_proof(score: Score) -> bool {
    score.abs() > PROVED
}

/// The score of a move, from that of the position after it.
#[inline(always)]
pub fn before(after: Score) -> Score {
    -after + if after.abs() > PROVED + 1 { after.signum() } else { 0 }
}

#[inline(always)]
pub fn of_distance(distance: Distance, attacks: bool) -> Score {
    match (distance, attacks) {
        (Distance::Win(moves), true) => BEST + 1 - 2 * Score::from(moves),
        (Distance::Loss(moves), false) => 2 * Score::from(moves) - BEST,
        (_, true) => -BEST,
        (_, false) => BEST,
    }
}
