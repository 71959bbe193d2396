//! A layout's moves as permutations of its cells.
//!
//! Throughout, a permutation called `sends` gives for each cell the cell that its tile goes to.

use smallvec::{SmallVec, smallvec};

use crate::syntax::Text;
use crate::text::sorting::SharedSort;

pub const MAX_CELLS: usize = 255;
pub const MAX_MOVES: usize = 255;

/// One byte for each cell.
pub type Cells = SmallVec<[u8; 32]>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Moves {
    /// The moves' names in dictionary order, so that comparing two moves' numbers compares their names.
    pub names: Vec<Text>,
    /// For each move and cell, where the tile goes.
    pub sends: Vec<Cells>,
    /// The sets of cells among which tiles can travel, each in rising order.
    pub orbits: Vec<Vec<u8>>,
    pub cell_count: usize,
}

impl Moves {
    pub fn new(cell_count: usize, mut moves: Vec<(Text, Cells)>) -> Self {
        moves.sort_ascending();
        let (names, sends): (Vec<_>, Vec<Cells>) = moves.into_iter().unzip();
        let (mut orbits, mut seen) = (Vec::new(), vec![false; cell_count]);
        for first in 0..cell_count {
            let (mut orbit, mut waiting) = (Vec::new(), vec![first as u8]);
            while let Some(cell) = waiting.pop() {
                if !std::mem::replace(&mut seen[cell as usize], true) {
                    orbit.push(cell);
                    waiting.extend(sends.iter().map(|sends| sends[cell as usize]));
                }
            }
            orbit.sort_unstable();
            orbits.extend((!orbit.is_empty()).then_some(orbit));
        }
        Self { names, sends, orbits, cell_count }
    }

    pub(crate) fn len(&self) -> usize {
        self.sends.len()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|other| other.as_str().cmp(name)).ok()
    }

    pub fn without(&self, locked: &[Text]) -> Self {
        let moves = self.names.iter().cloned().zip(self.sends.iter().cloned());
        Self::new(self.cell_count, moves.filter(|(name, _)| !locked.contains(name)).collect())
    }

    /// Whether two moves have the same effect in either order.
    pub fn commute(&self, first: usize, second: usize) -> bool {
        let (first, second) = (&self.sends[first], &self.sends[second]);
        first.iter().zip(second).all(|(&a, &b)| second[usize::from(a)] == first[usize::from(b)])
    }

    pub fn apply(&self, number: usize, board: &[u8]) -> Cells {
        permuted(&self.sends[number], board)
    }

    /// The index in `orbits` of the orbit that has `cell`.
    pub(crate) fn orbit_of(&self, cell: u8) -> usize {
        self.orbits.iter().position(|orbit| orbit.contains(&cell)).expect("every cell is in an orbit")
    }

    /// The board after the moves `numbers`, in order.
    pub fn play(&self, numbers: impl IntoIterator<Item = usize>, board: &[u8]) -> Cells {
        numbers.into_iter().fold(Cells::from_slice(board), |board, number| self.apply(number, &board))
    }

    /// Whether the move `number` takes the tile off `cell`.
    pub fn turns(&self, number: usize, cell: usize) -> bool {
        usize::from(self.sends[number][cell]) != cell
    }
}

pub fn identity(cell_count: usize) -> Cells {
    (0..cell_count as u8).collect()
}

pub(crate) fn permuted(sends: &[u8], board: &[u8]) -> Cells {
    let mut next: Cells = smallvec![0; board.len()];
    let cells = &mut next[..];
    for (&to, &tile) in sends.iter().zip(board) {
        cells[usize::from(to)] = tile;
    }
    next
}

pub fn inverse(sends: &[u8]) -> Cells {
    permuted(sends, &identity(sends.len()))
}

/// The permutation that does `first` and then `second`.
pub fn composed(first: &[u8], second: &[u8]) -> Cells {
    let mut both = Cells::from_slice(first);
    both.iter_mut().for_each(|cell| *cell = second[usize::from(*cell)]);
    both
}

/// A permutation's cycles of two or more cells, each starting from its lowest cell.
pub fn cycles(sends: &[u8]) -> Vec<Vec<usize>> {
    let from = |first: usize| {
        let next = |&cell: &usize| Some(usize::from(sends[cell])).filter(|&next| next != first);
        Vec::from_iter(std::iter::successors(Some(first), next))
    };
    (0..sends.len())
        .map(from)
        .filter(|cycle| cycle.len() > 1 && cycle.iter().min() == cycle.first())
        .collect()
}

/// A permutation's first power, its second, and so on, stopping before the identity.
pub fn powers(sends: &[u8]) -> impl Iterator<Item = Cells> {
    let (all, none) = (Some(Cells::from_slice(sends)), identity(sends.len()));
    std::iter::successors(all, |power| Some(composed(power, sends))).take_while(move |power| *power != none)
}

/// Whether a permutation is odd on `cells`, which it must map among themselves.
pub(crate) fn is_odd(sends: &[u8], cells: &[u8]) -> bool {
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
