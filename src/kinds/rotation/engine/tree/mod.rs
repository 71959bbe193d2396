//! The tree of move sequences, in which searches and tables alike spend their time. It knows no goal.

mod automaton;
mod batch;
mod shuffles;
mod sweep;

pub use automaton::MoveAutomaton;
pub use batch::Batch;
use shuffles::Shuffles;
pub use sweep::Sweep;

use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    /// Moves are taken back, so a sequence is read from its end.
    Backward,
}

pub struct Tree {
    shuffles: Shuffles,
    pub automaton: MoveAutomaton,
}

impl Tree {
    /// See [`MoveAutomaton::new`] for `effort`.
    pub fn new(moves: &Moves, direction: Direction, effort: usize) -> Self {
        let source =
            |sends: &Cells| if direction == Direction::Forward { inverse(sends) } else { sends.clone() };
        Self {
            shuffles: Shuffles::new(moves.cell_count, moves.sends.iter().map(source)),
            automaton: MoveAutomaton::new(moves, direction, effort),
        }
    }

    pub fn bytes(&self) -> usize {
        self.shuffles.bytes() + self.automaton.bytes()
    }
}
