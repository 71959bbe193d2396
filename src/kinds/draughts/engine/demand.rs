//! Decides when to build tables, as in the ski-rental problem: once search has cost about as much as they would.
//! So neither takes much more than half of the time, whichever would have been the better choice.

use std::sync::Arc;

use foldhash::HashMap;

use crate::kinds::draughts::tables::{Build, BuildError, Slice, Tablebase};
use crate::runtime::{Budget, Stop};

/// Building so many entries takes as long as searching one node: with short kings, and with flying ones.
const ENTRIES_PER_NODE: [u64; 2] = [6, 2];
/// Until so many nodes could have been spared, nothing is built, so that a short combination writes no file.
const FIRST_NODES: u64 = 300_000;
/// So many of the tables that were missed most often are weighed.
const CANDIDATES: usize = 16;
/// A search that misses tables less often than this would hardly gain by them.
const NODES_PER_TELLING_MISS: u64 = 1_000;

pub struct Demand {
    pub tablebase: Arc<Tablebase>,
    /// Those that may be built on demand, once they are wanted.
    slices: Vec<Slice>,
    misses: HashMap<Slice, u64>,
    /// In nodes.
    earned: u64,
    spent: u64,
    /// A build has failed for a reason that will not go away.
    has_failed: bool,
}

impl Demand {
    pub fn new(tablebase: Arc<Tablebase>) -> Self {
        Self {
            tablebase,
            slices: Vec::new(),
            misses: HashMap::default(),
            earned: 0,
            spent: 0,
            has_failed: false,
        }
    }

    /// Takes a search's `misses`, and tells how many were of tables that may be built on demand.
    pub fn note(&mut self, misses: &mut HashMap<Slice, u64>) -> u64 {
        let mut on_demand = 0;
        for (slice, count) in misses.drain() {
            *self.misses.entry(slice).or_default() += count;
            on_demand += if self.is_on_demand(slice) { count } else { 0 };
        }
        on_demand
    }

    /// Counts nodes that tables might have spared.
    pub fn earn(&mut self, nodes: u64) {
        self.earned += nodes;
    }

    fn is_on_demand(&self, slice: Slice) -> bool {
        slice.pieces() <= self.tablebase.game.pieces_on_demand()
    }

    /// The most pieces of the tables that are still missing, if a search of so many `nodes` has missed them often.
    pub fn most_missed_pieces(&self, nodes: u64) -> Option<u8> {
        let missing = || self.misses.iter().filter(|&(&slice, _)| !self.tablebase.has(slice));
        let is_often = missing().map(|(_, count)| count).sum::<u64>() * NODES_PER_TELLING_MISS >= nodes;
        missing().map(|(slice, _)| slice.pieces()).max().filter(|_| is_often)
    }

    /// Builds what has been paid for: the table of the `asked` position, or else those that were missed most often for
    /// their cost.
    pub fn build(&mut self, asked: Option<Slice>, budget: Budget) -> Result<(), Stop> {
        while !self.has_failed
            && self.earned >= FIRST_NODES
            && let Some((needed, cost)) = self.best_affordable(asked)
        {
            self.spent += cost;
            let build = Build { tablebase: &self.tablebase, budget, must_save: false, built: &|_| {} };
            match build.run(&needed) {
                Ok(()) => {}
                Err(BuildError::Stop(stop @ (Stop::Time | Stop::Cancelled))) => return Err(stop),
                // Search may still do without.
                Err(_) => self.has_failed = true,
            }
        }
        Ok(())
    }

    /// The slices to build, and what those that are missing cost, in nodes.
    fn best_affordable(&mut self, asked: Option<Slice>) -> Option<(Vec<Slice>, u64)> {
        let (tablebase, game) = (&self.tablebase, self.tablebase.game);
        let is_wanted = |slice: Slice| self.is_on_demand(slice) && !tablebase.has(slice);
        let mut missed: Vec<(u64, Slice)> = self
            .misses
            .iter()
            .filter(|&(&slice, _)| is_wanted(slice))
            .map(|(&slice, &count)| (count, slice))
            .collect();
        missed.sort_unstable_by(|a, b| b.cmp(a));
        missed.truncate(CANDIDATES);
        missed.extend(asked.filter(|&slice| is_wanted(slice)).map(|slice| (u64::MAX, slice)));
        if self.slices.is_empty() && !missed.is_empty() {
            self.slices = Slice::all(game.rules(), game.pieces_on_demand());
        }
        let offers = missed.into_iter().map(|(count, slice)| {
            let needed: Vec<Slice> =
                self.slices.iter().copied().filter(|&later| slice.leads_to(later, game.rules())).collect();
            let missing = needed.iter().filter(|&&slice| !tablebase.has(slice));
            let entries: u64 = missing.map(|&slice| tablebase.index.entries(slice) as u64).sum();
            let cost = entries.div_ceil(ENTRIES_PER_NODE[usize::from(game.rules().kings_fly)]);
            (count as f64 / cost as f64, needed, cost)
        });
        let affordable = offers.filter(|&(_, _, cost)| cost > 0 && self.spent + cost <= self.earned);
        affordable.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, needed, cost)| (needed, cost))
    }
}
