//! Reads the rows of a sliding puzzle's `board` or `goal`.

use super::frame::{Frame, MAX_SQUARES, Square, Squares, first, only};
use crate::model::canvas;
use crate::model::schema::items::{Item, Placed, read_item_rows};
use crate::model::schema::notes::Role;
use crate::model::schema::{Checked, Context, Statement, check_widths};
use crate::syntax::{Text, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::counted;
use crate::text::source::Span;

/// A rectangle of items, as it is written.
pub(super) struct Drawing {
    pub frame: Frame,
    items: Vec<Placed>,
    pub keyword: Span,
}

impl Drawing {
    pub(super) fn read(statement: &Statement, cx: &mut Context) -> Checked<Self> {
        warn_of_drawn_comment(statement, cx);
        let (items, rows) = read_item_rows(statement, true, cx)?;
        let (keyword, grid) = (statement.keyword, statement.form.keyword);
        let lengths = Vec::from_iter(rows.iter().map(|(range, span)| (range.len(), *span)));
        let width = cx.strictly(|cx| Ok(check_widths(&lengths, grid, cx)))?;
        if items.is_empty() {
            let diagnostic =
                Diagnostic::new(Code::EmptyList, keyword, format!("this `{grid}` has no squares"));
            return cx.fail(diagnostic.help(format!("draw its rows, as in `{grid} {{ 1 2; 3 . }}`")));
        } else if items.len() > MAX_SQUARES {
            let message = format!(
                "this `{grid}` has {}, and the most is {MAX_SQUARES}",
                counted(items.len(), "square")
            );
            return cx.fail(Diagnostic::new(Code::OverLimit, keyword, message));
        }
        let drawing = Self { frame: Frame::new(width, rows.len()), items, keyword };
        let written = cx.notes.is_some().then(|| drawing.written(cx.text));
        if let Some((notes, written)) = cx.notes.as_mut().zip(written) {
            for (square, (_, span)) in (0..).zip(&drawing.items) {
                let name = drawing.name(square);
                notes.mention(
                    *span,
                    name.cloned().unwrap_or_default(),
                    name.map_or(Role::Blank, |_| Role::Tile),
                    None,
                );
            }
            let row = |(items, (_, span)): (Vec<canvas::Item>, &(_, Span))| {
                (span.start, items.into_iter().map(|item| item.0).collect())
            };
            notes.grids.insert(keyword.start, written.into_iter().zip(&rows).map(row).collect());
        }
        Ok(drawing)
    }

    /// The name of the piece on `square`, unless that is empty or a wildcard.
    pub(super) fn name(&self, square: Square) -> Option<&Text> {
        let is_empty = |name: &str| {
            !name.is_empty() && ['_', '0'].iter().any(|&mark| name.trim_matches(mark).is_empty())
        };
        match &self.items[usize::from(square)].0 {
            Item::Word(name) if !is_empty(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn names(&self) -> Vec<Option<&Text>> {
        (0..self.items.len()).map(|square| self.name(square as Square)).collect()
    }

    /// Where the first of `squares` is written.
    pub(super) fn span(&self, squares: Squares) -> Span {
        self.items[usize::from(first(squares))].1
    }

    pub(super) fn wildcard(&self) -> Option<Span> {
        self.items.iter().find(|(item, _)| *item == Item::Any).map(|&(_, span)| span)
    }

    /// The rows, with each item as the formatter spells it.
    pub(super) fn written(&self, text: &str) -> Vec<Vec<canvas::Item>> {
        let spelt = |(item, span): &Placed| match (item, &text[span.range()]) {
            (Item::Word(name), written) if !written.starts_with('"') => (spell(name).into(), *span),
            (_, written) => (written.into(), *span),
        };
        self.items.chunks(self.frame.width.into()).map(|row| row.iter().map(spelt).collect()).collect()
    }
}

/// Warns of the first line that ends in `#`, which is more likely a wall than a comment.
fn warn_of_drawn_comment(statement: &Statement, cx: &mut Context) {
    let text = &cx.text[statement.span.range()];
    let ends_line =
        |&(at, _): &(usize, _)| text[at + 1..].trim_start_matches([' ', '\t', '\r']).starts_with('\n');
    if let Some((at, _)) = text.match_indices('#').find(ends_line) {
        let message = "`#` starts a comment, so it is not read as a square";
        let diagnostic = Diagnostic::new(Code::DoubtfulBoard, statement.span.slice(at..at + 1), message);
        cx.report(diagnostic.help("write a wall as `x`, and add `fixed x`"));
    }
}

/// Each of the `names` on a board with its squares, in reading order.
pub(super) fn pieces<'a>(names: &[Option<&'a Text>]) -> Vec<(&'a Text, Squares)> {
    let mut pieces: Vec<(&Text, Squares)> = Vec::new();
    for (square, name) in (0..).zip(names).filter_map(|(square, &name)| Some((only(square), name?))) {
        match pieces.iter_mut().find(|(other, _)| *other == name) {
            Some((_, squares)) => *squares |= square,
            None => pieces.push((name, square)),
        }
    }
    pieces
}
