//! Finds which brace of a block is really at fault, so that one typing mistake gives only one diagnostic.

use super::mistake::open_string;
use super::word::is_space;
use super::{Block, Statement};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::{Source, Span};

/// A `{` among the rows of a statement, where no brace is allowed.
pub(super) struct Nested {
    pub open: Span,
    /// The first `{` inside it that exceeds the grammar's limit on nesting, if any.
    pub too_deep: Option<Span>,
}

/// Reports the wrong braces of `block`, and marks the block or the statements that they affect as damaged.
pub(super) fn check(source: &Source, block: &mut Block, nested: &[Nested], out: &mut Vec<Diagnostic>) {
    let head = block.head;
    let Some(body) = &mut block.body else { return };
    let mut faults = Vec::new();
    for brace in nested {
        let owner = body.children.partition_point(|statement| statement.head.start <= brace.open.start) - 1;
        if !std::mem::replace(&mut body.children[owner].damaged, true) {
            let message = "rows cannot hold braces of their own";
            faults.push(
                Diagnostic::new(Code::UnexpectedBrace, brace.open, message)
                    .help("remove this `{` and its `}`"),
            );
        }
    }
    if let Some(span) = nested.iter().find_map(|brace| brace.too_deep) {
        block.damaged = true;
        return out.push(Diagnostic::new(Code::OverLimit, span, "braces are nested more than 8 deep"));
    }
    if body.close.is_some() {
        return out.append(&mut faults);
    }

    block.damaged = true;
    let swallowed = body.children.iter().find_map(|statement| swallowing_string(source, statement));
    let last = body.children.len().wrapping_sub(1);
    let culprit = body.children.iter_mut().enumerate().find(|(index, statement)| {
        let Some(rows) = &statement.body else { return false };
        let took_the_blocks_brace = |close: Span| *index == last && lines_up(source, close, head);
        statement.damaged || rows.close.is_none_or(took_the_blocks_brace)
    });
    let open = match culprit {
        Some((_, statement)) => {
            statement.damaged = true;
            statement.body.as_ref().map_or(body.open, |rows| rows.open)
        }
        None => body.open,
    };
    if let Some(diagnostic) = swallowed {
        let owner =
            body.children.partition_point(|statement| statement.head.start <= diagnostic.span.start) - 1;
        body.children[owner].damaged = true;
        return out.push(diagnostic);
    }
    let mut diagnostic =
        Diagnostic::new(Code::UnclosedBrace, open, "this `{` is never closed").help("add the missing `}`");
    let line_end = source.line_span(source.line_of(body.end)).end;
    let on_one_line = source.line_of(open.start) == source.line_of(body.end);
    if open == body.open && !on_one_line {
        diagnostic = diagnostic.fix("Close the block", Span { start: line_end, end: line_end }, "\n}");
    }
    out.push(diagnostic);
}

/// Reports an unclosed string in `statement` if it contains a `}`, which was probably meant to close something.
fn swallowing_string(source: &Source, statement: &Statement) -> Option<Diagnostic> {
    let mut lines = std::iter::once(&statement.head).chain(statement.children());
    lines.find_map(|&line| {
        open_string(&source.text, line).filter(|found| source.slice(found.span).contains('}'))
    })
}

/// Whether `close` is the first thing on its line, and is indented no further than `head`.
fn lines_up(source: &Source, close: Span, head: Span) -> bool {
    let indent = |span: Span| {
        let before = &source.text[..span.start as usize];
        let rest = before.trim_end_matches(is_space);
        (rest.is_empty() || rest.ends_with(['\n', '\r'])).then_some(before.len() - rest.len())
    };
    indent(close).zip(indent(head)).is_some_and(|(close, head)| close <= head)
}
