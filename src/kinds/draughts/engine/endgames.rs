//! One search's probes of the endgame tables, with counts of the probes that found no table.

use std::sync::Arc;

use foldhash::HashMap;

use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::{Avoidance, Distance, Miss, Reader, Slice, Tablebase};
use crate::runtime::Budget;

pub(super) struct Endgames<'a> {
    reader: Reader<'a>,
    budget: Budget<'a>,
    /// The number of pieces in the largest tables that are probed.
    max_pieces: u32,
    avoidance: Option<Arc<Avoidance>>,
    /// For each missing table, how often it has been probed since the engine last collected these counts.
    pub misses: HashMap<Slice, u64>,
}

impl<'a> Endgames<'a> {
    pub(super) fn new(
        tablebase: Arc<Tablebase>,
        max_pieces: u32,
        avoidance: Option<Arc<Avoidance>>,
        budget: Budget<'a>,
    ) -> Self {
        let reader = Reader::new(tablebase, budget.memory());
        Self { reader, budget, max_pieces, avoidance, misses: HashMap::default() }
    }

    /// Returns separate access to the same tables, for another search or thread.
    pub(crate) fn fork(&self) -> Self {
        Self::new(self.reader.tablebase.clone(), self.max_pieces, self.avoidance.clone(), self.budget)
    }

    pub(crate) fn release_tables(&mut self) {
        self.reader.release_tables();
    }

    /// Whether `position` is the avoided one, so that reaching it counts as a draw.
    #[inline(always)]
    pub(crate) fn is_avoided(&self, position: &Position) -> bool {
        self.avoidance.as_ref().is_some_and(|avoidance| avoidance.position == *position)
    }

    /// The exact value of `position`, if a table has it or it is the avoided position.
    #[inline(always)]
    pub(super) fn distance(&mut self, position: &Position) -> Option<Distance> {
        if self.is_avoided(position) {
            Some(Distance::Draw)
        } else if (position.own | position.enemy).count_ones() <= self.max_pieces {
            self.probe(position)
        } else {
            None
        }
    }

    /// Probes as [`Self::distance`] does, but returns `None` rather than decode a block of one of the largest tables,
    /// which takes as long as a small search.
    #[inline(always)]
    pub(crate) fn distance_if_cheap(&mut self, position: &Position) -> Option<Distance> {
        let is_largest = (position.own | position.enemy).count_ones() == self.max_pieces;
        if is_largest && position.own != 0 && self.reader.needs_decoding(position) {
            None
        } else {
            self.distance(position)
        }
    }

    fn probe(&mut self, position: &Position) -> Option<Distance> {
        match (self.reader.value(position), &self.avoidance) {
            (Ok(value), None) => Some(Distance::of(value)),
            (Ok(value), Some(avoidance)) => {
                avoidance.value(position, value, &mut self.reader, self.budget).map(Distance::of)
            }
            (Err(Miss::Table(slice)), _) => {
                *self.misses.entry(slice).or_default() += 1;
                None
            }
            (Err(Miss::Memory), _) => None,
        }
    }
}
