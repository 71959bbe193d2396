//! Finds a layout's *pieces*: sets of cells whose tiles always travel together, as the stickers of a cube's
//! corner do. They are a block system of the group.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::kinds::rotation::target::{ANY, Target};

/// A block of more cells than this is treated as single cells, since it can have too many orientations.
const MAX_STICKERS: usize = 6;

/// A partition of the cells into pieces. Every move takes each piece to a piece. In most layouts every piece
/// is a single cell.
pub(crate) struct Pieces(pub Vec<Cells>);

/// The orbit of each of a piece's cells and the class that the goal wants there, sorted.
pub(super) type Colouring = Vec<(usize, u8)>;

impl Pieces {
    /// Finds the pieces by partition refinement: two cells stay in one block if the same moves turn them, and
    /// every move sends them to cells of one block.
    pub(crate) fn of(moves: &Moves) -> Self {
        let cells = || 0..moves.cell_count;
        let turning =
            |cell| Cells::from_iter((0..moves.len()).map(|number| moves.turns(number, cell).into()));
        let is_still = |cell| (0..moves.len()).all(|number| !moves.turns(number, cell));
        let mut blocks = numbered(cells().map(|cell| (turning(cell), is_still(cell).then_some(cell))));
        loop {
            let images =
                |cell| Cells::from_iter(moves.sends.iter().map(|sends| blocks[usize::from(sends[cell])]));
            let finer = numbered(cells().map(|cell| (blocks[cell], images(cell))));
            if std::mem::replace(&mut blocks, finer) == blocks {
                break;
            }
        }
        let mut sorted = Cells::from_iter(cells().map(|cell| cell as u8));
        sorted.sort_by_key(|&cell| blocks[usize::from(cell)]);
        let blocks = sorted.chunk_by(|&a, &b| blocks[usize::from(a)] == blocks[usize::from(b)]);
        let pieces =
            blocks.flat_map(|block| block.chunks(if block.len() > MAX_STICKERS { 1 } else { block.len() }));
        Self(pieces.map(Cells::from_slice).collect())
    }

    /// Whether some piece has several cells.
    pub(crate) fn are_joined(&self) -> bool {
        self.0.iter().any(|piece| piece.len() > 1)
    }

    /// The colouring of each piece. Pieces with different colourings can be told apart, even if single tiles
    /// repeat.
    pub(crate) fn colourings(&self, moves: &Moves, target: &Target) -> Vec<Colouring> {
        let colouring = |piece: &Cells| {
            let mut colouring = Vec::from_iter(
                piece.iter().map(|&cell| (moves.orbit_of(cell), target.wanted[usize::from(cell)])),
            );
            colouring.sort_unstable();
            colouring
        };
        self.0.iter().map(colouring).collect()
    }

    /// Orders the cells as a base for the stabiliser chain: piece by piece, beginning with the pieces that
    /// the fewest others could replace in the goal, so that backtracking has few choices.
    pub(crate) fn base_order(&self, moves: &Moves, target: &Target) -> Cells {
        let colourings = self.colourings(moves, target);
        let mut pieces = Vec::from_iter(colourings.iter().zip(&self.0));
        pieces.sort_by_cached_key(|&(colouring, _)| {
            let free = colouring.iter().filter(|&&(_, class)| class == ANY).count();
            let alike = colourings.iter().filter(|&other| other == colouring).count();
            (free, alike, colouring.windows(2).any(|pair| pair[0] == pair[1]), colouring)
        });
        pieces.into_iter().flat_map(|(_, piece)| piece).copied().collect()
    }
}

/// Every position and orientation to which moves can take `piece`. Each is the list of cells that its tiles
/// then lie on, in the order of `piece`.
pub(crate) fn placements(piece: &Cells, moves: &Moves) -> Vec<Cells> {
    let (mut all, mut seen, mut done) = (vec![piece.clone()], HashSet::from_iter([piece.clone()]), 0);
    while let Some(cells) = all.get(done).cloned() {
        let moved = moves
            .sends
            .iter()
            .map(|sends| Cells::from_iter(cells.iter().map(|&cell| sends[usize::from(cell)])));
        all.extend(moved.filter(|cells| seen.insert(cells.clone())));
        done += 1;
    }
    all
}

/// Numbers the distinct keys in order of first appearance, and returns each key's number.
fn numbered<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Cells {
    let mut numbers = HashMap::default();
    let number = |key| {
        let fresh = numbers.len() as u8;
        *numbers.entry(key).or_insert(fresh)
    };
    keys.map(number).collect()
}
