//! Proofs from the group that the moves generate, which need no search.

use crate::kinds::rotation::target::{ANY, Target};
use crate::layout::moves::{Cells, Moves, composed, identity, inverse};
use crate::search::{Budget, Lease, Stop};

pub const WRONG_PARITY: &str = "every move is an even permutation, and the board is an odd one";
pub const OUTSIDE_GROUP: &str = "no combination of the moves makes this permutation";

/// The tiles that are alone in their class, so that it is known where each must go.
pub struct Pins {
    /// For each orbit and class, the tile's goal cell, or `ANY`.
    homes: Vec<Cells>,
    /// The goal cells of those tiles.
    cells: Vec<u8>,
    /// The cells of the orbits whose tiles are all pinned, if every move has the same parity on them,
    /// and whether that is odd.
    parity: Option<(Vec<u8>, bool)>,
}

impl Pins {
    pub fn new(moves: &Moves, target: &Target) -> Self {
        let (mut homes, mut cells, mut whole) = (Vec::new(), Vec::new(), Vec::new());
        for orbit in &moves.orbits {
            let class = |cell: u8| target.first[usize::from(cell)];
            let lone: Vec<u8> = orbit
                .iter()
                .copied()
                .filter(|&cell| orbit.iter().filter(|&&other| class(other) == class(cell)).count() == 1)
                .collect();
            let mut home: Cells = orbit.iter().map(|_| ANY).collect();
            // A lone tile that the goal does not name has a home only if no other cell is free.
            let free = orbit.iter().filter(|&&cell| target.wanted[usize::from(cell)] == ANY).count();
            let before = cells.len();
            for cell in lone.into_iter().filter(|&cell| free == 1 || target.wanted[usize::from(cell)] != ANY)
            {
                home[usize::from(class(cell))] = cell;
                cells.push(cell);
            }
            if cells.len() - before == orbit.len() {
                whole.extend(orbit);
            }
            homes.push(home);
        }
        let odd = is_odd(&moves.sends[0], &whole);
        let uniform = !whole.is_empty() && moves.sends.iter().all(|sends| is_odd(sends, &whole) == odd);
        Self { homes, cells, parity: uniform.then_some((whole, odd)) }
    }

    /// For each pinned goal cell, where its tile is now.
    fn places(&self, moves: &Moves, board: &[u8]) -> Cells {
        let mut places = identity(board.len());
        for (orbit, homes) in moves.orbits.iter().zip(&self.homes) {
            for &cell in orbit {
                let home = homes[usize::from(board[usize::from(cell)])];
                if home != ANY {
                    places[usize::from(home)] = cell;
                }
            }
        }
        places
    }

    /// Raises a bound on the distance to the next that parity allows; `None` if it allows none.
    pub fn round_up(&self, moves: &Moves, board: &[u8], bound: usize) -> Option<usize> {
        let Some((cells, moves_are_odd)) = &self.parity else { return Some(bound) };
        let odd = is_odd(&self.places(moves, board), cells);
        if *moves_are_odd { Some(bound + (bound + usize::from(odd)) % 2) } else { (!odd).then_some(bound) }
    }

    /// Whether the group can rule out more than the orbits do.
    pub fn are_telling(&self) -> bool {
        self.cells.len() > 1
    }
}

/// The parity of a permutation on `cells`, which it maps among themselves.
fn is_odd(sends: &[u8], cells: &[u8]) -> bool {
    let (mut seen, mut swaps) = ([false; 256], 0);
    for &first in cells {
        let mut cell = first;
        while !std::mem::replace(&mut seen[usize::from(cell)], true) {
            cell = sends[usize::from(cell)];
            swaps += usize::from(cell != first);
        }
    }
    swaps % 2 == 1
}

/// A stabiliser chain, by Knuth's form of the Schreier–Sims algorithm. Cells are renumbered so that the
/// pinned ones come first, and level `k` fixes those before `k`.
pub struct Group {
    /// Each cell's new number.
    numbers: Cells,
    levels: Vec<Level>,
    _lease: Lease,
}

struct Level {
    generators: Vec<Cells>,
    /// For each cell that this level can send its own to: a permutation that does so, and its inverse.
    ways: Vec<Option<(Cells, Cells)>>,
}

impl Group {
    /// In the engine's units of work.
    pub fn cost(moves: &Moves) -> f64 {
        (moves.cell_count as f64).powi(4) / 8.0
    }

    pub fn new(moves: &Moves, pins: &Pins, budget: Budget) -> Result<Self, Stop> {
        let count = moves.cell_count;
        let _lease = Lease::new(budget.memory, count * count * (count + 128))?;
        let others = identity(count).into_iter().filter(|cell| !pins.cells.contains(cell));
        let order: Cells = pins.cells.iter().copied().chain(others).collect();
        let level = |own: usize| {
            let ways =
                (0..count).map(|cell| (cell == own).then(|| (identity(count), identity(count)))).collect();
            Level { generators: Vec::new(), ways }
        };
        let mut group = Self { numbers: inverse(&order), levels: (0..count).map(level).collect(), _lease };
        for sends in &moves.sends {
            group.add(0, composed(&composed(&order, sends), &group.numbers), budget)?;
        }
        Ok(group)
    }

    /// Whether some sequence of moves brings every pinned tile home.
    pub fn allows(&self, moves: &Moves, pins: &Pins, board: &[u8]) -> bool {
        let places = pins.places(moves, board);
        let images = pins.cells.iter().map(|&cell| self.numbers[usize::from(places[usize::from(cell)])]);
        self.sifts(0, images.collect())
    }

    /// Whether the levels from `first` on can make a permutation that begins like `sends`.
    fn sifts(&self, first: usize, mut sends: Cells) -> bool {
        let sends = &mut sends[..];
        for own in first..sends.len() {
            if usize::from(sends[own]) != own {
                let Some((_, back)) = &self.levels[own].ways[usize::from(sends[own])] else { return false };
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
            level.ways.iter().flatten().map(|(way, _)| composed(way, &generator)).collect();
        level.generators.push(generator);
        while let Some(sends) = waiting.pop() {
            budget.check()?;
            let level = &mut self.levels[own];
            match &mut level.ways[usize::from(sends[own])] {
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
