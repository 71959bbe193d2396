//! Positions for tests.

use fastrand::Rng;

use super::bitboard::bits;
use super::game::Game;
use super::position::Position;

/// A random position with from 2 to `max_pieces` pieces, in which each side has at least one.
pub(crate) fn random_position(game: Game, max_pieces: usize, rng: &mut Rng) -> Position {
    let (geometry, pieces) = (game.geometry(), rng.usize(2..=max_pieces).max(rng.usize(2..=max_pieces)));
    let mut squares: Vec<u64> = bits(geometry.squares).collect();
    rng.shuffle(&mut squares);
    let (own, enemy) = squares[..pieces].split_at(rng.usize(1..pieces));
    let (own, enemy, white_to_move): (u64, u64, _) = (own.iter().sum(), enemy.iter().sum(), rng.bool());
    let crowned = own & geometry.crowning_row(white_to_move) | enemy & geometry.crowning_row(!white_to_move);
    Position { own, enemy, kings: crowned | rng.u64(..) & (own | enemy), white_to_move }
}

pub(crate) fn children(game: Game, position: &Position) -> Vec<Position> {
    game.rules().legal_moves(position).into_iter().map(|played| position.after(played)).collect()
}
