//! The difference between two texts, line by line.

use std::fmt::Write;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::paint::{BAD, FAINT, GOOD, Paint, STRONG};
use crate::inert::inert;

/// After this long the diff is still right, though perhaps not the smallest.
const PATIENCE: Duration = Duration::from_secs(2);

/// With a `name` it is a unified diff; without, every line is shown, indented and with no headings.
pub fn write(name: Option<&str>, old: &str, new: &str, paint: Paint, out: &mut String) {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    if let Some(name) = name.map(inert) {
        let _ = writeln!(
            out,
            "{}\n{}",
            paint.with(STRONG, format!("--- {name}")),
            paint.with(STRONG, format!("+++ {name}"))
        );
    }
    for hunk in diff.unified_diff().context_radius(if name.is_some() { 3 } else { 10 }).iter_hunks() {
        if name.is_some() {
            let _ = writeln!(out, "{}", paint.with(FAINT, hunk.header()));
        }
        for change in hunk.iter_changes() {
            let style = match change.tag() {
                ChangeTag::Delete => BAD,
                ChangeTag::Insert => GOOD,
                ChangeTag::Equal => anstyle::Style::new(),
            };
            let line = format!("{}{}", change.tag(), inert(change.value().trim_end_matches(['\n', '\r'])));
            let _ = writeln!(out, "{}{}", if name.is_some() { "" } else { "  " }, paint.with(style, line));
            if change.missing_newline() {
                out.push_str("\\ No newline at end of file\n");
            }
        }
    }
}
