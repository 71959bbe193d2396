//! The rules of each game of draughts: its board, its legal moves, and how they are written.

mod bitboard;
mod board;
mod game;
mod movegen;
mod notation;
mod objection;
pub mod perft;
#[cfg(test)]
pub mod plain_moves;
mod position;
mod priority;
mod squares;
#[cfg(test)]
mod testing;
mod written_move;

pub use bitboard::{Geometry, bits};
pub use board::{Board, Piece, Square};
pub use game::{Game, Rules};
pub use notation::NamedMoves;
pub use position::{Move, Position};
#[cfg(test)]
pub use testing::{children, random_position};
