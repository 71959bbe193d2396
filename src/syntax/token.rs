//! One word, string, number or mark of a line.

use smallvec::SmallVec;

use super::Rule;
use super::word::{Text, normalized, unescaped};
use crate::text::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub rule: Rule,
    pub span: Span,
}

/// The grammar's fixed words that follow a statement's arguments, as they are best written.
pub const POWERS: &str = "powers";
pub const UP_TO_ORDER: &str = "up to order";

pub type Tokens = SmallVec<[Token; 8]>;

impl Token {
    pub fn is_quoted(self) -> bool {
        self.rule == Rule::string
    }

    /// What the token says: without quotes or escapes, in Unicode NFC.
    pub fn value(self, text: &str) -> Text {
        let written = &text[self.span.range()];
        if self.is_quoted() { normalized(&unescaped(written)) } else { normalized(written) }
    }

    /// A string's contents exactly as written, for names of files.
    pub fn verbatim(self, text: &str) -> String {
        unescaped(&text[self.span.range()])
    }
}

/// The characters of a token's value, each with its own place where that can be told.
pub fn characters(token: Token, text: &str) -> Vec<(char, Span)> {
    let value = token.value(text);
    let as_written = value == text[token.span.range()];
    let place =
        |at: usize, c: char| if as_written { token.span.slice(at..at + c.len_utf8()) } else { token.span };
    value.char_indices().map(|(at, c)| (c, place(at, c))).collect()
}
