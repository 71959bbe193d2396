//! Words and strings: what they say, and how to write them back.

use std::borrow::Cow;

use pest::Parser;
use unicode_normalization::UnicodeNormalization;

use super::{Grammar, Rule, Token};
use crate::source::Span;

/// A name, a tile or a step. Nearly all are short enough to need no allocation.
pub type Text = compact_str::CompactString;

pub fn is_space(c: char) -> bool {
    c == ' ' || c == '\t' || (!c.is_ascii() && pest::unicode::SPACE_SEPARATOR(c))
}

pub fn is_word_character(c: char) -> bool {
    use pest::unicode::{LETTER, MARK, NUMBER};
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_' || c == '\''
    } else {
        LETTER(c) || MARK(c) || NUMBER(c)
    }
}

fn is_word(text: &str) -> bool {
    let plain = !text.is_empty() && text.chars().all(is_word_character);
    let whole =
        |mut pairs: pest::iterators::Pairs<Rule>| pairs.next().is_some_and(|word| word.as_str() == text);
    plain || Grammar::parse(Rule::word, text).is_ok_and(whole)
}

pub fn normalized(text: &str) -> Text {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// The contents of a string token.
pub fn unescaped(string: &str) -> String {
    let mut characters = string[1..string.len() - 1].chars();
    let mut contents = String::with_capacity(string.len());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        contents.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(character) });
    }
    contents
}

/// The characters of a token's value, each with its own place where that can be told.
pub fn characters(token: Token, text: &str) -> Vec<(char, Span)> {
    let value = token.value(text);
    let as_written = value == text[token.span.range()];
    let place =
        |at: usize, c: char| if as_written { token.span.slice(at..at + c.len_utf8()) } else { token.span };
    value.char_indices().map(|(at, c)| (c, place(at, c))).collect()
}

/// `text` as a quoted string.
pub fn in_quotes(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace("\r\n", "\n").replace(['\n', '\r'], "\\n"))
}

/// `text` as a file must write it: in quotes unless it is a word.
pub fn spell(text: &str) -> Cow<'_, str> {
    if is_word(text) { text.into() } else { in_quotes(text).into() }
}

/// Steps or names, set apart by spaces.
pub fn spell_all(words: &[Text]) -> String {
    let mut line = String::with_capacity(words.len() * 2);
    for word in words {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(&spell(word));
    }
    line
}
