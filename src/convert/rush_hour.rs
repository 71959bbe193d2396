//! The one-line boards of Michael Fogleman's Rush Hour database (michaelfogleman.com/rush).
//!
//! A line is a board, or its least number of moves, the board, and the number of positions that it can reach. A board has
//! a letter for each square in reading order: `o` or `.` is empty, `x` is a wall, and `A` is the car that must get out.

use super::fields::fields;
use super::{Imported, fault};
use crate::kinds::sliding::{KIND, MAX_SQUARES};
use crate::syntax::is_number;
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

pub fn import(source: &Source) -> Imported {
    Imported::until_a_fault(source, |imported| {
        for line in super::lines(source).filter(|&line| !source.slice(line).trim_start().starts_with('#')) {
            let (moves, board) = match Vec::from_iter(fields(source, line))[..] {
                _ if imported.is_full() => break,
                [] => continue,
                [board] => (None, board),
                [moves, board] | [moves, board, _] if is_number(source.slice(moves)) => (Some(moves), board),
                _ => {
                    let diagnostic = fault(line, "this line is not a Rush Hour board");
                    return Err(diagnostic.help(
                        "a line is a board, or its number of moves, the board, and its number of positions",
                    ));
                }
            };
            let (side, row) = check(source, board)?;
            let rows = |letter: &dyn Fn(usize, u8) -> char| {
                let letters = Vec::from_iter(
                    source.slice(board).bytes().enumerate().map(|(at, byte)| letter(at, byte).to_string()),
                );
                Vec::from_iter(letters.chunks(side).map(|row| row.join(" ")))
            };
            let exit = (row + 1) * side - source.slice(board).matches('A').count()..(row + 1) * side;
            let board_rows = rows(&|_, byte| if byte == b'o' { '.' } else { byte.into() });
            let goal_rows = rows(&|at, _| if exit.contains(&at) { 'A' } else { '?' });
            imported.puzzles += 1;
            imported.draft.block(format!("{} rush-{}", KIND.keyword, imported.puzzles), |draft| {
                draft.block("board", |draft| board_rows.iter().for_each(|row| draft.line(row)));
                draft.block("goal", |draft| goal_rows.iter().for_each(|row| draft.line(row)));
                let walls = source.slice(board).contains('x').then_some("fixed x");
                walls.into_iter().chain(["cars", "metric slides"]).for_each(|line| draft.line(line));
                // The database pads its numbers with zeros.
                let cost = moves.map(|moves| source.slice(moves).trim_start_matches('0'));
                cost.into_iter().for_each(|cost| draft.line(format_args!("expect cost {cost:0>1}")));
            });
        }
        Ok(())
    })
}

/// Returns the side of the board, and the row of the car `A`.
fn check(source: &Source, board: Span) -> Result<(usize, usize), Diagnostic> {
    let letters = source.slice(board);
    if let Some((at, letter)) =
        letters.char_indices().find(|&(_, letter)| !matches!(letter, 'A'..='Z' | 'o' | '.' | 'x'))
    {
        let diagnostic = fault(
            board.slice(at..at + letter.len_utf8()),
            format!("{} is not a square", quoted(&letter.to_string())),
        );
        return Err(diagnostic.help("a capital letter is a car, `o` or `.` is empty, and `x` is a wall"));
    }
    let side = letters.len().isqrt();
    if side * side != letters.len() || letters.len() > MAX_SQUARES {
        let diagnostic = fault(board, format!("this board has {}", counted(letters.len(), "square")));
        return Err(diagnostic
            .help(format!("a board is a square of at most {MAX_SQUARES}, and the usual one has 36")));
    }
    for car in 'A'..='Z' {
        let squares = Vec::from_iter(letters.match_indices(car).map(|(at, _)| at));
        let is_across = squares.windows(2).all(|pair| pair[1] == pair[0] + 1 && pair[1] % side > 0);
        let is_down = squares.windows(2).all(|pair| pair[1] == pair[0] + side);
        let message = match squares[..] {
            [] if car == 'A' => {
                return Err(fault(board, "this board has no car `A`, which must get out"));
            }
            [_] => format!("the car `{car}` has only one square"),
            _ if !is_across && !is_down => format!("the squares of the car `{car}` are not in one line"),
            _ if car == 'A' && !is_across => {
                "the car `A` must lie along a row, to get out on the right".into()
            }
            _ => continue,
        };
        return Err(fault(board.slice(squares[0]..squares[0] + 1), message));
    }
    Ok((side, letters.find('A').unwrap_or(0) / side))
}
