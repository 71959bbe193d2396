//! Adds statements to a block, in the style of the lines around them.

use crate::syntax::{Block, is_space};
use crate::text::source::{Source, Span};

/// The part of its line that comes before `offset`.
pub(super) fn line_before(source: &Source, offset: u32) -> &str {
    source.slice(Span { start: source.line_span(source.line_of(offset)).start, end: offset })
}

/// The spaces that start the line of `offset`.
pub(super) fn indentation(source: &Source, offset: u32) -> &str {
    let before = line_before(source, offset);
    &before[..before.len() - before.trim_start_matches(is_space).len()]
}

/// The indentation one level below `indent`.
pub(super) fn indented(indent: &str) -> String {
    format!("{indent}{}", if indent.ends_with('\t') { "\t" } else { "    " })
}

/// The insertion that adds statements at the end of `block`, if it has a closing brace. `statements` writes them, given
/// the indentation of the line that they start on.
pub(super) fn addition(
    source: &Source,
    block: &Block,
    statements: impl FnOnce(&str) -> Vec<String>,
) -> Option<(Span, String)> {
    let (body, last) = (block.body.as_ref()?, block.children().last());
    let (close, starts_line) = (body.close?.start, |offset| line_before(source, offset).trim().is_empty());
    let (at, text) = if starts_line(close) {
        let indent = match last.filter(|last| starts_line(last.head.start)) {
            Some(last) => indentation(source, last.head.start).into(),
            None => indented(indentation(source, block.head.start)),
        };
        let lines =
            statements(&indent).into_iter().map(|line| format!("{indent}{line}{}", source.line_end()));
        (close - line_before(source, close).len() as u32, lines.collect())
    } else {
        let (at, separator) = last.map_or((body.open.end, " "), |last| (last.span().end, "; "));
        (at, format!("{separator}{}", statements(indentation(source, at)).join("; ")))
    };
    Some((Span { start: at, end: at }, text))
}
