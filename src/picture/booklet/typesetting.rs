//! How the booklet's text breaks into lines.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::picture::figure::UserText;

/// Estimates how many lines `text` takes, if each has room for `width` characters.
pub(super) fn lines(text: &str, width: usize) -> usize {
    text.lines().map(|line| line.width().div_ceil(width).max(1)).sum()
}

/// Marks up `text` so that no line breaks after the number of a move, or at the hyphen of a move such as `32-28`.
pub(super) fn unbroken(text: &str) -> Markup {
    html! {
        @for (row, line) in text.split('\n').enumerate() {
            @if row > 0 { "\n" }
            @let words = Vec::from_iter(line.split(' '));
            @for (place, group) in words.chunk_by(|word, _| is_move_number(word)).enumerate() {
                @if place > 0 { " " }
                @match group {
                    [word] if !word.contains('-') => (UserText(word)),
                    _ => span.whole { (UserText(&group.join(" "))) },
                }
            }
        }
    }
}

/// Whether `word` is like `12.`, `12...` or `12…`, perhaps after the bracket of a variation.
fn is_move_number(word: &str) -> bool {
    let word = word.trim_start_matches('(');
    let dots = word.trim_start_matches(|c: char| c.is_ascii_digit());
    dots.len() < word.len() && matches!(dots, "." | "..." | "…")
}
