//! Finds some solution of a board that is too hard to solve optimally, and then shorter ones.
//!
//! The goal's cells are filled in stages, as people solve a cube, and each stage is a meet-in-the-middle
//! search. These terms are used throughout:
//!
//! - A *word* is a sequence of moves, represented by the permutation that it makes.
//! - A cell is *filled* when it holds a tile that the goal wants there.
//! - The *length* of a word is its number of moves. The length of a board is the number of moves that led to
//!   it from the start.
//! - A *pool* is a list of boards or of words, shortest first.
//! - The *ball* is the pool of the shortest words of all: a ball around the identity in the Cayley graph.
//!
//! [`attempt`] makes one pass through the stages, [`shortening`] and [`windows`] shorten the solution that it
//! finds, and [`improving`] repeats all three until the time is up.

mod attempt;
mod board_index;
mod commutators;
mod fallback;
mod improving;
mod instance;
mod join;
mod pool;
mod pool_builder;
mod schreier;
mod shortening;
mod stage;
mod subgroup_sketch;
#[cfg(test)]
mod tests;
mod windows;
mod words;

use improving::Improver;
use instance::Instance;

use super::Rotation;
use super::engine::ShortCuts;
use crate::model::Approximate;
use crate::runtime::Budget;
use crate::syntax::Text;

/// The engine's tables go back to the cache, which may drop them, if less than the memory limit divided by
/// this number is free.
const MIN_FREE_MEMORY_DIVISOR: usize = 8;

impl Approximate for Rotation {
    fn any_solution(&self, bound: usize, budget: Budget) -> Option<Vec<Text>> {
        let (moves, memory, cache) = (&self.layout.moves, budget.memory(), &budget.runtime.tables);
        let instances = Instance::all(self, budget).ok()?;
        let mut short_cuts = Vec::from_iter(
            instances.iter().map(|instance| ShortCuts::borrow(moves, &instance.target, cache)),
        );
        if memory.available() < memory.limit() / MIN_FREE_MEMORY_DIVISOR {
            short_cuts.iter_mut().filter_map(Option::take).for_each(|tables| tables.give_back(cache));
        }
        let best = Improver::new(moves, &instances, &short_cuts, bound, budget).run();
        short_cuts.into_iter().flatten().for_each(|tables| tables.give_back(cache));
        Some(best?.into_iter().map(|number| moves.names[usize::from(number)].clone()).collect())
    }
}
