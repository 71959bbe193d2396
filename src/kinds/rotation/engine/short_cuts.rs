//! Lends the tables that a search has left behind, to solve boards that are within their easy reach.

use std::sync::Arc;

use super::schedule::KnownTarget;
use super::search::{Interruption, IterationLimits};
use super::tables::Tables;
use crate::kinds::rotation::layout::moves::Moves;
use crate::kinds::rotation::target::Target;
use crate::runtime::{Budget, Stop, TableCache};
use crate::search::Label;

/// More moves than a search can look ahead, where it branches at all.
const MAX_LENGTH: usize = 1000;

pub struct ShortCuts {
    key: Vec<u8>,
    tables: Tables,
}

impl ShortCuts {
    /// `None` if the table cache has none for this target.
    pub fn borrow(moves: &Arc<Moves>, target: &Target, cache: &TableCache) -> Option<Self> {
        let key = KnownTarget { moves, target: target.clone() }.key();
        Some(Self { tables: cache.take(&key)?, key })
    }

    pub fn give_back(self, cache: &TableCache) {
        cache.put(self.key, self.tables.bytes(), self.tables);
    }

    /// The length of the solutions that so much `work` is sure to find.
    pub fn reach(&self, work: f64) -> usize {
        let ahead = self.tables.forward.automaton.length_with(work, MAX_LENGTH);
        self.tables.reach(MAX_LENGTH) + ahead.saturating_sub(1)
    }

    /// The shortest solution, if it has fewer moves than `length` and no iteration takes more than `work`.
    pub fn shorter_than(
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
