//! Reads the ranges of an order.

use std::ops::RangeInclusive;

/// Reads `A..B`, or `A` for both ends. `read_end` is also told whether it is given the upper end. `expected` says what
/// the text should have been.
pub(super) fn parse_range<T: PartialOrd>(
    text: &str,
    expected: &str,
    read_end: impl Fn(&str, bool) -> Option<T>,
) -> Result<RangeInclusive<T>, String> {
    let (first, last) =
        text.split_once("..").map_or((text, text), |(first, last)| (first, last.trim_start_matches('=')));
    match (read_end(first, false), read_end(last, true)) {
        (Some(least), Some(most)) if least > most => {
            Err(format!("the range runs backward; write {last}..{first}"))
        }
        (Some(least), Some(most)) if !text.is_empty() => Ok(least..=most),
        _ => Err(format!("expected {expected}")),
    }
}
