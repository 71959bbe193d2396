//! Makes users' text *inert*: safe to print, because neither a terminal nor a CI runner that reads the log will take
//! any of it for a command.

use std::borrow::Cow;

/// Replaces a character that could move the cursor, start an escape sequence or reorder a line with a visible symbol.
/// Other characters are returned unchanged.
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

/// Makes `text` inert wherever it is printed, even at the start of a line, where `::` begins a runner's command.
pub fn inert(text: &str) -> Cow<'_, str> {
    let text = inert_within_a_line(text);
    if text.trim_start().starts_with("::") { text.replacen("::", "\\::", 1).into() } else { text }
}

/// Makes `text` inert, provided that it is not printed at the start of a line.
pub fn inert_within_a_line(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'#') {
        return text.into();
    }
    if text.chars().all(|c| inert_character(c) == c) {
        return without_runner_commands(text);
    }
    without_runner_commands(&text.chars().map(inert_character).collect::<String>()).into_owned().into()
}

/// Puts `text` on one line with single spaces, and makes it [`inert`].
pub fn on_one_line(text: &str) -> String {
    inert(&Vec::from_iter(text.split_whitespace()).join(" ")).into_owned()
}

/// Escapes `##[`, which begins a runner's command anywhere in a line.
pub fn without_runner_commands(text: &str) -> Cow<'_, str> {
    if text.contains('#') { text.replace("##[", "##\\[").into() } else { text.into() }
}
