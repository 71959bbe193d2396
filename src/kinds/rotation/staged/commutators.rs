//! Words that move few tiles, found as people find them for a cube: commutators, conjugated by setup moves.
//!
//! On a large layout such words are too long to be in any pool of shortest words, yet they are the only ones
//! that the last stages can use.

use foldhash::HashMap;

use super::pool::{DistinctPool, Pool, SequenceId, SequenceStore, compose_into};
use crate::kinds::rotation::layout::moves::{Cells, Moves, identity, inverse};
use crate::runtime::{Budget, Lease, Stop};
use crate::text::sorting::SharedSort;

const MAX_WORDS: usize = 100_000;

pub(super) struct Commutators {
    pub words: Pool,
    pub sequences: SequenceStore,
    _lease: Lease,
}

/// A move and its inverse move, each as its number and its word.
type Setup = [(SequenceId, Cells); 2];

impl Commutators {
    /// Finds as many commutators as fit in about `bytes` bytes. There are none unless some moves have
    /// inverses.
    pub(super) fn new(moves: &Moves, bytes: usize, budget: Budget) -> Result<Self, Stop> {
        // Each thread may hold a copy of the words, and a second one while it filters them.
        let bytes_per_word = (2 * moves.cell_count + 50) * (rayon::current_num_threads() + 1);
        let size = MAX_WORDS.min(bytes / bytes_per_word);
        let _lease = Lease::new(budget.memory(), size * bytes_per_word)?;
        let setup = |(number, sends): (SequenceId, &Cells)| {
            let sources = inverse(sends);
            let back = moves.sends.iter().position(|other| *other == sources)?;
            Some([(number, sources), (back as SequenceId, sends.clone())])
        };
        let setups: Vec<Setup> = (0..).zip(&moves.sends).filter_map(setup).collect();
        let mut search = CommutatorSearch { moves, setups, sequences: SequenceStore::default(), budget };
        let seeds = search.seeds(size)?;
        let mut words = seeds.subset([]);
        for seed in 0..seeds.len() {
            words.merge(&search.conjugates(&seeds.subset([seed]), size / seeds.len())?);
        }
        Ok(Self { words, sequences: search.sequences, _lease })
    }
}

struct CommutatorSearch<'a> {
    moves: &'a Moves,
    setups: Vec<Setup>,
    sequences: SequenceStore,
    budget: Budget<'a>,
}

impl CommutatorSearch<'_> {
    /// For each orbit, finds the commutator that moves the fewest tiles while moving some tile of that orbit.
    /// The candidates are about `size` commutators of a conjugate of one move with another move.
    fn seeds(&mut self, size: usize) -> Result<Pool, Stop> {
        let (count, mut singles) = (self.moves.cell_count, Pool::new(self.moves.cell_count, 0));
        self.setups.iter().for_each(|[(number, word), _]| singles.push(word, 1, *number));
        let conjugates = self.conjugates(&singles, size / self.setups.len().max(1))?;
        let (mut best, mut word) =
            (HashMap::<usize, (usize, usize, usize, Cells)>::default(), identity(count));
        for index in 0..conjugates.len() {
            self.budget.check()?;
            let (first, undone) = (conjugates.cells(index), inverse(conjugates.cells(index)));
            for (place, [(_, second), (_, back)]) in self.setups.iter().enumerate() {
                let after = |cell: u8, word: &[u8]| word[usize::from(cell)];
                word.iter_mut().zip(back).for_each(|(from, &cell)| {
                    *from = [&undone[..], second, first].into_iter().fold(cell, after)
                });
                let is_moved = |&cell: &u8| after(cell, &word) != cell;
                let moved = (0..count as u8).filter(is_moved).count();
                for (orbit, cells) in self.moves.orbits.iter().enumerate() {
                    if best.get(&orbit).is_none_or(|known| moved < known.0) && cells.iter().any(is_moved) {
                        best.insert(orbit, (moved, index, place, word.clone()));
                    }
                }
            }
        }
        let (mut best, mut seeds) = (Vec::from_iter(best.into_values()), DistinctPool::new(count, 0));
        best.sort_on(|&(_, index, place, _)| (index, place));
        for (_, index, place, word) in best {
            let (first, [(second, _), (back, _)]) = (conjugates.sequences[index], &self.setups[place]);
            let undo = |&number: &u8| {
                self.setups
                    .iter()
                    .find(|[(own, _), _]| *own == SequenceId::from(number))
                    .map(|[_, (back, _)]| *back)
            };
            let undone = Vec::from_iter(self.sequences.moves(first).iter().rev().filter_map(undo));
            let parts = [*second].into_iter().chain(undone).chain([*back]);
            let sequence = parts.fold(first, |sequence, part| self.sequences.concatenate(sequence, part));
            seeds.add(&word, 2 * conjugates.lengths[index] + 2, || sequence);
        }
        Ok(seeds.pool)
    }

    /// Returns about `size` of the shortest conjugates of `words`, by breadth-first search over setup moves.
    /// The `words` must be equally long.
    fn conjugates(&mut self, words: &Pool, size: usize) -> Result<Pool, Stop> {
        let (count, mut done) = (self.moves.cell_count, 0);
        let (mut all, mut half, mut whole) =
            (DistinctPool::new(count, size), identity(count), identity(count));
        (0..words.len())
            .for_each(|word| all.add(words.cells(word), words.lengths[word], || words.sequences[word]));
        while done < all.pool.len() && all.pool.len() < size {
            self.budget.check()?;
            let (length, sequence) = (all.pool.lengths[done], all.pool.sequences[done]);
            for [(there, setup), (back, undo)] in &self.setups {
                compose_into(setup, all.pool.cells(done), &mut half);
                compose_into(&half, undo, &mut whole);
                all.add(&whole, length + 2, || {
                    let first = self.sequences.concatenate(*there, sequence);
                    self.sequences.concatenate(first, *back)
                });
            }
            done += 1;
        }
        Ok(all.pool)
    }
}
