//! Keeps users' text from acting on a terminal.

use std::borrow::Cow;

/// A visible stand-in for a character that could move the cursor, start an escape or reorder a line.
pub fn inert_character(character: char) -> char {
    match character {
        '\t' => '\t',
        '\0'..' ' => char::from_u32(0x2400 + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7F}'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}

pub fn inert(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| inert_character(c) == c) {
        text.into()
    } else {
        text.chars().map(inert_character).collect()
    }
}
