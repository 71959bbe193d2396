//! The difference between two texts, line by line.

use std::fmt::Write;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::paint::{BAD, FAINT, GOOD, Paint, STRONG};
use crate::inert::inert;

/// After this long the diff is still right, though perhaps not the smallest.
const PATIENCE: Duration = Duration::from_secs(2);

/// What a unified diff does with carriage returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    /// As in the file, which a patch needs.
    Kept,
    /// For a terminal, which would obey them.
    Hidden,
    /// For a terminal, where they are a difference.
    Shown,
}

/// Every line, indented and with no headings.
pub fn write_lines(old: &str, new: &str, paint: Paint, out: &mut String) {
    for change in TextDiff::configure().timeout(PATIENCE).diff_lines(old, new).iter_all_changes() {
        let line = inert(change.value().trim_end_matches('\n'));
        let _ = writeln!(out, "  {}", painted(change.tag(), &line, paint));
    }
}

/// A unified diff. The result says whether it has the files' own text, rather than stand-ins for some of it.
pub fn write_unified(
    name: &str,
    old: &str,
    new: &str,
    returns: Returns,
    paint: Paint,
    out: &mut String,
) -> bool {
    let lines = |text| match returns {
        // To git and patch, only a line feed ends a line.
        Returns::Kept => str::split_inclusive(text, '\n').collect(),
        Returns::Hidden | Returns::Shown => similar::DiffableStr::tokenize_lines(text),
    };
    let (old, new): (Vec<&str>, Vec<&str>) = (lines(old), lines(new));
    let diff = TextDiff::configure().timeout(PATIENCE).newline_terminated(true).diff_slices(&old, &new);
    // A tab tells them where a name with spaces ends.
    let (shown_name, tab) = (inert(name), if name.contains(' ') { "\t" } else { "" });
    for sign in ["---", "+++"] {
        let _ = writeln!(out, "{}{tab}", paint.with(STRONG, format!("{sign} {shown_name}")));
    }
    let mut is_exact = shown_name == name;
    for hunk in diff.unified_diff().context_radius(3).iter_hunks() {
        let _ = writeln!(out, "{}", paint.with(FAINT, hunk.header()));
        for change in hunk.iter_changes() {
            let text = change.value().strip_suffix('\n').unwrap_or(change.value());
            let parts: Vec<_> = text.split('\r').map(inert).collect();
            is_exact &= parts.iter().eq(text.split('\r'));
            let line = parts.join(match returns {
                Returns::Kept => "\r",
                Returns::Hidden => "",
                Returns::Shown => "␍",
            });
            let _ = writeln!(out, "{}", painted(change.tag(), &line, paint));
            if !change.value().ends_with('\n') && (returns == Returns::Kept || !text.ends_with('\r')) {
                out.push_str("\\ No newline at end of file\n");
            }
        }
    }
    is_exact
}

fn painted(tag: ChangeTag, line: &str, paint: Paint) -> String {
    let style = match tag {
        ChangeTag::Delete => BAD,
        ChangeTag::Insert => GOOD,
        ChangeTag::Equal => anstyle::Style::new(),
    };
    paint.with(style, format!("{tag}{line}")).to_string()
}
