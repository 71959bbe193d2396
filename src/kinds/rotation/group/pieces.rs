//! Tells a layout's pieces apart by what the goal wants on them, and lists where they can go.

use foldhash::HashSet;

use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::kinds::rotation::layout::pieces::Pieces;
use crate::kinds::rotation::target::{ANY, Target};
use crate::text::sorting::SharedSort;

/// The orbit of each of a piece's cells and the class that the goal wants there, sorted.
pub(super) type Colouring = Vec<(usize, u8)>;

impl Pieces {
    /// The colouring of each piece. Pieces with different colourings can be told apart, even if single tiles
    /// repeat.
    pub(crate) fn colourings(&self, moves: &Moves, target: &Target) -> Vec<Colouring> {
        let colouring = |piece: &Cells| {
            let mut colouring = Vec::from_iter(
                piece.iter().map(|&cell| (moves.orbit_of(cell), target.wanted[usize::from(cell)])),
            );
            colouring.sort_ascending();
            colouring
        };
        self.0.iter().map(colouring).collect()
    }

    /// Orders the cells as a base for the stabiliser chain: piece by piece, beginning with the pieces that
    /// the fewest others could replace in the goal, so that backtracking has few choices.
    pub(crate) fn base_order(&self, moves: &Moves, target: &Target) -> Cells {
        let colourings = self.colourings(moves, target);
        let mut pieces = Vec::from_iter(colourings.iter().zip(&self.0));
        pieces.sort_on(|&(colouring, _)| {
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
