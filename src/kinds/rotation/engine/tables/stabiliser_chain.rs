//! Tests whether a permutation is in the group that the moves generate.

use super::pinned::PinnedTiles;
use crate::layout::moves::{Cells, Moves, composed, identity, inverse};
use crate::search::{Budget, Lease, Stop};

/// A stabiliser chain, by Knuth's form of the Schreier–Sims algorithm. Cells are renumbered so that the
/// pinned ones come first, and level `k` fixes those before `k`.
pub struct StabiliserChain {
    /// Each cell's new number.
    numbers: Cells,
    levels: Vec<Level>,
    _lease: Lease,
}

struct Level {
    generators: Vec<Cells>,
    /// For each cell that this level can send its own to: a permutation that does so, and its inverse.
    transversal: Vec<Option<(Cells, Cells)>>,
}

impl StabiliserChain {
    /// The work of building it, in leaves of the search.
    pub fn cost(moves: &Moves) -> f64 {
        (moves.cell_count as f64).powi(4) / 8.0
    }

    pub fn new(moves: &Moves, pinned: &PinnedTiles, budget: Budget) -> Result<Self, Stop> {
        let count = moves.cell_count;
        let _lease = Lease::new(budget.memory, count * count * (count + 128))?;
        let others = identity(count).into_iter().filter(|cell| !pinned.cells.contains(cell));
        let order: Cells = pinned.cells.iter().copied().chain(others).collect();
        let level = |own: usize| {
            let transversal =
                (0..count).map(|cell| (cell == own).then(|| (identity(count), identity(count)))).collect();
            Level { generators: Vec::new(), transversal }
        };
        let mut chain = Self { numbers: inverse(&order), levels: (0..count).map(level).collect(), _lease };
        for sends in &moves.sends {
            chain.add(0, composed(&composed(&order, sends), &chain.numbers), budget)?;
        }
        Ok(chain)
    }

    /// Whether some sequence of moves brings every pinned tile home.
    pub fn allows(&self, moves: &Moves, pinned: &PinnedTiles, board: &[u8]) -> bool {
        let places = pinned.places(moves, board);
        let images = pinned.cells.iter().map(|&cell| self.numbers[usize::from(places[usize::from(cell)])]);
        self.sifts(0, images.collect())
    }

    /// Whether the levels from `first` on can make a permutation that begins like `sends`.
    fn sifts(&self, first: usize, mut sends: Cells) -> bool {
        let sends = &mut sends[..];
        for own in first..sends.len() {
            if usize::from(sends[own]) != own {
                let Some((_, back)) = &self.levels[own].transversal[usize::from(sends[own])] else {
                    return false;
                };
                let back = &back[..];
                sends[own..].iter_mut().for_each(|cell| *cell = back[usize::from(*cell)]);
            }
        }
        true
    }

    fn add(&mut self, own: usize, generator: Cells, budget: Budget) -> Result<(), Stop> {
        if self.sifts(own, generator.clone()) {
            return Ok(());
        }
        let level = &mut self.levels[own];
        let mut waiting: Vec<Cells> =
            level.transversal.iter().flatten().map(|(coset, _)| composed(coset, &generator)).collect();
        level.generators.push(generator);
        while let Some(sends) = waiting.pop() {
            budget.check()?;
            let level = &mut self.levels[own];
            match &mut level.transversal[usize::from(sends[own])] {
                Some((_, back)) => {
                    let fixing = composed(&sends, back);
                    self.add(own + 1, fixing, budget)?;
                }
                unknown => {
                    waiting.extend(level.generators.iter().map(|generator| composed(&sends, generator)));
                    *unknown = Some((sends.clone(), inverse(&sends)));
                }
            }
        }
        Ok(())
    }
}
