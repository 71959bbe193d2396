//! The longer words that a stage falls back on when its own words cannot fill the next cell.
//!
//! A stage keeps only its shortest words, and those may not generate the whole stabiliser of the filled
//! cells: they may all stay within one part of a ring, or all be even permutations. The fallback words are
//! products of Schreier generators of that stabiliser and of commutators.

use std::sync::LazyLock;

use super::commutators::Commutators;
use super::pool::Pool;
use super::pool_builder::PoolBuilder;
use super::schreier::{stabiliser_generators, transversal};
use super::words::Words;
use crate::runtime::Stop;

/// How many short words, and how many commutators, are offered at a time in place of longer generators.
const MAX_SHORT_WORDS: usize = 512;

/// The source of one attempt's fallback words. It catches up with the filled cells only when a stage calls
/// [`Self::words_for`].
pub(super) struct Fallback<'a, 'l> {
    /// How many of the filled cells, in the order of filling, the pools below are known to fix.
    fixed: usize,
    /// Generators of the stabiliser of those cells.
    generators: Pool,
    /// Short words that fix those cells.
    short: Pool,
    /// The commutators that fix those cells. `None` until they are first needed.
    commutators: Option<Pool>,
    shared_commutators: &'a LazyCommutators<'l>,
}

/// The commutators that all attempts share, computed when an attempt first needs them.
pub(super) type LazyCommutators<'a> =
    LazyLock<Result<Commutators, Stop>, Box<dyn FnOnce() -> Result<Commutators, Stop> + Send + 'a>>;

impl<'a, 'l> Fallback<'a, 'l> {
    /// The first generators are the words of `ball` that have at most one move.
    pub(super) fn new(ball: &Pool, shared_commutators: &'a LazyCommutators<'l>) -> Self {
        let generators = ball.first(ball.lengths.partition_point(|&length| length <= 1));
        Self {
            fixed: 0,
            generators,
            short: ball.first(MAX_SHORT_WORDS),
            commutators: None,
            shared_commutators,
        }
    }

    /// For each cell whose tile can be brought to `cell` without disturbing the `filled` cells, returns a
    /// word that does so. `words` are the current stage's words.
    pub(crate) fn words_for(
        &mut self,
        cell: u8,
        filled: &[u8],
        words: &Words,
        builder: &mut PoolBuilder,
    ) -> Result<Pool, Stop> {
        #[cfg(test)]
        cov_mark::hit!(fallback_words_used);
        let Words { all: words, covering } = words;
        let Commutators { words: all, sequences, .. } =
            self.shared_commutators.as_ref().map_err(|&stop| stop)?;
        let commutators = self.commutators.get_or_insert_with(|| builder.sequences.adopt(all, sequences));
        let stage_words = words.fixing(filled).first(MAX_SHORT_WORDS);
        for &base in &filled[self.fixed..] {
            builder.budget.check()?;
            if self.generators.fixing(&[base]).len() < self.generators.len() {
                let mut short = commutators.sample(MAX_SHORT_WORDS);
                short.merge(&self.short);
                short.merge(&stage_words);
                self.generators = stabiliser_generators(
                    base,
                    &self.generators,
                    &short,
                    builder.moves,
                    &mut builder.sequences,
                );
            }
            (self.short, *commutators) = (self.short.fixing(&[base]), commutators.fixing(&[base]));
        }
        (self.fixed, self.short) = (filled.len(), stage_words);
        let moving =
            (0..commutators.len()).filter(|&word| commutators.cells(word)[usize::from(cell)] != cell);
        let mut edges = commutators.subset(moving).sample(MAX_SHORT_WORDS);
        edges.merge(&commutators.sample(MAX_SHORT_WORDS));
        edges.merge(&self.generators);
        edges.merge(covering);
        Ok(transversal(cell.into(), true, &edges, words, &mut builder.sequences))
    }
}
