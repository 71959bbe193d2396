//! Finds some solution of a board that is too hard to solve optimally, and then better ones. See
//! docs/architecture.md.

mod aim;
mod attempt;
mod beam;
mod commutators;
mod improving;
mod meeting;
mod mixer;
mod pool;
mod reserve;
mod schreier;
mod shortening;
mod span;
mod stage;
#[cfg(test)]
mod tests;
mod windows;
mod words;

use aim::Aim;
use improving::Improver;

use super::Rotation;
use super::engine::ShortCuts;
use crate::model::Approximate;
use crate::runtime::Budget;
use crate::syntax::Text;

/// The engine's tables are given up unless they leave one part in so many of the memory.
const LEAST_ROOM: usize = 8;

impl Approximate for Rotation {
    fn any_solution(&self, bound: usize, budget: Budget) -> Option<Vec<Text>> {
        let (moves, memory, cache) = (&self.layout.moves, budget.memory(), &budget.runtime.tables);
        let aims = Aim::all(self, budget).ok()?;
        let mut short_cuts =
            Vec::from_iter(aims.iter().map(|aim| ShortCuts::borrow(moves, &aim.target, cache)));
        if memory.available() < memory.limit() / LEAST_ROOM {
            short_cuts.iter_mut().filter_map(Option::take).for_each(|tables| tables.give_back(cache));
        }
        let best = Improver::new(moves, &aims, &short_cuts, bound, budget).run();
        short_cuts.into_iter().flatten().for_each(|tables| tables.give_back(cache));
        Some(best?.into_iter().map(|number| moves.names[usize::from(number)].clone()).collect())
    }
}
