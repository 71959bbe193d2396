//! Makes pools from pools, within the memory.

use super::aim::Aim;
use super::beam::Beam;
use super::meeting::{Keys, MAX_POOL, Meeting};
use super::pool::{Filling, NO_MOVES, Pair, Pool, Recipes, then};
use crate::kinds::rotation::layout::moves::{Moves, identity, inverse};
use crate::runtime::{Budget, Lease, Stop};

/// Many pairs give the same, so this many are looked at for each place in a pool.
const PAIRS_PER_PLACE: usize = 4;
/// The pools that an attempt has at once, and what a place takes besides its cells, with its keys and pairs.
const POOLS: usize = 6;
const BYTES_PER_PLACE: usize = 500;
/// A longer solution would be of no use to anyone.
pub const MAX_LENGTH: u32 = 1 << 16;

fn bytes_per_place(moves: &Moves) -> usize {
    POOLS * moves.cell_count + BYTES_PER_PLACE
}

/// The size of the largest pools that fit in these `bytes`, with half as much again for recipes.
pub fn most_size(moves: &Moves, bytes: usize) -> usize {
    (bytes * 2 / 3 / bytes_per_place(moves)).clamp(moves.len() + 1, MAX_POOL / 2)
}

pub struct Mixer<'a> {
    pub moves: &'a Moves,
    pub size: usize,
    pub recipes: Recipes,
    pub budget: Budget<'a>,
    lease: Lease,
}

impl<'a> Mixer<'a> {
    pub fn new(moves: &'a Moves, size: usize, budget: Budget<'a>) -> Result<Self, Stop> {
        let lease = Lease::new(budget.memory(), size * bytes_per_place(moves))?;
        Ok(Self { moves, size, recipes: Recipes::default(), budget, lease })
    }

    /// The shortest words of all, by breadth-first search.
    pub fn ball(&mut self) -> Result<Pool, Stop> {
        let count = self.moves.cell_count;
        let (mut ball, mut longer, mut done) = (Filling::new(count, self.size), identity(count), 0);
        let steps = Vec::from_iter(self.moves.sends.iter().map(|sends| inverse(sends)));
        ball.add(&longer, 0, || NO_MOVES);
        while done < ball.pool.len() && ball.pool.len() < self.size {
            if done % 256 == 0 {
                self.budget.check()?;
            }
            let (length, recipe) = (ball.pool.lengths[done], ball.pool.recipes[done]);
            for (number, step) in (0..).zip(&steps).take(self.size - ball.pool.len()) {
                then(ball.pool.cells(done), step, &mut longer);
                ball.add(&longer, length + 1, || self.recipes.joined(recipe, number));
            }
            done += 1;
        }
        Ok(ball.pool)
    }

    /// So many of the shortest boards that have all the cells `filled`, from those that lack only the `newest`.
    pub fn boards(
        &mut self,
        (boards, words): (&Pool, &Pool),
        aim: &Aim,
        filled: &[u8],
        newest: &[u8],
        size: usize,
    ) -> Result<Pool, Stop> {
        if let Some(cells) = aim.whole_sets(filled, newest) {
            return self.meet(&[(boards, words)], &Keys::new(&aim.goal, &cells), size);
        }
        #[cfg(test)]
        cov_mark::hit!(matched_by_bit_sets);
        let pairs = Beam::new(boards).shortest(words, &aim.goal, newest, size * 2, self.budget)?;
        self.results(
            &[(boards, words)],
            pairs.into_iter().map(|pair| (pair, 0)).collect(),
            &Keys::nothing(),
            size,
            |_| true,
        )
    }

    /// A pool that is under half full, with `words` added to its own. `None` if it needs no more, or gets few.
    pub fn refilled(&mut self, pool: &Pool, words: &Pool) -> Result<Option<Pool>, Stop> {
        let more =
            (pool.len() < self.size / 2).then(|| self.meet(&[(pool, words)], &Keys::nothing(), self.size));
        Ok(more.transpose()?.filter(|more| more.len() > pool.len() + pool.len() / 8))
    }

    /// So many of the shortest different results of the pairs from any `sources` that fill the cells of `keys`.
    pub fn meet(&mut self, sources: &[(&Pool, &Pool)], keys: &Keys, size: usize) -> Result<Pool, Stop> {
        let pairs =
            self.pairs(sources, keys, |meeting| meeting.shortest(size * PAIRS_PER_PLACE, self.budget))?;
        self.results(sources, pairs, keys, size, |_| true)
    }

    /// Those that `choose` takes from each of the `sources`, each with its source's place.
    pub fn pairs(
        &self,
        sources: &[(&Pool, &Pool)],
        keys: &Keys,
        choose: impl Fn(&Meeting) -> Result<Vec<Pair>, Stop>,
    ) -> Result<Vec<(Pair, u8)>, Stop> {
        let mut pairs = Vec::new();
        for (source, (firsts, seconds)) in (0..).zip(sources) {
            self.budget.check()?;
            pairs
                .extend(choose(&Meeting::new(firsts, seconds, keys))?.into_iter().map(|pair| (pair, source)));
        }
        Ok(pairs)
    }

    /// At most so many of the pairs' different results that are wanted, shortest first.
    pub fn results(
        &mut self,
        sources: &[(&Pool, &Pool)],
        mut pairs: Vec<(Pair, u8)>,
        keys: &Keys,
        size: usize,
        mut is_wanted: impl FnMut(&[u8]) -> bool,
    ) -> Result<Pool, Stop> {
        pairs.sort_unstable_by_key(|(pair, _)| pair.length);
        let (mut results, both) = (
            Filling::new(self.moves.cell_count, size.min(pairs.len())),
            &mut identity(self.moves.cell_count)[..],
        );
        for (done, (pair, source)) in pairs.into_iter().enumerate() {
            if results.pool.len() == size || pair.length >= MAX_LENGTH {
                break;
            } else if done % 4096 == 0 {
                self.budget.check()?;
            }
            let ((firsts, seconds), first, second) =
                (sources[usize::from(source)], pair.first as usize, pair.second as usize);
            then(firsts.cells(first), seconds.cells(second), both);
            if keys.are_filled(both) && is_wanted(both) {
                results.add(both, pair.length, || {
                    self.recipes.joined(firsts.recipes[first], seconds.recipes[second])
                });
            }
        }
        self.lease
            .resize(self.budget.memory(), self.size * bytes_per_place(self.moves) + self.recipes.bytes())?;
        Ok(results.pool)
    }
}
