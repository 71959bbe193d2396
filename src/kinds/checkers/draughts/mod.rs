//! Draughts: the games, their moves and notation, and the proof of a win.

mod analysis;
mod bitboard;
mod game;
mod movegen;
mod no_cook;
mod notation;
#[cfg(any(test, feature = "bench"))]
pub mod perft;
mod position;
mod prover;
mod squares;
pub mod tables;
#[cfg(test)]
mod tests;
mod transposition;
mod win;

pub use game::Game;
pub use no_cook::NO_COOK;
pub use win::Win;
