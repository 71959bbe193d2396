//! The rules of each game of draughts: its board, its legal moves, and how they are written.

mod bitboard;
mod board;
mod game;
mod last_move;
mod material;
mod movegen;
mod notation;
mod objection;
pub mod perft;
#[cfg(test)]
pub(super) mod plain_moves;
mod position;
mod priority;
mod squares;
#[cfg(test)]
mod testing;
mod written_move;

pub(crate) use bitboard::Geometry;
pub(super) use bitboard::bits;
pub use board::{Board, Piece, Square};
pub use game::Game;
pub(super) use game::Rules;
pub(super) use material::Target;
pub(super) use notation::NamedMoves;
pub(super) use position::{Move, Position};
pub(super) use priority::Capture;
#[cfg(test)]
pub(super) use testing::children;
#[cfg(test)]
pub(crate) use testing::random_position;
