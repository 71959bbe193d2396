//! Surveys a space of up to some billions of boards, by numbering them all and keeping a few bits for each.
//!
//! An *orbit* here is a set of boards that moves lead among. Each orbit that has a goal board gets a
//! [`CosetTable`], which numbers its boards, and an [`OrbitSearch`].

mod coset_table;
mod orbit_search;
mod renumberings;
mod size;

use coset_table::CosetTable;
use orbit_search::OrbitSearch;

use super::board_set::BoardSet;
use super::layers::{Boards, CostLayers, Numbering};
use super::space::Space;
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{members, size};

/// The most orbits that are surveyed. Each must be tested against every goal board that is in no earlier
/// orbit.
const MAX_ORBITS: usize = 256;
/// The limit on blocks times moves. Computing one such edge takes as long as making a move on many boards.
const MAX_EDGES: u64 = 1 << 25;

pub(super) struct Cosets<'a> {
    /// A search for each orbit.
    searches: Vec<OrbitSearch<'a>>,
    /// The cost of the current layer.
    cost: usize,
    /// Accounts for the memory of the goal boards' positions.
    meter: Meter<'a>,
}

impl<'a> Cosets<'a> {
    /// Fails with [`Stop::Memory`] if there are more than `limit` boards. Boards with a unique solution are
    /// tracked only if they are `wanted`.
    pub(super) fn new(space: &Space, wanted: Boards, limit: u64, budget: Budget<'a>) -> Result<Self, Stop> {
        let bits_per_board = if wanted == Boards::Unique { 5 } else { 3 };
        let mut room = limit.min(budget.memory().limit() as u64 / bits_per_board * 8).min(1 << 40);
        let mut goals =
            BoardSet::new(space.cell_count(), usize::try_from(room >> 8).unwrap_or(usize::MAX), budget);
        let (mut searches, mut meter) = (Vec::new(), Meter::new(budget));
        space.each_goal_board(&mut meter, |board| goals.insert(board).map(drop))?;
        meter.spend(goals.len() * 6 * size_of::<usize>())?;
        let max_blocks = (room / 8).min(MAX_EDGES) as usize / space.moves.len().max(1);
        let mut left = Vec::from_iter(0..goals.len());
        while let Some(root) = left.first().map(|&first| goals.get(first)) {
            if searches.len() == MAX_ORBITS || !size::may_be_within(room, space.moves, root, budget)? {
                return Err(Stop::Memory);
            }
            let (table, mut located) = (CosetTable::new(space, root, max_blocks, budget)?, Vec::new());
            room = room
                .checked_sub(table.block_count() as u64 * table.block_size() as u64)
                .ok_or(Stop::Memory)?;
            left.retain(|&goal| table.locate(goals.get(goal)).map(|place| located.push(place)).is_none());
            searches.push(OrbitSearch::new(table, located, wanted, budget)?);
        }
        Ok(Self { searches, cost: 0, meter })
    }

    /// Each block of each orbit that reaches the current layer, with the bit set of its boards in that layer.
    fn blocks(&self, boards: Boards) -> impl Iterator<Item = (&CosetTable<'a>, usize, &[u64])> {
        self.searches.iter().filter(|search| search.cost == self.cost).flat_map(move |search| {
            (0..search.table.block_count())
                .map(move |block| (&search.table, block, search.set(block, boards)))
        })
    }
}

impl CostLayers for Cosets<'_> {
    fn seek(&mut self, cost: usize) -> Result<bool, Stop> {
        self.cost = cost;
        self.searches.iter_mut().try_for_each(|search| search.seek(cost))?;
        Ok(self.searches.iter().any(|search| search.cost == cost))
    }

    fn count(&self, boards: Boards) -> Result<u64, Stop> {
        Ok(self.blocks(boards).map(|(.., set)| size(set) as u64).sum())
    }

    fn numbering(&self, boards: Boards) -> Result<Numbering<'_>, Stop> {
        let (mut meter, mut length, mut blocks) = (Meter::new(self.meter.budget), 0, Vec::new());
        for (table, block, set) in self.blocks(boards).filter(|(.., set)| size(set) > 0) {
            let entry = (length, table, block, set);
            meter.spend(2 * size_of_val(&entry))?;
            blocks.push(entry);
            length += size(set) as u64;
        }
        let board = move |number: u64| {
            let _memory_for_the_blocks = &meter;
            let (start, table, block, set) =
                blocks[blocks.partition_point(|&(start, ..)| start <= number) - 1];
            let mut numbers = members(set);
            Some(table.board(block, numbers.nth((number - start) as usize)?))
        };
        Ok(Numbering { length, board: Box::new(board) })
    }
}
