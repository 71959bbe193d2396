//! Escapes the control and direction characters in a snapshot, so that it is harmless in a terminal and its diff cannot
//! mislead a reviewer.
//!
//! The escape is `\u{…}`. Strings in a `.puz` file have no such escape, so a snapshot that stores these characters raw
//! never contains one, and is read correctly too.

use crate::text::inert::inert_character;

pub(crate) fn needs_escape(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}');
    is_direction_mark || (inert_character(character) != character && !matches!(character, '\n' | '\r'))
}

/// Escapes a name or a list of steps that is already spelt as in a `.puz` file.
pub(super) fn escaped(spelt: &str) -> String {
    let mut text = String::with_capacity(spelt.len());
    for character in spelt.chars() {
        if needs_escape(character) { text.extend(character.escape_unicode()) } else { text.push(character) }
    }
    text
}

/// Undoes [`escaped`], and leaves the other escapes as they are.
pub(super) fn unescaped(mut stored: &str) -> Option<String> {
    let mut spelt = String::with_capacity(stored.len());
    while let Some((before, after)) = stored.split_once('\\') {
        spelt += before;
        if let Some(number) = after.strip_prefix("u{") {
            let (digits, rest) = number.split_once('}')?;
            spelt.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
            stored = rest;
        } else {
            let (escaped, rest) = after.split_at(after.ceil_char_boundary(1));
            spelt.extend(["\\", escaped]);
            stored = rest;
        }
    }
    Some(spelt + stored)
}
