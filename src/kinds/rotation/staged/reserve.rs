//! The longer words that a stage falls back on. Its shortest may all keep to one part of a ring, or all be even.

use std::sync::LazyLock;

use super::commutators::Commutators;
use super::mixer::Mixer;
use super::pool::Pool;
use super::schreier::{stabilising, ways};
use super::words::Words;
use crate::runtime::Stop;

/// So many of the shortest words, and of the commutators, may stand in for longer generators.
const SHORT: usize = 512;

/// It is brought up to date only when it is needed.
pub struct Reserve<'a, 'l> {
    /// How many of the filled cells the `generators` leave alone.
    fixed: usize,
    /// Of all the words that do so.
    generators: Pool,
    short: Pool,
    /// Those that leave the same cells alone, once they are needed.
    commutators: Option<Pool>,
    library: &'a Library<'l>,
}

/// The commutators, which all attempts share. They are found when one first needs them.
pub type Library<'a> =
    LazyLock<Result<Commutators, Stop>, Box<dyn FnOnce() -> Result<Commutators, Stop> + Send + 'a>>;

impl<'a, 'l> Reserve<'a, 'l> {
    /// The `ball` holds the shortest words of all.
    pub fn new(ball: &Pool, library: &'a Library<'l>) -> Self {
        let generators = ball.first(ball.lengths.partition_point(|&length| length <= 1));
        Self { fixed: 0, generators, short: ball.first(SHORT), commutators: None, library }
    }

    /// Words that keep the cells `filled`, as the stage's own `words` do, and bring to `cell` any tile that can come.
    pub fn words_for(
        &mut self,
        cell: u8,
        filled: &[u8],
        words: &Words,
        mixer: &mut Mixer,
    ) -> Result<Pool, Stop> {
        #[cfg(test)]
        cov_mark::hit!(reserve_drawn_on);
        let Words { all: words, covering } = words;
        let Commutators { words: all, recipes, .. } = self.library.as_ref().map_err(|&stop| stop)?;
        let commutators = self.commutators.get_or_insert_with(|| mixer.recipes.adopt(all, recipes));
        let own = words.fixing(filled).first(SHORT);
        for &hub in &filled[self.fixed..] {
            mixer.budget.check()?;
            if self.generators.fixing(&[hub]).len() < self.generators.len() {
                let mut short = commutators.sample(SHORT);
                short.merge(&self.short);
                short.merge(&own);
                self.generators = stabilising(hub, &self.generators, &short, mixer.moves, &mut mixer.recipes);
            }
            (self.short, *commutators) = (self.short.fixing(&[hub]), commutators.fixing(&[hub]));
        }
        (self.fixed, self.short) = (filled.len(), own);
        let moving =
            (0..commutators.len()).filter(|&word| commutators.cells(word)[usize::from(cell)] != cell);
        let mut edges = commutators.subset(moving).sample(SHORT);
        edges.merge(&commutators.sample(SHORT));
        edges.merge(&self.generators);
        edges.merge(covering);
        Ok(ways(cell.into(), true, &edges, words, &mut mixer.recipes))
    }
}
