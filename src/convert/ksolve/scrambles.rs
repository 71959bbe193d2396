//! Reads a scramble file, which has positions, and algorithms (sequences of moves) to apply to the solved position.

use foldhash::HashMap;

use super::definition::Definition;
use super::moves::{NamedMoves, steps};
use super::reader::{Line, Reader};
use super::sets::{Arrangement, read_block};
use crate::convert::fault;
use crate::kinds::rotation::layout::moves::{Cells, composed, identity, inverse};
use crate::syntax::Text;
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::quoted;

/// The names of the layout's moves, by their permutations. Several moves may have the same one.
pub(super) type MoveNames = HashMap<Cells, Vec<Text>>;

/// How an imported puzzle states its starting position.
pub(super) enum Start {
    /// A sequence of the layout's moves.
    Scramble(Vec<Text>),
    /// The tile on each cell.
    Board(Vec<String>),
}

/// Reads the block that `head` opens.
pub(crate) fn read_start(
    reader: &mut Reader,
    head: &Line,
    definition: &Definition,
    names: &MoveNames,
) -> Result<Start, Diagnostic> {
    match head.first {
        "Scramble" | "ScrambleState" | "StartState" => {
            read_position(reader, head, definition).map(Start::Board)
        }
        "ScrambleAlg" => read_algorithm(reader, head, definition, names),
        _ => Err(head.unknown("`Scramble`, `ScrambleState` or `ScrambleAlg`")),
    }
}

fn read_position(
    reader: &mut Reader,
    head: &Line,
    definition: &Definition,
) -> Result<Vec<String>, Diagnostic> {
    let Definition { sets, solved, stickers, .. } = definition;
    let mut position = Vec::new();
    for ((given, solved), set) in read_block(reader, head, sets)?.into_iter().zip(solved).zip(sets) {
        let arrangement = given.unwrap_or_else(|| Arrangement::unturned(solved.pieces.clone(), head.span));
        if !arrangement.has_the_pieces_of(solved) {
            let message =
                format!("these are not the pieces that {} has in the solved position", quoted(&set.name));
            return Err(fault(arrangement.span, message)
                .help("`Scramble` counts pieces from 1, and `ScrambleState` from 0"));
        }
        position.push(arrangement);
    }
    stickers.tiles(&position, solved)
}

/// Reads a `ScrambleAlg` block. If some step is no move of the layout, such as a turn of the whole puzzle, the result
/// is a board instead of a scramble.
fn read_algorithm(
    reader: &mut Reader,
    head: &Line,
    Definition { goal, moves, .. }: &Definition,
    names: &MoveNames,
) -> Result<Start, Diagnostic> {
    let (source, mut sends, mut named) = (reader.source, identity(goal.len()), Some(Vec::new()));
    while let Some(line) = reader.line_in(head)? {
        for step in steps(source, &line.fields) {
            let effect = moves.effect(source.slice(step)).ok_or_else(|| NamedMoves::unknown(source, step))?;
            sends = composed(&sends, effect);
            match (&mut named, names.get(effect)) {
                (Some(named), Some(alike)) => {
                    let as_written = alike.iter().find(|name| name.as_str() == source.slice(step));
                    named.push(as_written.unwrap_or(&alike[0]).clone());
                }
                _ => named = None,
            }
        }
    }
    let board =
        || Start::Board(inverse(&sends).iter().map(|&from| goal[usize::from(from)].clone()).collect());
    Ok(named.map_or_else(board, Start::Scramble))
}
