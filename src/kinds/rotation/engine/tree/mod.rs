//! The tree of move sequences, which is walked both to search and to build tables. It knows nothing of the
//! goal.

mod automaton;
mod batch;
mod shuffles;
mod sweep;

pub use automaton::MoveAutomaton;
pub use batch::BoardBatch;
use shuffles::Shuffles;
pub use sweep::Sweep;

use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    /// Moves are undone, so a sequence is read from its end.
    Backward,
}

pub struct Tree {
    shuffles: Shuffles,
    pub automaton: MoveAutomaton,
}

impl Tree {
    /// `effort` limits the size of the automaton; see [`MoveAutomaton::new`].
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
