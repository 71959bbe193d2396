//! Draughts: the games, their moves and notation, and the proofs of wins and studies.

#[cfg(test)]
mod agreement;
mod alternatives;
mod analysis;
mod analyst;
mod attempts;
mod bitboard;
mod claims;
mod composition;
mod cooks;
mod engine;
mod game;
mod goal;
mod lines;
mod movegen;
mod notation;
mod objection;
#[cfg(any(test, feature = "bench"))]
pub mod perft;
#[cfg(test)]
mod plain;
#[cfg(test)]
mod plain_moves;
mod position;
mod priority;
mod quickest;
mod squares;
mod study;
pub mod tables;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod tree;
mod tries;
mod turns;
mod written_move;

pub use claims::{NO_COOK, NO_DUAL};
pub use composition::Composition;
pub use game::Game;
pub use goal::Goal;
