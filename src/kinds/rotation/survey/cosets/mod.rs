//! For spaces of up to some billions of boards: numbers them all, and keeps a few bits for each.

mod atlas;
mod size;
mod sweep;
mod twists;

use atlas::Atlas;
use sweep::Sweep;

use super::board_set::BoardSet;
use super::layers::{Boards, Layers, Numbering};
use super::space::Space;
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{members, size};

/// Each is tried on every goal board that is left.
const MAX_ORBITS: usize = 256;
/// Blocks times moves. Each takes as long to work out as a move of many boards.
const MAX_EDGES: u64 = 1 << 25;

pub struct Cosets<'a> {
    /// One for each orbit: a set of boards that moves lead among.
    sweeps: Vec<Sweep<'a>>,
    cost: usize,
    /// It holds the memory for where the goal boards are.
    meter: Meter<'a>,
}

impl<'a> Cosets<'a> {
    /// Past `limit` boards it is out of memory. It knows the unique ones only if they are `wanted`.
    pub fn new(space: &Space, wanted: Boards, limit: u64, budget: Budget<'a>) -> Result<Self, Stop> {
        let bits_per_board = if wanted == Boards::Unique { 5 } else { 3 };
        let mut room = limit.min(budget.memory().limit() as u64 / bits_per_board * 8).min(1 << 40);
        let mut goals =
            BoardSet::new(space.cell_count(), usize::try_from(room >> 8).unwrap_or(usize::MAX), budget);
        let (mut sweeps, mut meter) = (Vec::new(), Meter::new(budget));
        space.each_goal_board(&mut meter, |board| goals.insert(board).map(drop))?;
        meter.spend(goals.len() * 6 * size_of::<usize>())?;
        let max_blocks = (room / 8).min(MAX_EDGES) as usize / space.moves.len().max(1);
        let mut left = Vec::from_iter(0..goals.len());
        while let Some(root) = left.first().map(|&first| goals.get(first)) {
            if sweeps.len() == MAX_ORBITS || !size::may_be_within(room, space.moves, root, budget)? {
                return Err(Stop::Memory);
            }
            let (atlas, mut located) = (Atlas::new(space, root, max_blocks, budget)?, Vec::new());
            room = room
                .checked_sub(atlas.block_count() as u64 * atlas.block_size() as u64)
                .ok_or(Stop::Memory)?;
            left.retain(|&goal| atlas.locate(goals.get(goal)).map(|place| located.push(place)).is_none());
            sweeps.push(Sweep::new(atlas, located, wanted, budget)?);
        }
        Ok(Self { sweeps, cost: 0, meter })
    }

    /// Each block that has reached the layer, with its part of it.
    fn blocks(&self, boards: Boards) -> impl Iterator<Item = (&Atlas<'a>, usize, &[u64])> {
        self.sweeps.iter().filter(|sweep| sweep.cost == self.cost).flat_map(move |sweep| {
            (0..sweep.atlas.block_count()).map(move |block| (&sweep.atlas, block, sweep.set(block, boards)))
        })
    }
}

impl Layers for Cosets<'_> {
    fn seek(&mut self, cost: usize) -> Result<bool, Stop> {
        self.cost = cost;
        self.sweeps.iter_mut().try_for_each(|sweep| sweep.seek(cost))?;
        Ok(self.sweeps.iter().any(|sweep| sweep.cost == cost))
    }

    fn count(&self, boards: Boards) -> Result<u64, Stop> {
        Ok(self.blocks(boards).map(|(.., set)| size(set) as u64).sum())
    }

    fn numbering(&self, boards: Boards) -> Result<Numbering<'_>, Stop> {
        let (mut meter, mut length, mut blocks) = (Meter::new(self.meter.budget), 0, Vec::new());
        for (atlas, block, set) in self.blocks(boards).filter(|(.., set)| size(set) > 0) {
            let entry = (length, atlas, block, set);
            meter.spend(2 * size_of_val(&entry))?;
            blocks.push(entry);
            length += size(set) as u64;
        }
        let board = move |number: u64| {
            let _memory_for_the_blocks = &meter;
            let (start, atlas, block, set) =
                blocks[blocks.partition_point(|&(start, ..)| start <= number) - 1];
            let mut numbers = members(set);
            Some(atlas.board(block, numbers.nth((number - start) as usize)?))
        };
        Ok(Numbering { length, board: Box::new(board) })
    }
}
