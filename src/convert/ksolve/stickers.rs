//! Turns oriented pieces into cells and tiles. A piece with N orientations becomes N stickers, and turning the piece
//! shifts them cyclically.

use super::sets::{Arrangement, Set};
use crate::convert::fault;
use crate::kinds::rotation::layout::moves::{Cells, inverse};
use crate::model::scene::Place;
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::capitalized;

/// The most pieces that stand side by side in the grid. A larger set continues in further rows.
const MAX_PIECES_IN_A_ROW: usize = 20;

pub(super) struct Stickers {
    /// The stickers in reading order. The grid has a column for each piece, and a row for each of its stickers.
    pub all: Vec<Sticker>,
    /// For each set, the letters that its cells' names start with.
    pub prefixes: Vec<String>,
}

pub(super) struct Sticker {
    pub place: Place,
    set: usize,
    piece: usize,
    side: usize,
    sides: usize,
}

impl Stickers {
    pub(super) fn new(sets: &[Set]) -> Self {
        let (mut all, mut prefixes, mut row) = (Vec::new(), Vec::<String>::new(), 0);
        for (set, Set { name, size, orientations: sides }) in sets.iter().enumerate() {
            let own: String =
                name.chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
            let mut choices =
                (1..=own.len().min(3)).map(|length| own[..length].into()).chain((0..).map(letters));
            prefixes.extend(choices.find(|prefix| !prefixes.contains(prefix)));
            let width = size.div_ceil(size.div_ceil(MAX_PIECES_IN_A_ROW));
            for (first, side) in
                (0..*size).step_by(width).flat_map(|first| (0..*sides).map(move |side| (first, side)))
            {
                let sticker =
                    |piece| Sticker { place: (row, piece - first), set, piece, side, sides: *sides };
                all.extend((first..(first + width).min(*size)).map(sticker));
                row += 1;
            }
        }
        Self { all, prefixes }
    }

    pub(crate) fn cell_names(&self) -> Vec<String> {
        self.all.iter().map(|sticker| self.name(sticker, sticker.piece, Some(sticker.side))).collect()
    }

    /// The tile on each cell in `position`. A piece whose orientation is `?` in `solved` has the same tile on all its
    /// stickers.
    pub(super) fn tiles(
        &self,
        position: &[Arrangement],
        solved: &[Arrangement],
    ) -> Result<Vec<String>, Diagnostic> {
        let tile = |sticker: &Sticker| {
            let (here, solved) = (&position[sticker.set], &solved[sticker.set]);
            let piece = here.pieces[sticker.piece];
            let is_free = solved
                .pieces
                .iter()
                .zip(&solved.turns)
                .any(|(&other, turn)| other == piece && turn.is_none());
            let side = match here.turns[sticker.piece] {
                None if is_free || sticker.sides == 1 => None,
                Some(_) if is_free && !std::ptr::eq(here, solved) => None,
                Some(turn) if !is_free || sticker.sides == 1 => Some((sticker.side + turn) % sticker.sides),
                _ => {
                    return Err(fault(
                        here.span,
                        "a piece's orientation is `?` here, but not everywhere in the solved position",
                    ));
                }
            };
            let name = self.name(sticker, piece, side);
            Ok(capitalized(&name))
        };
        self.all.iter().map(tile).collect()
    }

    /// The permutation of the cells that a move makes. Its `block` says, for each place, where the new piece comes
    /// from and by how much that piece is turned.
    pub(super) fn sends(&self, block: &[Arrangement]) -> Cells {
        let source = |to: &Sticker| {
            let (piece, turn) = (block[to.set].pieces[to.piece], block[to.set].turns[to.piece].unwrap_or(0));
            let from = (to.set, piece, (to.side + turn) % to.sides);
            self.all
                .iter()
                .position(|sticker| (sticker.set, sticker.piece, sticker.side) == from)
                .map(|cell| cell as u8)
        };
        inverse(&Cells::from_iter(self.all.iter().filter_map(source)))
    }

    fn name(&self, sticker: &Sticker, piece: usize, side: Option<usize>) -> String {
        let side = side.filter(|_| sticker.sides > 1).map_or(String::new(), letters);
        format!("{}{}{side}", self.prefixes[sticker.set], piece + 1)
    }
}

/// Writes `number`, counted from 0, as `a` to `z`, then `aa` and so on.
fn letters(number: usize) -> String {
    let before = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (number % 26) as u8))
}
