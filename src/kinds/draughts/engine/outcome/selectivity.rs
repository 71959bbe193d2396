//! How deeply each move is searched. This decides only how soon a proof is found, since no move is dropped.

use super::score::Score;

/// What a repetition costs the attacker, which has to make progress.
pub const REPETITION: Score = 50;

/// What is known of a move before it is searched.
pub struct Candidate {
    pub is_attack: bool,
    pub captures: bool,
    /// It must be answered by a capture.
    pub forces: bool,
    pub moves_a_man: bool,
    /// How many moves were tried before it, and are not proved to fail.
    pub rivals: i32,
}

/// A defender with so little choice is cheap to follow, so half of such moves take no depth.
#[inline(always)]
pub fn extends_defence(choices: usize, ply: usize) -> bool {
    choices <= 2 && ply % 4 < 2
}

/// How far ahead a defender must seem, for its moves to be searched less deeply.
#[inline(always)]
pub fn futility_margin(depth: i32) -> Score {
    70 + 8 * depth
}

/// Up to this depth, such a defender's moves wait for a deeper search.
pub const FUTILE_DEPTH: i32 = 4;

/// Late move reductions.
#[inline(always)]
pub fn reduction(candidate: Candidate, depth: i32) -> i32 {
    if depth <= 2 || candidate.captures {
        return 0;
    } else if candidate.forces {
        return 3;
    }
    let (base, by_depth, for_a_man) = if candidate.is_attack { (1, 1, 5) } else { (6, 2, 3) };
    let quarters = base
        + 13 * i32::from(candidate.rivals > 2)
        + by_depth * depth / 4
        + for_a_man * i32::from(candidate.moves_a_man);
    quarters / 4
}
