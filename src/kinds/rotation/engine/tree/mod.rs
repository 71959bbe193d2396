//! The tree of move sequences, which is walked both to search and to build tables. It knows nothing of the
//! goal.

mod automaton;
mod batch;
mod shuffles;
mod sweep;

pub(crate) use automaton::MoveAutomaton;
pub(crate) use batch::BoardBatch;
use shuffles::Shuffles;
pub(crate) use sweep::Sweep;

use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    /// Moves are undone, so a sequence is read from its end.
    Backward,
}

pub(super) struct Tree {
    shuffles: Shuffles,
    pub automaton: MoveAutomaton,
}

impl Tree {
    /// `effort` limits the size of the automaton; see [`MoveAutomaton::new`].
    pub(super) fn new(moves: &Moves, direction: Direction, effort: usize) -> Self {
        let source =
            |sends: &Cells| if direction == Direction::Forward { inverse(sends) } else { sends.clone() };
        Self {
            shuffles: Shuffles::new(moves.cell_count, moves.sends.iter().map(source)),
            automaton: MoveAutomaton::new(moves, direction, effort),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.shuffles.bytes() + self.automaton.bytes()
    }
}
