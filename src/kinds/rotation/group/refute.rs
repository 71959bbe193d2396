//! Proofs that need no search, with which the plain searches are spared a hopeless board.

use super::pieces::Pieces;
use super::pinned::PinnedTiles;
use super::stabiliser_chain::{Reach, StabiliserChain};
use crate::kinds::rotation::refutation::Proof;
use crate::kinds::rotation::{Rotation, target};
use crate::runtime::{Budget, Stop};

/// A proof that a puzzle has no solution, from its tiles and its group alone.
pub fn refute(rotation: &Rotation, budget: Budget) -> Result<Option<Proof>, Stop> {
    let (moves, mut proof) = (&rotation.layout.moves, Proof::LacksTiles);
    let pieces = &Pieces::of(moves);
    for (target, board) in target::reduce(rotation) {
        budget.check()?;
        let pinned = PinnedTiles::new(moves, &target);
        proof = if pinned.round_up(moves, &board, 0).is_none() {
            Proof::WrongParity
        } else if pinned.can_refute(pieces)
            && StabiliserChain::new(moves, &target, pieces, budget)?.reach(&board) == Reach::Never
        {
            Proof::OutsideGroup
        } else {
            return Ok(None);
        };
    }
    Ok(Some(proof))
}
