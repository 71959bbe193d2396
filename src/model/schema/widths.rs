//! Checks that the rows of a grid have one width. Each row is given as its length and its span.

use std::cmp::Reverse;

use super::context::Context;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::counted;
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

/// The first row of the commonest length.
pub fn commonest_width(rows: &[(usize, Span)]) -> Option<(usize, Span)> {
    let mut sorted = rows.to_vec();
    sorted.sort_ascending();
    Some(sorted.chunk_by(|a, b| a.0 == b.0).max_by_key(|same| (same.len(), Reverse(same[0].1)))?[0])
}

/// Returns the commonest length, and reports the rows of any other length. `grid` is the message's word for the grid.
pub fn check_widths(rows: &[(usize, Span)], grid: &str, cx: &mut Context) -> usize {
    let Some((width, model)) = commonest_width(rows) else { return 0 };
    for &(length, span) in rows.iter().filter(|(length, _)| *length != width) {
        let message = format!("this row has {}, but the {grid} is {width} wide", counted(length, "square"));
        cx.report(
            Diagnostic::new(Code::WrongRowLength, span, message)
                .related(model, format!("this row has {width}")),
        );
    }
    width
}
