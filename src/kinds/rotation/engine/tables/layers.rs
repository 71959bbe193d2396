//! The hashed layers, behind an interface that hides how many words a state takes.

use super::hashed::{Extent, FrontierChunk, HashedLayers};
use super::packing::{Packing, words_needed};
use super::perimeter::{Packed, Perimeter};
use super::to_goal::ToGoal;
use crate::kinds::rotation::engine::tree::MoveAutomaton;
use crate::kinds::rotation::layout::moves::Moves;
use crate::kinds::rotation::target::Target;
use crate::runtime::{Budget, Stop};

pub(crate) trait Layers: Perimeter + Send + Sync {
    fn extent(&self) -> Extent;

    fn bytes(&self) -> usize;

    /// Adds the next layer outward.
    fn grow(&mut self, backward: &MoveAutomaton, budget: Budget) -> Result<(), Stop>;

    /// The outermost layer, in chunks of at most `length` states.
    fn frontier(&self, length: usize) -> Vec<FrontierChunk>;

    /// Removes boards from the front of `chunk` and passes them to `take`, until `take` returns `false`.
    fn take_from(&self, chunk: &mut FrontierChunk, take: &mut dyn FnMut(&[u8], ToGoal) -> bool);
}

/// How many words a state is stored in. The table's code is compiled once for each width, so there are only a
/// few.
pub(crate) fn words(target: &Target) -> usize {
    [1, 2, 4, 12].into_iter().find(|&words| words >= words_needed(target)).unwrap_or(32)
}

/// Creates layers that hold only the goal states, at radius 0.
pub(crate) fn new(moves: &Moves, target: &Target, budget: Budget) -> Result<Box<dyn Layers>, Stop> {
    match words(target) {
        1 => of_words::<1>(moves, target, budget),
        2 => of_words::<2>(moves, target, budget),
        4 => of_words::<4>(moves, target, budget),
        12 => of_words::<12>(moves, target, budget),
        _ => of_words::<32>(moves, target, budget),
    }
}

fn of_words<const N: usize>(moves: &Moves, target: &Target, budget: Budget) -> Result<Box<dyn Layers>, Stop> {
    let packing = Packing::<N>::new(moves, target, budget.memory())?;
    let goals = target.goal_boards(moves).map(|board| packing.pack(&board));
    Ok(Box::new(Packed { table: HashedLayers::new(goals, moves.len(), budget)?, packing }))
}

impl<const N: usize> Layers for Packed<HashedLayers<N>, N> {
    fn extent(&self) -> Extent {
        self.table.extent
    }

    fn bytes(&self) -> usize {
        self.table.bytes() + self.packing.bytes()
    }

    fn grow(&mut self, backward: &MoveAutomaton, budget: Budget) -> Result<(), Stop> {
        self.table.grow(&self.packing, backward, budget)
    }

    fn frontier(&self, length: usize) -> Vec<FrontierChunk> {
        self.table.frontier(length)
    }

    fn take_from(&self, chunk: &mut FrontierChunk, take: &mut dyn FnMut(&[u8], ToGoal) -> bool) {
        let board = &mut [0; 256][..self.packing.cell_count];
        for (state, to_goal) in self.table.states(chunk) {
            chunk.entries.start += 1;
            self.packing.unpack(&state, board);
            if !take(board, to_goal) {
                return;
            }
        }
    }
}
