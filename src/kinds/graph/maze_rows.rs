//! Reads the rows of a `maze`.

use super::squares::Squares;
use crate::diagnostic::{Code, Diagnostic};
use crate::maze::{Maze, Terrain, name_at};
use crate::prose::quoted;
use crate::schema::notes::Role;
use crate::schema::{Checked, Context, Statement, check_widths, commonest_width};
use crate::source::Span;
use crate::syntax::{Rule, Text};

const LETTERS: &str = "`S` is the start, `G` a target and `X` a wall; `.` costs 1, and a digit that much";

#[derive(Default)]
struct Reader {
    squares: Vec<Terrain>,
    start: Option<Span>,
}

pub fn read(statement: &Statement, cx: &mut Context) -> Checked<Squares> {
    refuse_hashes_as_walls(statement.span, cx)?;
    let mut reader = Reader::default();
    let lengths = cx.each(statement.rows().iter().enumerate(), |cx, (row, &span)| {
        Ok((reader.row(row, span, cx)?, span))
    })?;
    let width = cx.strictly(|cx| Ok(check_widths(&lengths, "maze", cx)))?;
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
    let maze = Maze { width, squares: reader.squares };
    if let Some(notes) = &mut cx.notes {
        let letters =
            |row: &[Terrain]| row.iter().map(|terrain| Text::from_iter([terrain.letter()])).collect();
        let rows = maze.rows().zip(statement.rows()).map(|(row, span)| (span.start, letters(row)));
        notes.grids.insert(statement.keyword.start, rows.collect());
    }
    Ok(Squares::new(maze))
}

impl Reader {
    /// Gives its length. It stops at its first fault, since a large maze may have the same one everywhere.
    fn row(&mut self, row: usize, span: Span, cx: &mut Context) -> Checked<usize> {
        let first = self.squares.len();
        for token in cx.read(Rule::item_row, span)? {
            for (at, letter) in cx.text[token.span.range()].char_indices() {
                let span = token.span.slice(at..at + letter.len_utf8());
                let Some(terrain) = Terrain::of(letter) else {
                    let message = format!("{} is no part of a maze", quoted(&letter.to_string()));
                    return cx.fail(Diagnostic::new(Code::BadMaze, span, message).help(LETTERS));
                };
                if terrain == Terrain::Start
                    && let Some(other) = self.start.replace(span)
                {
                    let diagnostic = Diagnostic::new(Code::BadMaze, span, "this maze has a start already");
                    return cx.fail(diagnostic.related(other, "it is here").help("a maze has one `S`"));
                }
                if let Some(notes) = &mut cx.notes {
                    notes.mention(
                        span,
                        name_at((row, self.squares.len() - first)),
                        Role::Terrain(terrain),
                        None,
                    );
                }
                self.squares.push(terrain);
            }
        }
        Ok(self.squares.len() - first)
    }
}

/// Many mazes have `#` for a wall, which here would silently hide the rest of its row. It is taken for one if a row
/// of the usual width results, unless it only numbers the row.
fn refuse_hashes_as_walls(statement: Span, cx: &mut Context) -> Checked<()> {
    let text = &cx.text[statement.range()];
    if !text.contains('#') {
        return Ok(());
    }
    let width = |row: &str| row.chars().filter(|&letter| !letter.is_whitespace() && letter != ',').count();
    let (mut widths, mut hashes, mut start) = (Vec::new(), Vec::new(), 0);
    for line in text.split_inclusive(['\n', '\r']) {
        let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let is_square =
            |letter: char| letter == '#' || letter.is_whitespace() || Terrain::of(letter).is_some();
        let is_number = comment.get(1..).is_some_and(|rest| rest.trim().parse::<u32>().is_ok());
        let is_row = !comment.is_empty() && !is_number && comment.chars().all(is_square);
        let before = width(code.rsplit(['{', ';', '}']).next().unwrap_or(code));
        let row = (
            before + if is_row { width(comment) } else { 0 },
            statement.slice(start + code.len()..start + line.len()),
        );
        widths.extend((row.0 > 0).then_some(row));
        hashes.extend(is_row.then_some(row));
        start += line.len();
    }
    let usual = commonest_width(&widths).map(|(width, _)| width);
    let Some(&(_, comment)) = hashes.iter().find(|(width, _)| Some(*width) == usual) else { return Ok(()) };
    let diagnostic =
        Diagnostic::new(Code::BadMaze, comment.slice(0..1), "this `#` starts a comment, not a wall");
    cx.fail(diagnostic.help("write `X` for a wall; if it is meant as a comment, add a word to it"))
}
