//! A diagnostic on one line: for editors' problem lists, or as a workflow annotation.

use std::fmt::Write;

use serde::Serialize;

use super::paint::{BAD, DOUBTFUL, Paint};
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::{inert, inert_within_a_line};
use crate::text::source::{Source, Span, Unit};

/// Lines and columns from 1, the columns in characters, the end just past the last one.
#[derive(Serialize)]
pub struct Extent {
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

impl Extent {
    pub fn new(source: &Source, span: Span) -> Self {
        let [start, end] = [span.start, span.end].map(|offset| source.position(offset, Unit::Character));
        Self {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

pub fn short(source: &Source, diagnostic: &Diagnostic, paint: Paint, out: &mut String) {
    let Extent { line, column, .. } = Extent::new(source, diagnostic.span);
    let heading = format!("{}[{}]", diagnostic.severity().name(), diagnostic.code.name());
    let heading = paint.with(if diagnostic.is_error() { BAD } else { DOUBTFUL }, heading);
    let _ =
        writeln!(out, "{}:{line}:{column}: {heading}: {}", inert(&source.name), inert(&diagnostic.message));
}

/// `path` is the file as the repository knows it.
pub fn annotation(source: &Source, path: &str, diagnostic: &Diagnostic, out: &mut String) {
    let data = |text: &str| {
        text.split('\n')
            .map(|line| inert_within_a_line(line).replace('%', "%25"))
            .collect::<Vec<_>>()
            .join("%0A")
    };
    let file = data(path).replace(':', "%3A").replace(',', "%2C");
    let Extent { line, column, end_line, end_column } = Extent::new(source, diagnostic.span);
    let (severity, code) = (diagnostic.severity().name(), diagnostic.code.name());
    // Columns are allowed only within one line.
    let columns =
        if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    // GitHub places only ten annotations of each kind, and its log shows the others by their message alone.
    let message = data(&format!("{path}:{line}:{column}: {}{help}", diagnostic.message));
    let _ = writeln!(
        out,
        "::{severity} file={file},line={line},endLine={end_line}{columns},title={code}::{message}"
    );
}
