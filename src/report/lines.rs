//! A diagnostic on one line: for editors' problem lists, or as a workflow annotation.

use std::fmt::Write;

use serde::Serialize;

use super::paint::{BAD, DOUBTFUL, Paint};
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::{inert, inert_within_a_line};
use crate::text::source::{Source, Span, Unit};

/// A span as lines and columns, counted from 1. Columns count characters, and the end is just past the last character.
#[derive(Serialize)]
pub(super) struct Extent {
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

impl Extent {
    pub(super) fn new(source: &Source, span: Span) -> Self {
        let [start, end] = [span.start, span.end].map(|offset| source.position(offset, Unit::Character));
        Self {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

pub(super) fn short(source: &Source, diagnostic: &Diagnostic, paint: Paint, out: &mut String) {
    let Extent { line, column, .. } = Extent::new(source, diagnostic.span);
    let heading = format!("{}[{}]", diagnostic.severity().name(), diagnostic.code.name());
    let heading = paint.with(if diagnostic.is_error() { BAD } else { DOUBTFUL }, heading);
    let _ =
        writeln!(out, "{}:{line}:{column}: {heading}: {}", inert(&source.name), inert(&diagnostic.message));
}

/// Writes a diagnostic as a GitHub workflow annotation. `path` is the file's path within the repository.
pub(crate) fn annotation(source: &Source, path: &str, diagnostic: &Diagnostic, out: &mut String) {
    let data = |text: &str| {
        text.split('\n')
            .map(|line| inert_within_a_line(line).replace('%', "%25"))
            .collect::<Vec<_>>()
            .join("%0A")
    };
    let file = data(path).replace(':', "%3A").replace(',', "%2C");
    let Extent { line, column, end_line, end_column } = Extent::new(source, diagnostic.span);
    let (severity, code) = (diagnostic.severity().name(), diagnostic.code.name());
    // An annotation may have columns only if it is on one line.
    let columns =
        if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    // GitHub places only ten annotations of each kind. Its log shows the others by their message alone, so the message
    // repeats the position.
    let message = data(&format!("{path}:{line}:{column}: {}{help}", diagnostic.message));
    let _ = writeln!(
        out,
        "::{severity} file={file},line={line},endLine={end_line}{columns},title={code}::{message}"
    );
}
