//! Reads the rows of a checkers `board`.

use super::setup::Setup;
use crate::kinds::draughts::{Board, Game, Piece, Square};
use crate::model::Side;
use crate::model::canvas::Item;
use crate::model::schema::notes::Role;
use crate::model::schema::{Checked, Context, Statement, check_widths};
use crate::syntax::{Rule, characters};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};
use crate::text::source::Span;

/// How many rows or columns a board may have. Files are named by single letters.
const SIDES: std::ops::RangeInclusive<usize> = 2..=26;

type Row = Vec<(Option<Piece>, Span)>;

/// Reads a `board` statement. `rules` is the game, if one is given, with the span of the statement that names it. The
/// game fixes the board's size.
pub(super) fn read(statement: &Statement, rules: Option<(Game, Span)>, cx: &mut Context) -> Checked<Setup> {
    cx.strictly(|cx| {
        let spans = statement.rows();
        let rows: Vec<Checked<Row>> = spans.iter().map(|&row| read_row(row, cx)).collect();
        let lengths: Vec<_> = rows
            .iter()
            .zip(spans)
            .filter_map(|(row, &span)| Some((row.as_ref().ok()?.len(), span)))
            .collect();
        let width = check_widths(&lengths, "board", cx);
        let rows = rows.into_iter().collect::<Checked<Vec<Row>>>()?;
        if !SIDES.contains(&width) || !SIDES.contains(&rows.len()) {
            let message =
                format!("this board has {} of {}", counted(rows.len(), "row"), counted(width, "square"));
            let diagnostic = Diagnostic::new(Code::OverLimit, statement.keyword, message);
            return cx.fail(
                diagnostic.help("a board is from 2×2 to 26×26; end each row with a line break or `;`"),
            );
        }
        if let Some((game, span)) = rules.filter(|(game, _)| [width, rows.len()] != [game.side() as usize; 2])
        {
            let message = format!(
                "this board is {width}×{}, but {} draughts is played on {side}×{side}",
                rows.len(),
                game.rules().adjective,
                side = game.side()
            );
            return cx.fail(
                Diagnostic::new(Code::IllegalPosition, statement.keyword, message)
                    .related(span, "the rules are chosen here"),
            );
        }
        let mut places = Vec::new();
        let mut board = Board::empty(width as i8, rows.len() as i8);
        for (rank, row) in (0..).zip(rows.iter().rev()) {
            for (file, &(piece, span)) in (0..board.width).zip(row) {
                let square = Square { file, rank };
                board.put(square, piece);
                places.extend(piece.map(|_| (square, span)));
                if let Some(notes) = &mut cx.notes {
                    let number = rules.and_then(|(game, _)| game.shown_number(square));
                    let name =
                        number.map_or(square.to_string(), |number| format!("{square}, square {number}"));
                    notes.mention(span, name, Role::Square(board.content(square)), None);
                }
            }
        }
        if let Some(notes) = &mut cx.notes {
            let letters =
                |row: &Row| row.iter().map(|(piece, _)| piece.map_or(".", Piece::letter).into()).collect();
            notes.grids.insert(
                statement.keyword.start,
                rows.iter().zip(spans).map(|(row, span)| (span.start, letters(row))).collect(),
            );
        }
        Ok(Setup { board, origin: statement.keyword, turn: None, places })
    })
}

/// The squares of each row of a `board`, as they are written.
pub(super) fn items(statement: &Statement, cx: &mut Context) -> Checked<Vec<Vec<Item>>> {
    let item = |(piece, span): (Option<Piece>, Span)| (piece.map_or(".", Piece::letter).into(), span);
    cx.each(statement.rows(), |cx, &row| Ok(read_row(row, cx)?.into_iter().map(item).collect()))
}

fn read_row(row: Span, cx: &mut Context) -> Checked<Row> {
    let tokens = cx.read(Rule::item_row, row)?;
    cx.each(
        tokens.iter().flat_map(|&token| characters(token, cx.text)).collect::<Vec<_>>(),
        |cx, (letter, span)| {
            let side = match letter {
                '.' => return Ok((None, span)),
                'w' | 'W' => Side::White,
                'b' | 'B' => Side::Black,
                _ => {
                    let message = format!("{} is not a piece", quoted(&letter.to_string()));
                    let help = "`w` and `b` are men, `W` and `B` kings, and `.` is an empty square";
                    return cx.fail(Diagnostic::new(Code::UnknownPiece, span, message).help(help));
                }
            };
            Ok((Some(Piece { side, king: letter.is_uppercase() }), span))
        },
    )
}
