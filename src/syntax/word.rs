//! Words and quoted strings: reading their values, and writing values back as `.puz` text.

use std::borrow::Cow;

use pest::Parser;
use unicode_normalization::UnicodeNormalization;

use super::{Grammar, Rule};

/// A name, a tile or a step. Nearly all are short enough to need no allocation.
pub type Text = compact_str::CompactString;

pub fn is_space(c: char) -> bool {
    c == ' ' || c == '\t' || (!c.is_ascii() && pest::unicode::SPACE_SEPARATOR(c))
}

/// Whether `text` is one or more ASCII digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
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

/// The contents of a quoted string, without its quotes and with its escapes resolved.
pub fn unescaped(string: &str) -> String {
    let mut characters = string[1..string.len() - 1].chars();
    let mut contents = String::with_capacity(string.len());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        contents.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(character) });
    }
    contents
}

/// Writes `text` as a quoted string.
pub fn in_quotes(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace("\r\n", "\n").replace(['\n', '\r'], "\\n"))
}

/// Writes `text` as a `.puz` file must have it: bare if it is a word, and otherwise in quotes.
pub fn spell(text: &str) -> Cow<'_, str> {
    if is_word(text) { text.into() } else { in_quotes(text).into() }
}

/// Like [`spell`], for a step of a solution. A capture such as `d4:b6` needs no quotes, although it has colons.
pub fn spell_step(step: &str) -> Cow<'_, str> {
    let is_square = |name: &str| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    if step.len() > 4 && step.split(':').all(is_square) { step.into() } else { spell(step) }
}

/// Like [`spell_all`], but with `…` in place of any steps after the first `most`.
pub fn spell_start(steps: &[Text], most: usize) -> String {
    spell_all(&steps[..steps.len().min(most)]) + if steps.len() > most { " …" } else { "" }
}

/// Spells each step, and joins them with spaces.
pub fn spell_all(words: &[Text]) -> String {
    let mut line = String::with_capacity(words.len() * 2);
    for word in words {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(&spell_step(word));
    }
    line
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::line::read_line;
    use crate::text::source::Span;

    #[test]
    fn the_classes_of_characters_are_the_grammars() {
        // Test every character below U+3400, which covers the spaces and most alphabets, and a sample of the rest.
        for character in ('\0'..'\u{3400}').chain(('\u{3400}'..=char::MAX).step_by(101)) {
            let matches = |rule| Grammar::parse(rule, character.encode_utf8(&mut [0; 4])).is_ok();
            assert_eq!(is_space(character), matches(Rule::space), "{character:?}");
            assert_eq!(is_word_character(character), matches(Rule::word_character), "{character:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn text_is_spelt_so_that_the_grammar_reads_it_back(text in "[a1_'é\u{301}.-]{0,5}|[an \"\\\\\n#.😀-]{0,6}") {
            let read = |line: &str| read_line(Rule::one_name, line, Span::new(0, line.len())).ok().map(|tokens| tokens[0]);
            let spelt = spell(&text);
            prop_assert_eq!(read(&spelt).map(|token| token.value(&spelt)), Some(normalized(&text)));
            let is_one_word = read(&text).is_some_and(|token| token.rule == Rule::word && token.span.range() == (0..text.len()));
            prop_assert_eq!(spelt == text, is_one_word);
        }
    }
}
