//! Adds statements to a block, in the style of the lines around them.

use crate::syntax::{Block, indentation};
use crate::text::source::{Source, Span};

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
    let (close, starts_line) = (body.close?.start, |offset| source.line_before(offset).trim().is_empty());
    let (at, text) = if starts_line(close) {
        let indent = match last.filter(|last| starts_line(last.head.start)) {
            Some(last) => indentation(source, last.head.start).into(),
            None => indented(indentation(source, block.head.start)),
        };
        let lines =
            statements(&indent).into_iter().map(|line| format!("{indent}{line}{}", source.line_end()));
        (close - source.line_before(close).len() as u32, lines.collect())
    } else {
        let (at, separator) = last.map_or((body.open.end, " "), |last| (last.span().end, "; "));
        (at, format!("{separator}{}", statements(indentation(source, at)).join("; ")))
    };
    Some((Span { start: at, end: at }, text))
}
