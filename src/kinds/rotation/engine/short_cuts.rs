//! Lends the tables that an optimal search left in the cache to the staged solver, which uses them on boards
//! that are near the goal.

use std::sync::Arc;

use super::schedule::KnownTarget;
use super::search::{Interruption, IterationLimits};
use super::tables::Tables;
use crate::kinds::rotation::layout::moves::Moves;
use crate::kinds::rotation::target::Target;
use crate::runtime::{Budget, Stop, TableCache};
use crate::search::Label;

/// A cap on lengths, greater than any depth that a search can reach in a tree that branches.
const MAX_LENGTH: usize = 1000;

pub(crate) struct ShortCuts {
    key: Vec<u8>,
    tables: Tables,
}

impl ShortCuts {
    /// Takes this target's tables out of the cache, if they are there.
    pub(crate) fn borrow(moves: &Arc<Moves>, target: &Target, cache: &TableCache) -> Option<Self> {
        let key = KnownTarget { moves, target: target.clone() }.key();
        Some(Self { tables: cache.take(&key)?, key })
    }

    pub(crate) fn give_back(self, cache: &TableCache) {
        cache.put(self.key, self.tables.bytes(), self.tables);
    }

    /// The greatest solution length that is sure to be found with about `work` work.
    pub(crate) fn reach(&self, work: f64) -> usize {
        let ahead = self.tables.forward.automaton.length_with(work, MAX_LENGTH);
        self.tables.reach(MAX_LENGTH) + ahead.saturating_sub(1)
    }

    /// Returns the shortest solution of `board`, if it has fewer than `length` moves and no iteration of its
    /// search is estimated to take more than `work`.
    pub(crate) fn shorter_than(
        &self,
        length: usize,
        board: &[u8],
        work: f64,
        budget: Budget,
    ) -> Result<Option<Vec<Label>>, Stop> {
        let (tables, mut proved) = (&self.tables, 0);
        let is_easy = |&distance: &usize| distance < length && tables.iteration_size(board, distance) <= work;
        while let Some(distance) = tables.bound(board, proved).ok().filter(is_easy) {
            let limits = IterationLimits { threads: 1, work_limit: f64::INFINITY, budget };
            match tables.search(board, distance, limits, &mut 0) {
                Ok(None) => proved = distance + 1,
                Err(Interruption::Stopped(stop)) => return Err(stop),
                found => return Ok(found.ok().flatten()),
            }
        }
        Ok(None)
    }
}
