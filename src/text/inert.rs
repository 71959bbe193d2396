//! Keeps users' text from acting on a terminal, or on a CI runner that reads the log.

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

/// Also for text that starts a line, where a runner obeys `::`.
pub fn inert(text: &str) -> Cow<'_, str> {
    let text = inert_within_a_line(text);
    if text.trim_start().starts_with("::") { text.replacen("::", "\\::", 1).into() } else { text }
}

pub fn inert_within_a_line(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'#') {
        return text.into();
    }
    if text.chars().all(|c| inert_character(c) == c) {
        return without_runner_commands(text);
    }
    without_runner_commands(&text.chars().map(inert_character).collect::<String>()).into_owned().into()
}

/// A runner obeys `##[` anywhere in a line.
pub fn without_runner_commands(text: &str) -> Cow<'_, str> {
    if text.contains('#') { text.replace("##[", "##\\[").into() } else { text.into() }
}
