//! Meets in the middle: finds the shortest pairs from two pools that together fill some cells rightly.

use std::ops::Range;

use oorandom::Rand64;

use super::pool::{Pair, Pool};
use crate::runtime::{Budget, Stop};

/// A key keeps this many low bits for its place in a pool.
const INDEX_BITS: u32 = 24;
pub const MAX_POOL: usize = 1 << INDEX_BITS;

/// One for each cell, and one for each label. They are the same on every call.
pub fn random_numbers() -> [[u64; 256]; 2] {
    let mut dice = Rand64::new(0);
    std::array::from_fn(|_| std::array::from_fn(|_| dice.rand_u64()))
}

/// Hashes where some labels lie: the sum, over their tiles, of the cell's random number times the label's.
pub struct Keys {
    of_cell: [u64; 256],
    /// By the cell that a tile is meant for; 0 if that does not count.
    of_tile: [u64; 256],
    /// The cells that count.
    cells: Vec<u8>,
}

impl Keys {
    /// For these `cells`, with the labels that they have in `goal`.
    pub fn new(goal: &[u8], cells: &[u8]) -> Self {
        let [of_cell, of_label] = random_numbers();
        let mut of_tile = [0; 256];
        cells
            .iter()
            .for_each(|&cell| of_tile[usize::from(cell)] = of_label[usize::from(goal[usize::from(cell)])]);
        Self { of_cell, of_tile, cells: cells.into() }
    }

    /// Every pair meets on these.
    pub fn nothing() -> Self {
        Self::new(&[], &[])
    }

    /// Where the labels lie on a board, or on the goal after a word.
    #[inline]
    fn given(&self, cells: &[u8]) -> u64 {
        let term = |(&tile, of_cell): (&u8, &u64)| of_cell.wrapping_mul(self.of_tile[usize::from(tile)]);
        cells.iter().zip(&self.of_cell).map(term).fold(0, u64::wrapping_add)
    }

    /// Where they must lie for a word to bring them home.
    #[inline]
    fn needed(&self, word: &[u8]) -> u64 {
        let term = |cell: usize| self.of_cell[usize::from(word[cell])].wrapping_mul(self.of_tile[cell]);
        self.cells.iter().map(|&cell| term(cell.into())).fold(0, u64::wrapping_add)
    }

    /// Without the doubt that hashing leaves.
    #[inline]
    pub fn are_filled(&self, cells: &[u8]) -> bool {
        let of_tile = |cell: u8| self.of_tile[usize::from(cell)];
        self.cells.iter().all(|&cell| of_tile(cells[usize::from(cell)]) == of_tile(cell))
    }
}

/// One pool in the order of its keys, and for one key shortest first.
struct Side {
    keys: Vec<u64>,
    lengths: Vec<u32>,
}

impl Side {
    fn new(pool: &Pool, key: impl Fn(&[u8]) -> u64) -> Self {
        let keyed = |index: usize| key(pool.cells(index)) >> INDEX_BITS << INDEX_BITS | index as u64;
        let mut keys = Vec::from_iter((0..pool.len()).map(keyed));
        keys.sort_unstable();
        Self { lengths: keys.iter().map(|&key| pool.lengths[key as usize % MAX_POOL]).collect(), keys }
    }

    fn index(&self, place: usize) -> u32 {
        (self.keys[place] as usize % MAX_POOL) as u32
    }
}

pub struct Meeting {
    firsts: Side,
    seconds: Side,
    /// For each key that both have, its places in each.
    buckets: Vec<(Range<u32>, Range<u32>)>,
}

impl Meeting {
    pub fn new(firsts: &Pool, seconds: &Pool, keys: &Keys) -> Self {
        let firsts = Side::new(firsts, |cells| keys.given(cells));
        let seconds = Side::new(seconds, |word| keys.needed(word));
        let (mut buckets, mut first, mut second) = (Vec::new(), 0, 0);
        for alike in firsts.keys.chunk_by(|a, b| a >> INDEX_BITS == b >> INDEX_BITS) {
            let passed = |from: usize, goes_on: fn(&u64, &u64) -> bool| {
                let others = seconds.keys[from..].iter();
                from + others
                    .take_while(|&other| goes_on(&(other >> INDEX_BITS), &(alike[0] >> INDEX_BITS)))
                    .count()
            };
            let start = passed(second, u64::lt);
            second = passed(start, u64::eq);
            if start < second {
                buckets.push((first as u32..(first + alike.len()) as u32, start as u32..second as u32));
            }
            first += alike.len();
        }
        Self { firsts, seconds, buckets }
    }

    /// For each first, the seconds with which it is shorter than `limit`, and those with which it is just so long.
    fn each_first(&self, limit: u32, mut visit: impl FnMut(usize, Range<usize>, Range<usize>)) {
        for (firsts, seconds) in &self.buckets {
            let (start, mut shorter, mut within) =
                (seconds.start as usize, seconds.end as usize, seconds.end as usize);
            for first in firsts.start as usize..firsts.end as usize {
                let length = |end: usize| self.firsts.lengths[first] + self.seconds.lengths[end - 1];
                while shorter > start && length(shorter) >= limit {
                    shorter -= 1;
                }
                while within > start && length(within) > limit {
                    within -= 1;
                }
                visit(first, start..shorter, shorter..within);
            }
        }
    }

    /// How many pairs are shorter than `limit`, and how many are just so long.
    fn count_to(&self, limit: u32) -> (usize, usize) {
        let mut counts = (0, 0);
        self.each_first(limit, |_, shorter, equal| {
            counts = (counts.0 + shorter.len(), counts.1 + equal.len())
        });
        counts
    }

    /// About so many of the shortest pairs, in no order. Of the longest among them, it takes an even sample.
    pub fn shortest(&self, wanted: usize, budget: Budget) -> Result<Vec<Pair>, Stop> {
        let (mut limit, mut too_long) = (0, self.too_long());
        while limit + 1 < too_long {
            budget.check()?;
            let middle = limit.midpoint(too_long);
            *if self.count_to(middle).0 < wanted { &mut limit } else { &mut too_long } = middle;
        }
        let (shorter, equal) = self.count_to(limit);
        let (mut pairs, stride, mut skipped) =
            (Vec::with_capacity(wanted), equal.div_ceil(wanted - shorter).max(1), 0);
        self.each_first(limit, |first, shorter, equal| {
            let sampled = (equal.start + skipped..equal.end).step_by(stride);
            skipped = skipped + sampled.len() * stride - equal.len();
            pairs.extend(shorter.chain(sampled).map(|second| self.pair(first, second)));
        });
        Ok(pairs)
    }

    /// Each second with so many of the shortest firsts that it meets.
    pub fn shortest_for_each(&self, partners: usize) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (firsts, seconds) in &self.buckets {
            for first in firsts.clone().take(partners) {
                pairs.extend(seconds.clone().map(|second| self.pair(first as usize, second as usize)));
            }
        }
        pairs
    }

    fn too_long(&self) -> u32 {
        [&self.firsts, &self.seconds]
            .map(|side| side.lengths.iter().copied().max().unwrap_or(0))
            .iter()
            .sum::<u32>()
            + 1
    }

    fn pair(&self, first: usize, second: usize) -> Pair {
        let length = self.firsts.lengths[first] + self.seconds.lengths[second];
        Pair { length, first: self.firsts.index(first), second: self.seconds.index(second) }
    }
}
