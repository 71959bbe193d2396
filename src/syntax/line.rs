//! Reads one line with one of the grammar's strict rules.

use pest::Parser;

use super::token::{Token, Tokens};
use super::word::{is_number, is_space, is_word_character};
use super::{Grammar, Rule, mistake};
use crate::text::diagnostic::Diagnostic;
use crate::text::source::{Source, Span};

/// The tokens of `span`, which must match `rule` as a whole.
pub fn read_line(rule: Rule, text: &str, span: Span) -> Result<Tokens, Diagnostic> {
    match fast_path(rule, &text[span.range()], span) {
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

/// A hand-written scanner for rows, edges and names in plain ASCII. Returns `None` for a line that needs the grammar.
///
/// Such lines are most of a large file, and a pest token for each cell would cost thirty times the scan. A test checks
/// that the scanner agrees with the grammar.
fn fast_path(rule: Rule, line: &str, span: Span) -> Option<Tokens> {
    let mut tokens = Tokens::new();
    match rule {
        Rule::nothing if line.is_empty() => {}
        Rule::one_name => {
            let word = line.trim_start_matches(' ');
            if !word.split('-').all(is_plain_word) {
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
        Rule::edge_row => {
            let (ends, cost) = line.split_once(": ").map_or((line, None), |(ends, cost)| (ends, Some(cost)));
            let (from, rest) = ends.split_once(' ')?;
            let (arrow, to) = rest.split_once(' ')?;
            let arrow = match arrow {
                "->" => Rule::one_way,
                "--" => Rule::two_way,
                _ => return None,
            };
            if !is_plain_word(from) || !is_plain_word(to) || !cost.is_none_or(is_number) {
                return None;
            }
            let mut add = |rule, start: usize, length| {
                tokens.push(Token { rule, span: span.slice(start..start + length) })
            };
            add(Rule::word, 0, from.len());
            add(arrow, from.len() + 1, 2);
            add(Rule::word, ends.len() - to.len(), to.len());
            if let Some(cost) = cost {
                add(Rule::colon, ends.len(), 1);
                add(Rule::number, ends.len() + 2, cost.len());
            }
        }
        _ => return None,
    }
    Some(tokens)
}

fn is_plain_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Splits `span` into the keyword that starts it, which may be empty, and the rest.
pub fn first_word(text: &str, span: Span) -> (Span, Span) {
    let line = &text[span.range()];
    let start = line.len() - line.trim_start_matches(is_space).len();
    let end = line.len() - line[start..].trim_start_matches(|c| is_word_character(c) || c == '-').len();
    (span.slice(start..end), span.slice(end..line.len()))
}

/// The spaces that start the line of `offset`.
pub fn indentation(source: &Source, offset: u32) -> &str {
    let before = source.line_before(offset);
    &before[..before.len() - before.trim_start_matches(is_space).len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::all_strings;

    #[test]
    fn the_fast_path_agrees_with_the_grammar() {
        // `O`, `T` and `C` stand for the two arrows and the colon, so that strings of six characters include whole
        // edges.
        let edges = all_strings("a1 OTC-", 6)
            .into_iter()
            .map(|line| line.replace('O', " -> ").replace('T', " -- ").replace('C', ": "));
        let lines: Vec<String> = edges.chain(all_strings("aZ1.? -", 5)).collect();
        for rule in [Rule::item_row, Rule::edge_row, Rule::one_name, Rule::nothing] {
            let mut taken = 0;
            for line in &lines {
                let span = Span::new(0, line.len());
                if let Some(tokens) = fast_path(rule, line, span) {
                    assert_eq!(read_with_grammar(rule, line, span).ok(), Some(tokens), "{rule:?} {line:?}");
                    taken += 1;
                }
            }
            assert!(taken > 0, "{rule:?}");
        }
    }
}
