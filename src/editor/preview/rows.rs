//! Writes the rows of a grid, and changes their items without disturbing how they are laid out.

use unicode_width::UnicodeWidthStr;

use crate::document::formatter::aligned;
use crate::editor::writing::indented;
use crate::model::canvas::Item;
use crate::syntax::Text;
use crate::text::source::{Source, Span};

/// A statement in the standard style, which has braces if it has `rows`. Its first line is already indented by `indent`.
pub(super) fn grid_lines(head: &str, rows: &[Vec<Text>], indent: &str, line_end: &str) -> String {
    if rows.is_empty() {
        return head.into();
    }
    let inner = indented(indent);
    let rows: String =
        aligned(rows.iter().map(Vec::as_slice)).map(|row| format!("{inner}{row}{line_end}")).collect();
    format!("{head} {{{line_end}{rows}{indent}}}")
}

/// The replacements that give the `old` items the `new` spellings, which are in reading order.
///
/// Each item is replaced where it stands, with two exceptions in which all the rows are spaced afresh: rows without
/// spaces cannot hold a longer item, and rows in the standard style stay in it.
pub(super) fn respell(source: &Source, old: &[Vec<Item>], new: &[Text]) -> Vec<(Span, String)> {
    let rows = Vec::from_iter(old.iter().filter(|row| !row.is_empty()).map(Vec::as_slice));
    let changes = || old.iter().flatten().zip(new).filter(|((old, _), new)| old != *new);
    let neighbours = || rows.iter().flat_map(|row| row.windows(2)).map(|pair| (pair[0].1, pair[1].1));
    let lacks_room = neighbours().any(|(left, right)| left == right)
        || (neighbours().any(|(left, right)| left.end == right.start)
            && changes().any(|(_, new)| new.chars().count() > 1));
    let is_resized = changes().any(|((_, span), new)| source.slice(*span).width() != new.width());
    let mut replacements: Vec<_> = if lacks_room || (is_resized && is_standard(source, &rows)) {
        let mut rest = new;
        let new_rows = Vec::from_iter(rows.iter().filter_map(|row| rest.split_off(..row.len())));
        rows.iter().map(|row| span_of(row)).zip(aligned(new_rows.into_iter())).collect()
    } else {
        let padding = if is_resized { Padding::of(source, &rows) } else { Padding::None };
        changes().map(|((_, span), new)| padding.replace(source, *span, new)).collect()
    };
    for (span, text) in &mut replacements {
        // A `#` that touches a word starts no comment.
        if source.text[span.range().end..].starts_with('#') && !text.ends_with(' ') {
            text.push(' ');
        }
    }
    replacements
}

fn span_of(row: &[Item]) -> Span {
    row[0].1.to(row[row.len() - 1].1)
}

/// Whether the rows are as the formatter writes them.
fn is_standard(source: &Source, rows: &[&[Item]]) -> bool {
    let spellings =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|(text, _)| text.clone()))));
    rows.iter().zip(aligned(spellings.iter().map(Vec::as_slice))).all(|(row, standard)| {
        source.slice(span_of(row)) == standard && source.line_before(row[0].1.start).trim().is_empty()
    })
}

/// Where an author has put the spaces that keep the columns aligned.
#[derive(Clone, Copy)]
enum Padding {
    None,
    Before,
    After,
}

impl Padding {
    fn of(source: &Source, rows: &[&[Item]]) -> Self {
        let is_aligned = |edge: fn(Span) -> u32| {
            let column = |(_, span): &Item| source.line_before(edge(*span)).width();
            rows.windows(2)
                .all(|two| two[0].iter().zip(two[1]).all(|(upper, lower)| column(upper) == column(lower)))
        };
        if !rows.iter().any(|row| source.slice(span_of(row)).contains("  ")) {
            Self::None
        } else if is_aligned(|span| span.end) && !is_aligned(|span| span.start) {
            Self::Before
        } else {
            Self::After
        }
    }

    /// Replaces an item, and makes up for a change in its width with the spaces beside it, of which one must remain.
    fn replace(self, source: &Source, span: Span, new: &str) -> (Span, String) {
        let (before, after) = (&source.text[..span.range().start], &source.text[span.range().end..]);
        let (kept_before, kept_after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
        let padding = |spaces: usize| {
            " ".repeat((spaces + source.slice(span).width()).saturating_sub(new.width()).max(spaces.min(1)))
        };
        match self {
            Self::Before => (
                Span::new(kept_before.len(), span.range().end),
                padding(before.len() - kept_before.len()) + new,
            ),
            Self::After if after.starts_with(' ') && !kept_after.starts_with(['\n', '\r']) => {
                let spaces = after.len() - kept_after.len();
                (Span { end: span.end + spaces as u32, ..span }, format!("{new}{}", padding(spaces)))
            }
            Self::After | Self::None => (span, new.into()),
        }
    }
}
