//! Solvers for single tiles with one gap, such as the 15-puzzle. A solution is the squares to which the gap goes.

mod automaton;
mod beam;
mod board;
mod ida;
mod parity;
mod partition;
mod pattern_database;
mod stages;
mod tables;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use beam::any_solution;
pub(super) use board::Board;
pub(super) use ida::TileSolver;
pub(super) use parity::completed;
