//! Reads the rows of a `maze`.

use super::maze_mistakes::{refuse_hashes_as_walls, refuse_misleading_commas, refuse_spaces_as_floor};
use crate::model::canvas::Item;
use crate::model::schema::notes::{GridRow, Role};
use crate::model::schema::{Checked, Context, Statement, check_widths};
use crate::model::{Maze, Terrain, name_at};
use crate::syntax::{Rule, Text, Token, is_number};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

const LETTERS: &str = "`S` is the start, `G` a target and `X` a wall; `.` costs 1, and a number that much";
const MAX_COST: u32 = 1_000_000;

#[derive(Default)]
struct Reader {
    squares: Vec<Terrain>,
    start: Option<Span>,
    /// The rows as the formatter is to write them. It is empty unless the context takes notes.
    grid: Vec<GridRow>,
}

pub(super) fn read(statement: &Statement, cx: &mut Context) -> Checked<Maze> {
    let mut reader = Reader::default();
    let width = read_rows(statement, cx, |cx, row, span| reader.row(row, span, cx))?;
    let mut lacks = |what: &str| {
        cx.report(
            Diagnostic::new(Code::BadMaze, statement.keyword, format!("this maze has no {what}"))
                .help(LETTERS),
        )
    };
    reader.start.ok_or_else(|| lacks("start, `S`"))?;
    if !reader.squares.contains(&Terrain::Target) {
        return Err(lacks("target, `G`"));
    }
    if let Some(notes) = &mut cx.notes {
        notes.grids.insert(statement.keyword.start, reader.grid);
    }
    Ok(Maze { width, squares: reader.squares, diagonals: None })
}

/// Reads a maze that may have any number of starts and targets, with the squares of each row as they are written.
pub(super) fn read_items(statement: &Statement, cx: &mut Context) -> Checked<(Maze, Vec<Vec<Item>>)> {
    let (mut squares, mut rows) = (Vec::new(), Vec::new());
    let width = read_rows(statement, cx, |cx, _, row| {
        let mut items = Vec::new();
        for span in squares_of(row, cx)? {
            let terrain = terrain(&cx.text[span.range()], span).map_err(|fault| cx.report(fault))?;
            squares.push(terrain);
            items.push((terrain.written(), span));
        }
        let length = items.len();
        rows.push(items);
        Ok(length)
    })?;
    Ok((Maze { width, squares, diagonals: None }, rows))
}

/// Returns the maze's width. `read_row` is given each row's index and span, and returns how many squares it has.
fn read_rows(
    statement: &Statement,
    cx: &mut Context,
    mut read_row: impl FnMut(&mut Context, usize, Span) -> Checked<usize>,
) -> Checked<usize> {
    refuse_hashes_as_walls(statement.span, cx)?;
    refuse_spaces_as_floor(statement.rows(), cx)?;
    let lengths = cx
        .each(statement.rows().iter().enumerate(), |cx, (row, &span)| Ok((read_row(cx, row, span)?, span)))?;
    cx.strictly(|cx| Ok(check_widths(&lengths, "maze", cx)))
}

impl Reader {
    /// Reads one row, and returns how many squares it has. It stops at the row's first mistake, since a large maze may
    /// have the same mistake everywhere.
    fn row(&mut self, row: usize, span: Span, cx: &mut Context) -> Checked<usize> {
        let (first, mut items) = (self.squares.len(), Vec::new());
        for square in squares_of(span, cx)? {
            let written = &cx.text[square.range()];
            let terrain = terrain(written, square).map_err(|fault| cx.report(fault))?;
            if terrain == Terrain::Start
                && let Some(other) = self.start.replace(square)
            {
                let diagnostic = Diagnostic::new(Code::BadMaze, square, "this maze has a start already");
                return cx.fail(diagnostic.related(other, "it is here").help("a maze has one `S`"));
            }
            if let Some(notes) = &mut cx.notes {
                notes.mention(
                    square,
                    name_at((row, self.squares.len() - first)),
                    Role::Terrain(terrain),
                    None,
                );
                items.push(Text::from(written).to_ascii_uppercase());
            }
            self.squares.push(terrain);
        }
        self.grid.extend(cx.notes.is_some().then_some((span.start, items)));
        Ok(self.squares.len() - first)
    }
}

/// Splits a row into squares. If the row separates all its squares, a run of digits is one square. Otherwise each
/// character is a square.
fn squares_of(row: Span, cx: &mut Context) -> Checked<Vec<Span>> {
    refuse_misleading_commas(row, cx)?;
    let (runs, text) = (cx.read(Rule::item_row, row)?, cx.text);
    let is_one_square = |run: &Token| {
        let written = &text[run.span.range()];
        let is_decimal =
            written.split_once('.').is_some_and(|(whole, part)| is_number(whole) && is_number(part));
        written.chars().count() == 1 || is_number(written) || is_decimal
    };
    if runs.len() > 1 && runs.iter().all(is_one_square) {
        return Ok(runs.iter().map(|run| run.span).collect());
    }
    let characters = |&Token { span, .. }: &Token| {
        text[span.range()].char_indices().map(move |(at, letter)| span.slice(at..at + letter.len_utf8()))
    };
    Ok(runs.iter().flat_map(characters).collect())
}

fn terrain(written: &str, span: Span) -> Result<Terrain, Diagnostic> {
    if let Ok(letter) = written.parse() {
        return Terrain::of(letter).ok_or_else(|| {
            Diagnostic::new(Code::BadMaze, span, format!("{} is no part of a maze", quoted(written)))
                .help(LETTERS)
        });
    }
    written.parse().ok().filter(|&cost| cost <= MAX_COST).map(Terrain::Priced).ok_or_else(|| {
        let message = format!("a square costs a whole number up to {}, not {}", MAX_COST, quoted(written));
        Diagnostic::new(Code::BadMaze, span, message).help("`edges` can have other costs")
    })
}
