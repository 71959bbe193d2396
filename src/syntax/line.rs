//! Reads one line with a strict rule of the grammar's second tier.

use pest::Parser;
use smallvec::SmallVec;

use super::word::{Text, is_space, is_word_character, normalized, unescaped};
use super::{Grammar, Rule, mistake};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub rule: Rule,
    pub span: Span,
}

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

/// The tokens of `span`, which must match `rule` as a whole.
pub fn read_line(rule: Rule, text: &str, span: Span) -> Result<Tokens, Diagnostic> {
    match short_cut(rule, &text[span.range()], span) {
        Some(tokens) => Ok(tokens),
        None => read_with_grammar(rule, text, span),
    }
}

fn read_with_grammar(rule: Rule, text: &str, span: Span) -> Result<Tokens, Diagnostic> {
    let pairs =
        Grammar::parse(rule, &text[span.range()]).map_err(|error| mistake::explain(&error, text, span))?;
    let token = |pair: pest::iterators::Pair<Rule>| {
        let found = pair.as_span();
        let token = Token { rule: pair.as_rule(), span: span.slice(found.start()..found.end()) };
        mistake::refused_number(token, text).map_or(Ok(token), Err)
    };
    pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(token).collect()
}

/// Plain ASCII rows and names are most of a large file, and a pest token for each cell would cost thirty times
/// as much. A property test holds this to the grammar.
fn short_cut(rule: Rule, line: &str, span: Span) -> Option<Tokens> {
    let mut tokens = Tokens::new();
    match rule {
        Rule::nothing if line.is_empty() => {}
        Rule::one_name => {
            let word = line.trim_start_matches(' ');
            if !word
                .split('-')
                .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            {
                return None;
            }
            tokens.push(Token { rule: Rule::word, span: span.slice(line.len() - word.len()..line.len()) });
        }
        Rule::item_row => {
            let mut start = 0;
            for (at, byte) in line.bytes().chain([b' ']).enumerate() {
                if byte == b' ' {
                    if start < at {
                        tokens.push(Token { rule: Rule::run, span: span.slice(start..at) });
                    }
                    start = at + 1;
                } else if !(byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'?') {
                    return None;
                }
            }
        }
        _ => return None,
    }
    Some(tokens)
}

/// Splits `span` into the keyword that starts it, which may be empty, and the rest.
pub fn first_word(text: &str, span: Span) -> (Span, Span) {
    let line = &text[span.range()];
    let start = line.len() - line.trim_start_matches(is_space).len();
    let end = line.len() - line[start..].trim_start_matches(|c| is_word_character(c) || c == '-').len();
    (span.slice(start..end), span.slice(end..line.len()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn the_short_cut_agrees_with_the_grammar(line in "[aZ1.? -]{0,12}| ?[a1-]{0,6}") {
            let span = Span::new(0, line.len());
            for rule in [Rule::item_row, Rule::one_name, Rule::nothing] {
                if let Some(tokens) = short_cut(rule, &line, span) {
                    prop_assert_eq!(read_with_grammar(rule, &line, span).ok(), Some(tokens));
                }
            }
        }
    }
}
