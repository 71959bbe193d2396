//! Draughts: the games, their moves and notation, and the proofs of wins and studies.

mod claims;
mod composition;
mod engine;
mod goal;
#[cfg(test)]
mod plain;
mod refutation;
mod rules;
mod solver;
pub mod tables;
#[cfg(test)]
mod tests;

pub(crate) use claims::{LAST_MOVE, NO_COOK, NO_DUAL, NO_IDLE};
pub use composition::Composition;
pub use goal::{Goal, MAX_GAIN};
pub use rules::{Board, Game, Piece, Square, perft};
