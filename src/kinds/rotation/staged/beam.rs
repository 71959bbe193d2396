//! Matches words with boards where tiles repeat, so that a word suits many different boards. It does so by bit sets
//! over the shortest boards of a pool.

use std::collections::BinaryHeap;

use super::pool::{Pair, Pool};
use crate::runtime::{Budget, Stop};
use crate::search::members;

const MAX_BOARDS: usize = 4096;

pub struct Beam<'a> {
    boards: &'a Pool,
    /// Of a set.
    blocks: usize,
}

/// For each cell, the set of boards that have some label there.
pub struct Holders {
    blocks: usize,
    bits: Vec<u64>,
}

impl Holders {
    #[inline]
    pub fn at(&self, cell: u8) -> &[u64] {
        &self.bits[usize::from(cell) * self.blocks..][..self.blocks]
    }
}

/// Keeps in a set only what is in the `other` too, and says whether that is anything.
#[inline]
pub fn intersect(set: &mut [u64], other: &[u64]) -> bool {
    let mut any = 0;
    for (block, other) in set.iter_mut().zip(other) {
        *block &= other;
        any |= *block;
    }
    any != 0
}

impl<'a> Beam<'a> {
    pub fn new(boards: &'a Pool) -> Self {
        Self { boards, blocks: boards.len().min(MAX_BOARDS).div_ceil(64) }
    }

    pub fn len(&self) -> usize {
        self.boards.len().min(MAX_BOARDS)
    }

    /// A set with every board in it, and perhaps some that do not exist.
    pub fn everything(&self) -> Vec<u64> {
        vec![u64::MAX; self.blocks]
    }

    pub fn holders(&self, label: u8) -> Holders {
        let mut bits = vec![0; self.blocks * self.boards.cells(0).len()];
        for board in 0..self.len() {
            for cell in memchr::memchr_iter(label, self.boards.cells(board)) {
                bits[cell * self.blocks + board / 64] |= 1 << (board % 64);
            }
        }
        Holders { blocks: self.blocks, bits }
    }

    /// So many of the shortest pairs that give some `cells`, at least one, their labels of `goal`.
    pub fn shortest(
        &self,
        words: &Pool,
        goal: &[u8],
        cells: &[u8],
        wanted: usize,
        budget: Budget,
    ) -> Result<Vec<Pair>, Stop> {
        let holders =
            |&cell: &u8| budget.check().map(|()| (usize::from(cell), self.holders(goal[usize::from(cell)])));
        let holders: Vec<_> = cells.iter().map(holders).collect::<Result<_, _>>()?;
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
            if !holders.iter().all(|(cell, holders)| intersect(set, holders.at(word[*cell]))) {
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
