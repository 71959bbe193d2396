//! Chooses the cells that each stage fills. Cells that many short words leave alone come first, and more are
//! taken for as long as enough pairs of a board and a word can fill them all.

use std::collections::BTreeSet;
use std::ops::Range;

use oorandom::Rand64;

use super::board_index::{BoardIndex, intersect};
use super::instance::Instance;
use super::pool::Pool;
use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::runtime::{Budget, Stop};
use crate::search::bit_set;

/// How many of the shortest words are examined to choose the next cell.
const SCORING_WORDS: usize = 30_000;
/// How many words, of all lengths, are sampled to estimate how hard the chosen cells are to fill.
const SAMPLED_WORDS: usize = 4096;
/// A cell's score is raised at random by up to this fraction, so that attempts fill the cells in different
/// orders.
const SCORE_NOISE: f64 = 0.2;
/// The range from which each attempt draws the base-2 logarithm of [`Stages::min_words_per_board`].
const THRESHOLD_EXPONENTS: Range<f64> = -5.0..1.0;

/// A heuristic for the order in which cells are filled. Neither suits every layout.
#[derive(Clone, Copy)]
pub(super) enum CellOrder {
    /// The next cell is the one that the most short words fix.
    MostFixed,
    /// The first cell is one whose tile the most moves shift. After that, the score of [`Self::MostFixed`] is
    /// doubled for each filled cell that is one move away, so the filled cells spread without gaps, as along
    /// a ring.
    Contiguous,
}

pub(super) struct Stages<'a> {
    instance: &'a Instance,
    moves: &'a Moves,
    rng: &'a mut Rand64,
    /// A stage takes more cells while the average board still has this many words that fill them all. A low
    /// value gives fewer stages, each of which adds a word to the solution; a high value keeps the pools full.
    min_words_per_board: f64,
    order: CellOrder,
    /// The cells of all the stages so far, in the order in which they were chosen.
    pub filled: Cells,
}

impl<'a> Stages<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        moves: &'a Moves,
        order: CellOrder,
        rng: &'a mut Rand64,
    ) -> Self {
        let min_words_per_board = 2f64.powf(
            THRESHOLD_EXPONENTS.start
                + rng.rand_float() * (THRESHOLD_EXPONENTS.end - THRESHOLD_EXPONENTS.start),
        );
        Self { instance, moves, rng, min_words_per_board, order, filled: Cells::new() }
    }

    /// Adds the next stage's cells to `filled`: at least one, unless all are filled.
    pub(crate) fn fill_more(&mut self, boards: &Pool, words: &Pool, budget: Budget) -> Result<(), Stop> {
        let mut scoring_words =
            Vec::from_iter((0..words.len().min(SCORING_WORDS)).map(|word| words.cells(word)));
        let (index, before, stride) =
            (BoardIndex::new(boards), self.filled.len(), words.len().div_ceil(SAMPLED_WORDS));
        // Each sampled word, with the set of boards on which it fills all the cells of this stage so far.
        let mut matches = Vec::from_iter(
            (0..words.len()).step_by(stride).map(|word| (words.cells(word), index.everything())),
        );
        while let Some(cell) = self.choose_cell(&scoring_words) {
            budget.check()?;
            let by_cell = index.with_label(self.instance.goal[usize::from(cell)]);
            matches.retain_mut(|(word, boards)| intersect(boards, by_cell.at(word[usize::from(cell)])));
            let pairs: usize = matches.iter().map(|(_, boards)| bit_set::size(boards)).sum();
            if self.filled.len() > before
                && pairs as f64 * (stride as f64) < self.min_words_per_board * index.len() as f64
            {
                break;
            }
            self.filled.push(cell);
            scoring_words.retain(|word| word[usize::from(cell)] == cell);
        }
        Ok(())
    }

    /// Chooses an unfilled cell, favouring those that many of `scoring_words` fix. That keeps the filled
    /// cells compact, and the later stages' words short.
    fn choose_cell(&mut self, scoring_words: &[&[u8]]) -> Option<u8> {
        let mut scores = count_fixing(scoring_words).map(f64::from);
        match self.order {
            CellOrder::MostFixed => {}
            CellOrder::Contiguous if self.filled.is_empty() => {
                let turning =
                    |cell| (0..self.moves.len()).filter(|&number| self.moves.turns(number, cell)).count();
                (0..self.moves.cell_count).for_each(|cell| scores[cell] = turning(cell) as f64);
            }
            CellOrder::Contiguous => {
                let neighbours = |&cell: &u8| {
                    BTreeSet::from_iter(self.moves.sends.iter().map(|sends| sends[usize::from(cell)]))
                };
                self.filled.iter().flat_map(neighbours).for_each(|cell| scores[usize::from(cell)] *= 2.0);
            }
        }
        let mut score = |cell: usize| scores[cell] * (1.0 + SCORE_NOISE * self.rng.rand_float());
        let open = self.instance.wanted.iter().filter(|cell| !self.filled.contains(cell));
        open.map(|&cell| (score(cell.into()), cell)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }
}

/// For each cell, how many of the words fix it.
fn count_fixing(scoring_words: &[&[u8]]) -> [u32; 256] {
    let mut counts = [0; 256];
    for word in scoring_words {
        (0..=u8::MAX)
            .zip(*word)
            .zip(&mut counts)
            .for_each(|((cell, &from), count)| *count += u32::from(cell == from));
    }
    counts
}
