//! Tokens: the words, strings, numbers and punctuation marks of a line.

use smallvec::SmallVec;

use super::Rule;
use super::word::{Text, normalized, unescaped};
use crate::text::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub rule: Rule,
    pub span: Span,
}

/// The standard spellings of the fixed words that may follow a statement's arguments.
pub const POWERS: &str = "powers";
pub const UP_TO_ORDER: &str = "up to order";

pub type Tokens = SmallVec<[Token; 8]>;

impl Token {
    pub fn is_quoted(self) -> bool {
        self.rule == Rule::string
    }

    /// The token's text without quotes or escapes, normalised to Unicode NFC.
    pub fn value(self, text: &str) -> Text {
        let written = &text[self.span.range()];
        if self.is_quoted() { normalized(&unescaped(written)) } else { normalized(written) }
    }

    /// A string token's contents, unescaped but not normalised, as the name of a file needs them.
    pub fn verbatim(self, text: &str) -> String {
        unescaped(&text[self.span.range()])
    }
}

/// The characters of a token's value, each with its span. If the value differs from the written text, as it does with
/// quotes, every character gets the span of the whole token.
pub fn characters(token: Token, text: &str) -> Vec<(char, Span)> {
    let value = token.value(text);
    let as_written = value == text[token.span.range()];
    let place =
        |at: usize, c: char| if as_written { token.span.slice(at..at + c.len_utf8()) } else { token.span };
    value.char_indices().map(|(at, c)| (c, place(at, c))).collect()
}
