//! The words of one stage, all of which keep the filled cells filled.

use super::join::JoinKeys;
use super::pool::Pool;
use super::pool_builder::PoolBuilder;
use crate::runtime::Stop;

/// The least number of words that each covering word is multiplied with, to find the next stage's covering
/// words.
const MIN_PARTNERS: usize = 4;

pub(super) struct Words {
    /// The shortest words, together with all of `covering`.
    pub all: Pool,
    /// For each two cells, the shortest known word that takes a tile from one to the other. The shortest
    /// words alone are too much alike to connect all such cells.
    pub covering: Pool,
}

impl Words {
    /// The words of the first stage, which are the ball.
    pub(super) fn first(builder: &mut PoolBuilder) -> Result<Self, Stop> {
        let all = builder.ball()?;
        Ok(Self { covering: Cover::new(&all).take_from(&all), all })
    }

    /// Finds words that keep the cells of `keys` filled, as products of two words of one of the earlier
    /// `stages`. Several stages are used because a short word may move filled cells and then bring them back.
    pub(super) fn next(stages: &[&Words], keys: &JoinKeys, builder: &mut PoolBuilder) -> Result<Self, Stop> {
        let mut all = builder.shortest_products(
            &Vec::from_iter(stages.iter().map(|words| (&words.all, &words.all))),
            keys,
            builder.size,
        )?;
        while let Some(more) = builder.refilled(&all, &all)? {
            all = more;
        }
        let mut cover = Cover::new(&all);
        let mut words = Self { covering: cover.take_from(&all), all };
        let sources = Vec::from_iter(stages.iter().map(|words| (&words.all, &words.covering)));
        let seconds: usize = stages.iter().map(|words| words.covering.len()).sum();
        let partners = (builder.size / seconds).max(MIN_PARTNERS);
        let pairs = builder.pairs(&sources, keys, |join| Ok(join.shortest_for_each(partners)))?;
        words.add(&builder.products(&sources, pairs, keys, usize::MAX, |word| cover.add(word))?);
        Ok(words)
    }

    /// Adds `words` as covering words, so that later stages build on them too.
    pub(super) fn add(&mut self, words: &Pool) {
        self.all.merge(words);
        self.covering.merge(words);
    }
}

/// For each cell, the cells from which some word seen so far brings a tile to it.
struct Cover(Vec<[bool; 256]>);

impl Cover {
    fn new(words: &Pool) -> Self {
        Self(vec![[false; 256]; words.cells(0).len()])
    }

    /// Records a word, and returns whether it connects two cells that no earlier word did.
    fn add(&mut self, word: &[u8]) -> bool {
        let is_new =
            |(row, &from): (&mut [bool; 256], &u8)| !std::mem::replace(&mut row[usize::from(from)], true);
        self.0.iter_mut().zip(word).map(is_new).fold(false, |any, new| any | new)
    }

    /// Records all of `words`, and returns those that connected new cells.
    fn take_from(&mut self, words: &Pool) -> Pool {
        words.subset((0..words.len()).filter(|&word| self.add(words.cells(word))))
    }
}
