//! Builds new pools from the products of existing ones, within the memory budget.
//!
//! A [`Pool`] lists boards, or *words*: sequences of moves, kept as permutations. A *product* is a board or a word
//! followed by a word, and an entry's *length* is the number of moves that made it. A cell is *filled* if it holds
//! a tile that the goal wants there.

use super::board_index::BoardIndex;
use super::instance::Instance;
use super::join::{Join, JoinKeys, MAX_POOL};
use super::pool::{DistinctPool, NO_MOVES, Pair, Pool, SequenceStore, compose_into};
use crate::kinds::rotation::layout::moves::{Moves, identity, inverse};
use crate::runtime::{Budget, Lease, Stop};

/// How many pairs are tried for each entry of a new pool, since many pairs have the same product.
const PAIRS_PER_ENTRY: usize = 4;
/// How many pools an attempt holds at once.
const POOLS: usize = 6;
/// The bytes allowed for each pool entry besides its cells, including the keys and pairs of a join.
const BYTES_PER_ENTRY: usize = 500;
/// Boards and words of this length or more are dropped, since such a solution would be of no use to anyone.
pub(super) const MAX_LENGTH: u32 = 1 << 16;

fn bytes_per_entry(moves: &Moves) -> usize {
    POOLS * moves.cell_count + BYTES_PER_ENTRY
}

/// The largest pool size that fits in `bytes`, of which a third is left for the [`SequenceStore`].
pub(crate) fn max_pool_size(moves: &Moves, bytes: usize) -> usize {
    (bytes / 3 * 2 / bytes_per_entry(moves)).clamp(moves.len() + 1, MAX_POOL / 2)
}

pub(super) struct PoolBuilder<'a> {
    pub moves: &'a Moves,
    /// The number of entries that a full pool has.
    pub size: usize,
    pub sequences: SequenceStore,
    pub budget: Budget<'a>,
    lease: Lease,
}

impl<'a> PoolBuilder<'a> {
    pub(super) fn new(moves: &'a Moves, size: usize, budget: Budget<'a>) -> Result<Self, Stop> {
        let lease = Lease::new(budget.memory(), size * bytes_per_entry(moves))?;
        Ok(Self { moves, size, sequences: SequenceStore::default(), budget, lease })
    }

    /// The ball around the identity: up to `size` of the shortest distinct words, by breadth-first search.
    pub(crate) fn ball(&mut self) -> Result<Pool, Stop> {
        let count = self.moves.cell_count;
        let (mut ball, mut longer, mut done) = (DistinctPool::new(count, self.size), identity(count), 0);
        let steps = Vec::from_iter(self.moves.sends.iter().map(|sends| inverse(sends)));
        ball.add(&longer, 0, || NO_MOVES);
        while done < ball.pool.len() && ball.pool.len() < self.size {
            if done % 256 == 0 {
                self.budget.check()?;
            }
            let (length, sequence) = (ball.pool.lengths[done], ball.pool.sequences[done]);
            for (number, step) in (0..).zip(&steps).take(self.size - ball.pool.len()) {
                compose_into(ball.pool.cells(done), step, &mut longer);
                ball.add(&longer, length + 1, || self.sequences.concatenate(sequence, number));
            }
            done += 1;
        }
        Ok(ball.pool)
    }

    /// Returns up to `size` of the shortest products of one of `boards` and one of `words` on which all the
    /// `filled` cells are filled. The `boards` already have all of those cells filled, except the `newest`.
    pub(super) fn boards(
        &mut self,
        (boards, words): (&Pool, &Pool),
        instance: &Instance,
        filled: &[u8],
        newest: &[u8],
        size: usize,
    ) -> Result<Pool, Stop> {
        if let Some(cells) = instance.complete_label_cells(filled, newest) {
            return self.shortest_products(&[(boards, words)], &JoinKeys::new(&instance.goal, &cells), size);
        }
        #[cfg(test)]
        cov_mark::hit!(matched_by_bit_sets);
        let pairs = BoardIndex::new(boards).shortest(words, &instance.goal, newest, size * 2, self.budget)?;
        self.products(
            &[(boards, words)],
            pairs.into_iter().map(|pair| (pair, 0)).collect(),
            &JoinKeys::no_cells(),
            size,
            |_| true,
        )
    }

    /// Enlarges a pool that is under half full, by multiplying its entries by `words`. Returns `None` if the
    /// pool is full enough, or would grow by no more than an eighth.
    pub(crate) fn refilled(&mut self, pool: &Pool, words: &Pool) -> Result<Option<Pool>, Stop> {
        let more = (pool.len() < self.size / 2)
            .then(|| self.shortest_products(&[(pool, words)], &JoinKeys::no_cells(), self.size));
        Ok(more.transpose()?.filter(|more| more.len() > pool.len() + pool.len() / 8))
    }

    /// Joins the two pools of each of `sources`, and returns up to `size` of the shortest distinct products
    /// that fill the cells of `keys`.
    pub(crate) fn shortest_products(
        &mut self,
        sources: &[(&Pool, &Pool)],
        keys: &JoinKeys,
        size: usize,
    ) -> Result<Pool, Stop> {
        let pairs = self.pairs(sources, keys, |join| join.shortest(size * PAIRS_PER_ENTRY, self.budget))?;
        self.products(sources, pairs, keys, size, |_| true)
    }

    /// Joins the two pools of each of `sources`, and returns the pairs that `choose` takes from each join,
    /// each with the index of its source.
    pub(super) fn pairs(
        &self,
        sources: &[(&Pool, &Pool)],
        keys: &JoinKeys,
        choose: impl Fn(&Join) -> Result<Vec<Pair>, Stop>,
    ) -> Result<Vec<(Pair, u8)>, Stop> {
        let mut pairs = Vec::new();
        for (source, (firsts, seconds)) in (0..).zip(sources) {
            self.budget.check()?;
            pairs.extend(choose(&Join::new(firsts, seconds, keys))?.into_iter().map(|pair| (pair, source)));
        }
        Ok(pairs)
    }

    /// Multiplies out `pairs`, shortest first, and returns up to `size` distinct products that fill the cells
    /// of `keys` and pass `is_wanted`.
    pub(crate) fn products(
        &mut self,
        sources: &[(&Pool, &Pool)],
        mut pairs: Vec<(Pair, u8)>,
        keys: &JoinKeys,
        size: usize,
        mut is_wanted: impl FnMut(&[u8]) -> bool,
    ) -> Result<Pool, Stop> {
        pairs.sort_unstable_by_key(|(pair, _)| pair.length);
        let (mut products, both) = (
            DistinctPool::new(self.moves.cell_count, size.min(pairs.len())),
            &mut identity(self.moves.cell_count)[..],
        );
        for (done, (pair, source)) in pairs.into_iter().enumerate() {
            if products.pool.len() == size || pair.length >= MAX_LENGTH {
                break;
            } else if done % 4096 == 0 {
                self.budget.check()?;
            }
            let ((firsts, seconds), first, second) =
                (sources[usize::from(source)], pair.first as usize, pair.second as usize);
            compose_into(firsts.cells(first), seconds.cells(second), both);
            if keys.are_filled(both) && is_wanted(both) {
                products.add(both, pair.length, || {
                    self.sequences.concatenate(firsts.sequences[first], seconds.sequences[second])
                });
            }
        }
        self.lease
            .resize(self.budget.memory(), self.size * bytes_per_entry(self.moves) + self.sequences.bytes())?;
        Ok(products.pool)
    }
}
