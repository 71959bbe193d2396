//! Meets in the middle: finds the shortest pairs from two pools whose products fill some given cells.
//!
//! It is a sort-merge join. An entry of the first pool is keyed by where the relevant tiles lie on it, and a
//! word of the second by where they would have to lie for the word to bring them home.

use std::ops::Range;

use oorandom::Rand64;

use super::pool::{Pair, Pool};
use crate::runtime::{Budget, Stop};

/// How many low bits of a sort key hold the entry's index in its pool. The other bits are its hash.
const INDEX_BITS: u32 = 24;
pub(crate) const MAX_POOL: usize = 1 << INDEX_BITS;
/// The greatest gap between sampled pairs. It leaves room in a `usize` to add a place in a pool.
const MAX_STRIDE: u64 = isize::MAX as u64;

/// A random number for each cell, and one for each label. They are the same on every call.
pub(crate) fn random_numbers() -> [[u64; 256]; 2] {
    let mut rng = Rand64::new(0);
    std::array::from_fn(|_| std::array::from_fn(|_| rng.rand_u64()))
}

/// Hashes the positions of the tiles that belong on some cells: the sum, over those tiles, of the random
/// number of the cell times that of the label.
pub(super) struct JoinKeys {
    of_cell: [u64; 256],
    /// The random number of each cell's label, or 0 if the cell is not one of `cells`. It is indexed by a
    /// label or by a word's source cell, both of which are cells.
    of_tile: [u64; 256],
    /// The cells that a product must fill.
    cells: Vec<u8>,
}

impl JoinKeys {
    /// Keys that match when a product gives each of `cells` its label in `goal`.
    pub(super) fn new(goal: &[u8], cells: &[u8]) -> Self {
        let [of_cell, of_label] = random_numbers();
        let mut of_tile = [0; 256];
        cells
            .iter()
            .for_each(|&cell| of_tile[usize::from(cell)] = of_label[usize::from(goal[usize::from(cell)])]);
        Self { of_cell, of_tile, cells: cells.into() }
    }

    /// Keys on no cells, under which every pair matches.
    pub(crate) fn no_cells() -> Self {
        Self::new(&[], &[])
    }

    /// The hash of where the tiles lie on a board or, given a word, on the goal after that word.
    #[inline]
    fn actual_positions(&self, cells: &[u8]) -> u64 {
        let term = |(&tile, of_cell): (&u8, &u64)| of_cell.wrapping_mul(self.of_tile[usize::from(tile)]);
        cells.iter().zip(&self.of_cell).map(term).fold(0, u64::wrapping_add)
    }

    /// The hash of where the tiles must lie for `word` to bring them home.
    #[inline]
    fn needed_positions(&self, word: &[u8]) -> u64 {
        let term = |cell: usize| self.of_cell[usize::from(word[cell])].wrapping_mul(self.of_tile[cell]);
        self.cells.iter().map(|&cell| term(cell.into())).fold(0, u64::wrapping_add)
    }

    /// Checks a product cell by cell, since two hashes can match by chance.
    #[inline]
    pub(crate) fn are_filled(&self, cells: &[u8]) -> bool {
        let of_tile = |cell: u8| self.of_tile[usize::from(cell)];
        self.cells.iter().all(|&cell| of_tile(cells[usize::from(cell)]) == of_tile(cell))
    }
}

/// The sort keys and lengths of one pool's entries, ordered by hash and, for equal hashes, shortest first.
struct SortedPool {
    keys: Vec<u64>,
    lengths: Vec<u32>,
}

impl SortedPool {
    fn new(pool: &Pool, key: impl Fn(&[u8]) -> u64) -> Self {
        let keyed = |index: usize| key(pool.cells(index)) >> INDEX_BITS << INDEX_BITS | index as u64;
        let mut keys = Vec::from_iter((0..pool.len()).map(keyed));
        keys.sort_unstable();
        Self { lengths: keys.iter().map(|&key| pool.lengths[key as usize % MAX_POOL]).collect(), keys }
    }

    /// The index in the pool of the entry at `place` in the sorted order.
    fn index(&self, place: usize) -> u32 {
        (self.keys[place] as usize % MAX_POOL) as u32
    }
}

pub(super) struct Join {
    firsts: SortedPool,
    seconds: SortedPool,
    /// For each hash that both sides have, its range in `firsts` and its range in `seconds`.
    buckets: Vec<(Range<u32>, Range<u32>)>,
}

impl Join {
    pub(super) fn new(firsts: &Pool, seconds: &Pool, keys: &JoinKeys) -> Self {
        let firsts = SortedPool::new(firsts, |cells| keys.actual_positions(cells));
        let seconds = SortedPool::new(seconds, |word| keys.needed_positions(word));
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

    /// Calls `visit` with each matched entry of `firsts` and two ranges of `seconds`: those that make a pair
    /// shorter than `limit`, and those that make a pair of exactly that length.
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

    /// Counts the pairs that are shorter than `limit`, and the pairs of exactly that length.
    fn count_to(&self, limit: u32) -> (u64, u64) {
        let mut counts = (0, 0);
        self.each_first(limit, |_, shorter, equal| {
            counts = (counts.0 + shorter.len() as u64, counts.1 + equal.len() as u64)
        });
        counts
    }

    /// Returns about `wanted` of the shortest pairs, in no particular order. The greatest length needed is
    /// found by binary search, and the pairs of that length are sampled evenly.
    pub(super) fn shortest(&self, wanted: usize, budget: Budget) -> Result<Vec<Pair>, Stop> {
        let (mut limit, mut too_long) = (0, self.too_long());
        while limit + 1 < too_long {
            budget.check()?;
            let middle = limit.midpoint(too_long);
            *if self.count_to(middle).0 < wanted as u64 { &mut limit } else { &mut too_long } = middle;
        }
        let (shorter, equal) = self.count_to(limit);
        let stride = equal.div_ceil(wanted as u64 - shorter).clamp(1, MAX_STRIDE) as usize;
        let (mut pairs, mut skipped) = (Vec::with_capacity(wanted), 0);
        self.each_first(limit, |first, shorter, equal| {
            let sampled = (equal.start + skipped..equal.end).step_by(stride);
            skipped = skipped + sampled.len() * stride - equal.len();
            pairs.extend(shorter.chain(sampled).map(|second| self.pair(first, second)));
        });
        Ok(pairs)
    }

    /// Pairs each entry of `seconds` with up to `partners` of the shortest entries of `firsts` that match it.
    pub(crate) fn shortest_for_each(&self, partners: usize) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (firsts, seconds) in &self.buckets {
            for first in firsts.clone().take(partners) {
                pairs.extend(seconds.clone().map(|second| self.pair(first as usize, second as usize)));
            }
        }
        pairs
    }

    /// A length that no pair reaches.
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
