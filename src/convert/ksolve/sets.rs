//! A puzzle's sets of pieces, and the blocks that say where each piece is and how it is turned.

use super::reader::{Line, Reader};
use crate::convert::fault;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

/// The highest number that a piece may have, as in twsearch.
const MAX_PIECE: usize = 255;

pub(super) struct Set {
    pub name: String,
    pub size: usize,
    pub orientations: usize,
}

/// The permutation and the orientations that a block gives to one set.
#[derive(Clone)]
pub(super) struct Arrangement {
    /// The piece in each place, counted from 0.
    pub pieces: Vec<usize>,
    /// The orientation that the block lists for each place, or `None` for `?`.
    pub turns: Vec<Option<usize>>,
    pub span: Span,
}

impl Arrangement {
    pub(crate) fn unturned(pieces: Vec<usize>, span: Span) -> Self {
        Self { turns: vec![Some(0); pieces.len()], pieces, span }
    }

    pub(super) fn in_order(set: &Set, span: Span) -> Self {
        Self::unturned((0..set.size).collect(), span)
    }

    pub(crate) fn has_the_pieces_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|arrangement| {
            let mut pieces = arrangement.pieces.clone();
            pieces.sort_ascending();
            pieces
        });
        own == others
    }
}

/// Reads the block that `head` opens. Returns each set's arrangement, or `None` for a set that the block leaves out.
///
/// `Solved`, `Move` and `Scramble` count pieces from 1, and the other blocks from 0.
pub(crate) fn read_block(
    reader: &mut Reader,
    head: &Line,
    sets: &[Set],
) -> Result<Vec<Option<Arrangement>>, Diagnostic> {
    let first_piece = usize::from(matches!(head.first, "Solved" | "Move" | "Scramble"));
    let mut block: Vec<Option<Arrangement>> = vec![None; sets.len()];
    let mut next = reader.line_in(head)?;
    while let Some(name) = next {
        let Some(set) = sets.iter().position(|set| set.name == name.first) else {
            let names = listed(sets.iter().map(|set| quoted(&set.name)), "or");
            return Err(name.unknown(&format!("`End`, or the name of a set: {names}")));
        };
        name.arguments::<0>(name.first)?;
        if block[set].is_some() {
            return Err(fault(name.span, format!("this block has the set {} twice", quoted(name.first))));
        }
        let is_row = |line: &Line| {
            sets.iter().all(|set| set.name != line.first) && !line.first.starts_with(char::is_alphabetic)
        };
        let Some(row) = reader.line_in(head)?.filter(is_row) else {
            return Err(fault(name.span, format!("the set {} has no row of pieces", quoted(name.first))));
        };
        let piece = |&field: &Span| match reader.source.slice(field).starts_with('?') {
            true => Err(Diagnostic::new(
                Code::CannotImport,
                field,
                "a .puz file cannot express a piece that is `?`",
            )
            .help("give pieces that need not be told apart the same number in `Solved`")),
            false => Ok(reader.number(field, "a piece", first_piece..=MAX_PIECE)? - first_piece),
        };
        let pieces = full_row(&row, &sets[set])?.iter().map(piece).collect::<Result<_, _>>()?;
        let arrangement = block[set].insert(Arrangement::unturned(pieces, row.span));
        next = reader.line_in(head)?;
        if let Some(row) = next.take_if(|line| is_row(line)) {
            let turn = |&field: &Span| match reader.source.slice(field) {
                "?" => Ok(None),
                _ => reader.number(field, "an orientation", 0..=sets[set].orientations - 1).map(Some),
            };
            arrangement.turns = full_row(&row, &sets[set])?.iter().map(turn).collect::<Result<_, _>>()?;
            arrangement.span = arrangement.span.to(row.span);
            next = reader.line_in(head)?;
        }
    }
    Ok(block)
}

/// The fields of `row`, if it has one for each piece of `set`.
fn full_row<'a>(row: &'a Line, set: &Set) -> Result<&'a [Span], Diagnostic> {
    let (has, needs) = (counted(row.fields.len(), "number"), counted(set.size, "piece"));
    match row.fields.len() == set.size {
        true => Ok(&row.fields),
        false => {
            Err(fault(row.span, format!("this row has {has}, but the set {} has {needs}", quoted(&set.name))))
        }
    }
}
