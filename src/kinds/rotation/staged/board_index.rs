//! Matches words with boards by intersecting bit sets of boards.
//!
//! A [`Join`](super::join::Join) needs each word to determine where the tiles of a label must lie. That fails
//! when a stage places only some of several like tiles, since one word then suits many arrangements of them.

use std::collections::BinaryHeap;

use super::pool::{Pair, Pool};
use crate::runtime::{Budget, Stop};
use crate::search::members;

/// How many of a pool's shortest boards are indexed.
const MAX_BOARDS: usize = 4096;

/// Finds the sets of boards that have a given label on a given cell.
pub(super) struct BoardIndex<'a> {
    boards: &'a Pool,
    /// The number of `u64` blocks in a set of boards.
    blocks: usize,
}

/// For one label and each cell, the set of boards that have the label on that cell.
pub(super) struct BoardsByCell {
    blocks: usize,
    bits: Vec<u64>,
}

impl BoardsByCell {
    #[inline]
    pub(super) fn at(&self, cell: u8) -> &[u64] {
        &self.bits[usize::from(cell) * self.blocks..][..self.blocks]
    }
}

/// Intersects `set` with `other` in place, and returns whether anything is left.
#[inline]
pub(crate) fn intersect(set: &mut [u64], other: &[u64]) -> bool {
    let mut any = 0;
    for (block, other) in set.iter_mut().zip(other) {
        *block &= other;
        any |= *block;
    }
    any != 0
}

impl<'a> BoardIndex<'a> {
    pub(super) fn new(boards: &'a Pool) -> Self {
        Self { boards, blocks: boards.len().min(MAX_BOARDS).div_ceil(64) }
    }

    pub(super) fn len(&self) -> usize {
        self.boards.len().min(MAX_BOARDS)
    }

    /// The set of all boards. Its last block may also have bits set for boards that do not exist.
    pub(super) fn everything(&self) -> Vec<u64> {
        vec![u64::MAX; self.blocks]
    }

    pub(crate) fn with_label(&self, label: u8) -> BoardsByCell {
        let mut bits = vec![0; self.blocks * self.boards.cells(0).len()];
        for board in 0..self.len() {
            for cell in memchr::memchr_iter(label, self.boards.cells(board)) {
                bits[cell * self.blocks + board / 64] |= 1 << (board % 64);
            }
        }
        BoardsByCell { blocks: self.blocks, bits }
    }

    /// Returns up to `wanted` of the shortest pairs of a board and a word that give each of `cells` its label
    /// in `goal`. `cells` must not be empty.
    pub(super) fn shortest(
        &self,
        words: &Pool,
        goal: &[u8],
        cells: &[u8],
        wanted: usize,
        budget: Budget,
    ) -> Result<Vec<Pair>, Stop> {
        let by_cell = |&cell: &u8| {
            budget.check().map(|()| (usize::from(cell), self.with_label(goal[usize::from(cell)])))
        };
        let by_cell: Vec<_> = cells.iter().map(by_cell).collect::<Result<_, _>>()?;
        let (mut pairs, mut set, lengths) =
            (BinaryHeap::<Pair>::new(), self.everything(), &self.boards.lengths[..self.len()]);
        for (second, &length) in words.lengths.iter().enumerate() {
            if second % 1024 == 0 {
                budget.check()?;
            }
            let limit =
                pairs.peek().filter(|_| pairs.len() == wanted).map_or(u32::MAX, |longest| longest.length);
            let short_enough = lengths.partition_point(|&own| own + length < limit);
            let (set, word) = (&mut set[..short_enough.div_ceil(64)], words.cells(second));
            set.fill(u64::MAX);
            if !by_cell.iter().all(|(cell, by_cell)| intersect(set, by_cell.at(word[*cell]))) {
                continue;
            }
            for first in members(set).take_while(|&first| first < short_enough) {
                pairs.push(Pair {
                    length: lengths[first] + length,
                    first: first as u32,
                    second: second as u32,
                });
                if pairs.len() > wanted {
                    pairs.pop();
                }
            }
        }
        Ok(pairs.into_vec())
    }
}
