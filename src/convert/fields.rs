//! The fields of one line of a judge's input, or of a DIMACS or ksolve file.

use pest::Parser;

use crate::text::source::{Source, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/fields.pest"]
struct Grammar;

/// Splits a line at white space. This cannot fail, since the grammar accepts any line.
pub(super) fn fields(source: &Source, line: Span) -> impl Iterator<Item = Span> {
    let pairs = Grammar::parse(Rule::line, source.slice(line)).into_iter().flatten();
    pairs
        .filter(|pair| pair.as_rule() == Rule::field)
        .map(move |pair| line.slice(pair.as_span().start()..pair.as_span().end()))
}
