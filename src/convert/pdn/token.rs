//! The tokens of a PDN file.

use pest::Parser;

use crate::text::source::{Source, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/pdn.pest"]
struct Grammar;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub rule: Rule,
    pub span: Span,
    pub tag: Option<Tag>,
    /// The FEN, if the token is a set-up (`/FEN "…"/`).
    pub fen: Option<Span>,
    pub after_blank_line: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Tag {
    pub name: Span,
    /// The value, without its quotation marks.
    pub value: Span,
}

impl Token {
    pub(crate) fn is_unclosed_comment(&self, source: &Source) -> bool {
        self.rule == Rule::comment && !source.slice(self.span).ends_with('}')
    }

    /// The text of a closed comment, or of a line comment.
    pub(super) fn inside(&self) -> Span {
        Span { start: self.span.start + 1, end: self.span.end - u32::from(self.rule == Rule::comment) }
    }
}

impl Tag {
    pub(crate) fn is(&self, name: &str, source: &Source) -> bool {
        source.slice(self.name).eq_ignore_ascii_case(name)
    }

    /// The value, with its escapes resolved.
    pub(crate) fn text(&self, source: &Source) -> String {
        let parts = source.slice(self.value).split("\\\\").map(|part| part.replace("\\\"", "\""));
        parts.collect::<Vec<_>>().join("\\")
    }
}

/// The tokens from the byte offset `from` on. Each is parsed separately, so that pest never holds more than one in
/// memory.
pub(super) fn tokens(source: &Source, from: u32) -> impl Iterator<Item = Token> {
    let mut rest = Span::new(from as usize, source.text.len());
    std::iter::from_fn(move || {
        let pair = Grammar::parse(Rule::token, source.slice(rest)).ok()?.next()?;
        let place = |found: pest::Span| rest.slice(found.start()..found.end());
        let (rule, span) = (pair.as_rule(), place(pair.as_span()));
        let mut parts = pair.into_inner().map(|part| place(part.as_span()));
        let first = parts.next();
        let tag = first.zip(parts.next()).map(|(name, value)| Tag { name, value });
        let fen = first.filter(|_| rule == Rule::setup);
        let space = source.slice(Span { start: rest.start, end: span.start });
        let after_blank_line = ['\n', '\r'].iter().any(|&end| space.matches(end).count() > 1);
        rest.start = span.end;
        (rule != Rule::EOI).then_some(Token { rule, span, tag, fen, after_blank_line })
    })
}
