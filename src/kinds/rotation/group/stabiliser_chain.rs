//! Tests whether some permutation in the group that the moves generate takes a board to a goal.

use super::pieces::Pieces;
use crate::kinds::rotation::layout::moves::{Cells, Moves, composed, identity, inverse, permuted};
use crate::kinds::rotation::target::{ANY, Target};
use crate::runtime::{Budget, Lease, Stop};

/// The choices that may be tried for a board. It needs one for each piece, if all can be told apart.
const MAX_CHOICES: usize = 4096;

/// A stabiliser chain, by Knuth's form of the Schreier–Sims algorithm. Cells are renumbered so that the
/// most telling come first, and level `k` fixes those before `k`.
pub struct StabiliserChain {
    /// For each new number its cell, and the class that is wanted there.
    cells: Cells,
    wanted: Cells,
    levels: Vec<Level>,
    _lease: Lease,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reach {
    /// Some sequence of moves reaches the goal, and brings to each cell the tile of this one.
    By(Cells),
    Never,
    /// Too many pieces are alike.
    Unknown,
}

struct Level {
    generators: Vec<Cells>,
    /// For each cell that this level can send its own to: a permutation that does so, and its inverse.
    transversal: Vec<Option<(Cells, Cells)>>,
}

impl StabiliserChain {
    /// The work of building it.
    pub fn cost(moves: &Moves, pieces: &Pieces) -> f64 {
        ((moves.cell_count * pieces.0.len()) as f64).powi(2) / 2.0
    }

    pub fn new(moves: &Moves, target: &Target, pieces: &Pieces, budget: Budget) -> Result<Self, Stop> {
        let count = moves.cell_count;
        let _lease = Lease::new(budget.memory(), count * count * (count + 128))?;
        let cells = pieces.most_telling_first(moves, target);
        let (numbers, wanted) = (inverse(&cells), composed(&cells, &target.wanted));
        let level = |own: usize| {
            let transversal =
                (0..count).map(|cell| (cell == own).then(|| (identity(count), identity(count)))).collect();
            Level { generators: Vec::new(), transversal }
        };
        let mut chain = Self { cells, wanted, levels: (0..count).map(level).collect(), _lease };
        for sends in &moves.sends {
            chain.add(0, composed(&composed(&chain.cells, sends), &numbers), budget)?;
        }
        Ok(chain)
    }

    pub fn reach(&self, board: &[u8]) -> Reach {
        match self.fill(0, &self.cells, board, &mut { MAX_CHOICES }) {
            Reach::By(sources) => Reach::By(permuted(&self.cells, &sources)),
            other => other,
        }
    }

    /// Backtracks over the tiles that the levels from `own` on can bring to their cells. Each cell so far has
    /// the tile of one of `sources`.
    fn fill(&self, own: usize, sources: &Cells, board: &[u8], choices: &mut usize) -> Reach {
        let Some(&wanted) = self.wanted.get(own) else { return Reach::By(sources.clone()) };
        for (cell, coset) in self.levels[own].transversal.iter().enumerate().skip(own) {
            let is_wanted = wanted == ANY || board[usize::from(sources[cell])] == wanted;
            let Some((sends, _)) = coset.as_ref().filter(|_| is_wanted) else { continue };
            let Some(left) = choices.checked_sub(usize::from(cell != own)) else { return Reach::Unknown };
            *choices = left;
            match self.fill(own + 1, &composed(sends, sources), board, choices) {
                Reach::Never => {}
                decided => return decided,
            }
        }
        Reach::Never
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
