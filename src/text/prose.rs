//! Small pieces of English for messages.

use std::fmt::Display;

/// Puts a user's text in backticks, and clips it so that a huge word cannot flood a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// `text` with a capital first letter, if that letter is ASCII.
pub fn capitalized(text: &str) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Writes a number with its noun, as in "1 tile" and "2 tiles".
pub fn counted<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Writes a whole number with thousands separators, as in "1,698,840".
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

pub fn in_bytes(bytes: f64) -> String {
    use unit_prefix::NumberPrefix;
    match NumberPrefix::binary(bytes) {
        NumberPrefix::Standalone(number) => format!("{number:.0} B"),
        NumberPrefix::Prefixed(prefix, number) => format!("{number:.2} {prefix}B"),
    }
}

pub const MAX_LISTED: usize = 12;

/// Joins `items` as in "a, b or c". If that would leave at least two out, only the first [`MAX_LISTED`] are named,
/// followed by "more".
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    listed_with(items, "more", |first, last| format!("{first} {conjunction} {last}"))
}

/// Like [`listed`], in any language. `join` is given all the items but the last, with commas, and the last.
pub fn listed_with(
    items: impl IntoIterator<Item = String>,
    more: &str,
    join: impl FnOnce(&str, &str) -> String,
) -> String {
    let mut items: Vec<String> = items.into_iter().take(MAX_LISTED + 2).collect();
    if items.len() > MAX_LISTED + 1 {
        items.truncate(MAX_LISTED);
        items.push(more.into());
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => join(&others.join(", "), last),
        None => String::new(),
    }
}

/// The candidate that `word` is most likely a misspelling of, by edit distance. A tie goes to the earlier candidate.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 100 {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    // Any two single letters are one edit apart, so only their case may differ.
    let allowed = if length < 2 { 0 } else { (length / 3).max(1) };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= 120 && candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The clause "; did you mean …?" with the [`closest`] of the `candidates`, or nothing if none is close.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, candidates).map_or(String::new(), |meant| format!("; did you mean {}?", quoted(meant)))
}
