//! Words that move few tiles, found as people find them for a cube: a commutator, after any setup moves.
//!
//! On a large layout they are longer than any pool's shortest words, and yet all that the last stages can use.

use foldhash::HashMap;

use super::pool::{Filling, Pool, Recipe, Recipes, then};
use crate::kinds::rotation::layout::moves::{Cells, Moves, identity, inverse};
use crate::runtime::{Budget, Lease, Stop};

const MAX_WORDS: usize = 100_000;

pub struct Commutators {
    pub words: Pool,
    pub recipes: Recipes,
    _lease: Lease,
}

/// A move that has an inverse: for each of the two, its number and the cell from which it fills each cell.
type Setup = [(Recipe, Cells); 2];

impl Commutators {
    /// In about so many `bytes`. There are none unless some moves have inverses.
    pub fn new(moves: &Moves, bytes: usize, budget: Budget) -> Result<Self, Stop> {
        // Each thread may have a copy, and be filtering it.
        let bytes_per_word = (2 * moves.cell_count + 50) * (rayon::current_num_threads() + 1);
        let size = MAX_WORDS.min(bytes / bytes_per_word);
        let _lease = Lease::new(budget.memory(), size * bytes_per_word)?;
        let setup = |(number, sends): (Recipe, &Cells)| {
            let sources = inverse(sends);
            let back = moves.sends.iter().position(|other| *other == sources)?;
            Some([(number, sources), (back as Recipe, sends.clone())])
        };
        let setups: Vec<Setup> = (0..).zip(&moves.sends).filter_map(setup).collect();
        let mut maker = Maker { moves, setups, recipes: Recipes::default(), budget };
        let seeds = maker.seeds(size)?;
        let mut words = seeds.subset([]);
        for seed in 0..seeds.len() {
            words.merge(&maker.conjugates(&seeds.subset([seed]), size / seeds.len())?);
        }
        Ok(Self { words, recipes: maker.recipes, _lease })
    }
}

struct Maker<'a> {
    moves: &'a Moves,
    setups: Vec<Setup>,
    recipes: Recipes,
    budget: Budget<'a>,
}

impl Maker<'_> {
    /// For each orbit, the commutator of a move and a conjugate of one that stirs it and moves the fewest tiles.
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
        let (mut best, mut seeds) = (Vec::from_iter(best.into_values()), Filling::new(count, 0));
        best.sort_by_key(|&(_, index, place, _)| (index, place));
        for (_, index, place, word) in best {
            let (first, [(second, _), (back, _)]) = (conjugates.recipes[index], &self.setups[place]);
            let undo = |&number: &u8| {
                self.setups
                    .iter()
                    .find(|[(own, _), _]| *own == Recipe::from(number))
                    .map(|[_, (back, _)]| *back)
            };
            let undone = Vec::from_iter(self.recipes.moves(first).iter().rev().filter_map(undo));
            let parts = [*second].into_iter().chain(undone).chain([*back]);
            let recipe = parts.fold(first, |recipe, part| self.recipes.joined(recipe, part));
            seeds.add(&word, 2 * conjugates.lengths[index] + 2, || recipe);
        }
        Ok(seeds.pool)
    }

    /// Breadth-first search from `words` that are equally long, over setup moves, for about so many.
    fn conjugates(&mut self, words: &Pool, size: usize) -> Result<Pool, Stop> {
        let (count, mut done) = (self.moves.cell_count, 0);
        let (mut all, mut half, mut whole) = (Filling::new(count, size), identity(count), identity(count));
        (0..words.len())
            .for_each(|word| all.add(words.cells(word), words.lengths[word], || words.recipes[word]));
        while done < all.pool.len() && all.pool.len() < size {
            self.budget.check()?;
            let (length, recipe) = (all.pool.lengths[done], all.pool.recipes[done]);
            for [(there, setup), (back, undo)] in &self.setups {
                then(setup, all.pool.cells(done), &mut half);
                then(&half, undo, &mut whole);
                all.add(&whole, length + 2, || {
                    let first = self.recipes.joined(*there, recipe);
                    self.recipes.joined(first, *back)
                });
            }
            done += 1;
        }
        Ok(all.pool)
    }
}
