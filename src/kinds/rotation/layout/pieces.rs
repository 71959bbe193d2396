//! Finds a layout's *pieces*: sets of cells whose tiles always travel together, as the stickers of a cube's
//! corner do. They are a block system of the group.

use std::hash::Hash;

use foldhash::HashMap;

use super::moves::{Cells, Moves};
use crate::model::play::Site;
use crate::text::sorting::SharedSort;

/// A block of more cells than this is treated as single cells, since it can have too many orientations.
const MAX_STICKERS: usize = 6;

/// A partition of the cells into pieces. Every move takes each piece to a piece. In most layouts every piece
/// is a single cell.
pub(crate) struct Pieces(pub Vec<Cells>);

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
        sorted.sort_on(|&cell| blocks[usize::from(cell)]);
        let blocks = sorted.chunk_by(|&a, &b| blocks[usize::from(a)] == blocks[usize::from(b)]);
        let pieces =
            blocks.flat_map(|block| block.chunks(if block.len() > MAX_STICKERS { 1 } else { block.len() }));
        Self(pieces.map(Cells::from_slice).collect())
    }

    /// Whether some piece has several cells.
    pub(crate) fn are_joined(&self) -> bool {
        self.0.iter().any(|piece| piece.len() > 1)
    }

    /// The pieces of several cells that some move takes to another place. A wheel that only turns is left out.
    pub(super) fn travelling(self, moves: &Moves) -> Vec<Vec<Site>> {
        let travels =
            |piece: &Cells| moves.sends.iter().any(|sends| !piece.contains(&sends[usize::from(piece[0])]));
        let pieces = self.0.into_iter().filter(|piece| piece.len() > 1 && travels(piece));
        pieces.map(|piece| piece.into_iter().map(Site::from).collect()).collect()
    }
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
