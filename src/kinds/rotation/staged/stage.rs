//! Chooses the cells that each stage fills, from the layout's words alone, and how many, from the boards at hand.

use std::collections::BTreeSet;
use std::ops::Range;

use oorandom::Rand64;

use super::aim::Aim;
use super::beam::{Beam, intersect};
use super::pool::Pool;
use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::runtime::{Budget, Stop};
use crate::search::bit_set;

/// So many of the shortest words choose the cells, and so many of all lengths say how hard those are to fill.
const VOTERS: usize = 30_000;
const SAMPLE: usize = 4096;
/// A cell's votes are raised at random by up to this share, so that each attempt has an order of its own.
const LUCK: f64 = 0.2;
/// Powers of 2, from which each attempt draws its own [`Stages::plenty`].
const PLENTY: Range<f64> = -5.0..1.0;

/// Neither suits every layout.
#[derive(Clone, Copy)]
pub enum Order {
    /// By the votes alone.
    Quietest,
    /// From a cell that most moves turn, and on from there without gaps, as along a ring.
    Spreading,
}

pub struct Stages<'a> {
    aim: &'a Aim,
    moves: &'a Moves,
    dice: &'a mut Rand64,
    /// A stage takes cells while a board still has this many words that fill them all. Few stages waste few moves in
    /// setting out, and many keep the pools full.
    plenty: f64,
    order: Order,
    pub filled: Cells,
}

impl<'a> Stages<'a> {
    pub fn new(aim: &'a Aim, moves: &'a Moves, order: Order, dice: &'a mut Rand64) -> Self {
        let plenty = 2f64.powf(PLENTY.start + dice.rand_float() * (PLENTY.end - PLENTY.start));
        Self { aim, moves, dice, plenty, order, filled: Cells::new() }
    }

    /// Adds the next stage's cells to `filled`: at least one, if any is open.
    pub fn fill_more(&mut self, boards: &Pool, words: &Pool, budget: Budget) -> Result<(), Stop> {
        let mut voters = Vec::from_iter((0..words.len().min(VOTERS)).map(|word| words.cells(word)));
        let (beam, before, stride) = (Beam::new(boards), self.filled.len(), words.len().div_ceil(SAMPLE));
        let mut suited = Vec::from_iter(
            (0..words.len()).step_by(stride).map(|word| (words.cells(word), beam.everything())),
        );
        while let Some(cell) = self.elect(&voters) {
            budget.check()?;
            let holders = beam.holders(self.aim.goal[usize::from(cell)]);
            suited.retain_mut(|(word, boards)| intersect(boards, holders.at(word[usize::from(cell)])));
            let pairs: usize = suited.iter().map(|(_, boards)| bit_set::size(boards)).sum();
            if self.filled.len() > before && pairs as f64 * (stride as f64) < self.plenty * beam.len() as f64
            {
                break;
            }
            self.filled.push(cell);
            voters.retain(|word| word[usize::from(cell)] == cell);
        }
        Ok(())
    }

    /// The open cell that most of the `voters` leave alone. That keeps the filled cells compact, and the words short.
    fn elect(&mut self, voters: &[&[u8]]) -> Option<u8> {
        let mut scores = votes(voters).map(f64::from);
        match self.order {
            Order::Quietest => {}
            Order::Spreading if self.filled.is_empty() => {
                let turning =
                    |cell| (0..self.moves.len()).filter(|&number| self.moves.turns(number, cell)).count();
                (0..self.moves.cell_count).for_each(|cell| scores[cell] = turning(cell) as f64);
            }
            Order::Spreading => {
                let neighbours = |&cell: &u8| {
                    BTreeSet::from_iter(self.moves.sends.iter().map(|sends| sends[usize::from(cell)]))
                };
                self.filled.iter().flat_map(neighbours).for_each(|cell| scores[usize::from(cell)] *= 2.0);
            }
        }
        let mut score = |cell: usize| scores[cell] * (1.0 + LUCK * self.dice.rand_float());
        let open = self.aim.wanted.iter().filter(|cell| !self.filled.contains(cell));
        open.map(|&cell| (score(cell.into()), cell)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }
}

/// For each cell, how many leave it alone.
fn votes(voters: &[&[u8]]) -> [u32; 256] {
    let mut votes = [0; 256];
    for word in voters {
        (0..=u8::MAX)
            .zip(*word)
            .zip(&mut votes)
            .for_each(|((cell, &from), votes)| *votes += u32::from(cell == from));
    }
    votes
}
