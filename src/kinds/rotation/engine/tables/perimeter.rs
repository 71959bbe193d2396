//! The perimeter: every state within some radius of the goal, each with its exact distance.

use smallvec::SmallVec;

use super::packing::{Packing, State};
use super::to_goal::ToGoal;
use crate::kinds::rotation::target::{ANY, Target};
use crate::search::Label;

pub(crate) type MoveNumbers = SmallVec<[u8; 16]>;

/// What a search asks of the perimeter, however it is stored.
pub(crate) trait Perimeter {
    /// The board's distance and first move, or `None` if it is outside the perimeter.
    fn get(&self, board: &[u8]) -> Option<ToGoal>;

    /// Appends to `path` the dictionary-first shortest solution of a board that is in the perimeter.
    fn walk(&self, board: &[u8], path: &mut Vec<Label>);

    /// The moves that take `board` to a board of the perimeter that is exactly `distance` from the goal.
    fn moves_to(&self, board: &[u8], distance: usize) -> MoveNumbers;
}

/// With no table, only the goal itself can be recognised.
impl Perimeter for Target {
    fn get(&self, board: &[u8]) -> Option<ToGoal> {
        let is_right = |(&class, &wanted): (&u8, &u8)| wanted == class || wanted == ANY;
        board.iter().zip(&self.wanted).all(is_right).then_some(ToGoal::GOAL)
    }

    fn walk(&self, _: &[u8], _: &mut Vec<Label>) {}

    fn moves_to(&self, _: &[u8], _: usize) -> MoveNumbers {
        unreachable!("no move is made within a radius of 0")
    }
}

/// A table of states of `N` words, with the packing that converts boards to states and makes moves on them.
pub(crate) struct Packed<T, const N: usize> {
    pub packing: Packing<N>,
    pub table: T,
}

pub(crate) trait StateTable<const N: usize> {
    fn get(&self, state: &State<N>) -> Option<ToGoal>;
}

impl<T: StateTable<N>, const N: usize> Perimeter for Packed<T, N> {
    fn get(&self, board: &[u8]) -> Option<ToGoal> {
        self.table.get(&self.packing.pack(board))
    }

    fn walk(&self, board: &[u8], path: &mut Vec<Label>) {
        let mut state = self.packing.pack(board);
        while let Some(to_goal) = self.table.get(&state).filter(|to_goal| to_goal.distance() > 0) {
            path.push(to_goal.first_move().into());
            state = self.packing.forward.apply(to_goal.first_move().into(), &state);
        }
    }

    fn moves_to(&self, board: &[u8], distance: usize) -> MoveNumbers {
        let state = self.packing.pack(board);
        let arrives = |&number: &u8| {
            let to_goal = self.table.get(&self.packing.forward.apply(number.into(), &state));
            to_goal.is_some_and(|to_goal| to_goal.distance() == distance)
        };
        (0..self.packing.move_count as u8).filter(arrives).collect()
    }
}
