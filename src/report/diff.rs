//! The difference between two texts, line by line.

use std::fmt::Write;
use std::ops::Range;

use similar::algorithms::{Capture, DiffHook, Replace};
use similar::udiff::UnifiedHunkHeader;
use similar::{ChangeTag, DiffOp, TextDiff, group_diff_ops};

use super::paint::{BAD, FAINT, GOOD, Paint, STRONG};
use crate::text::inert::inert;

/// What a unified diff does with carriage returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CarriageReturns {
    /// They are written as in the file, which a patch needs.
    Kept,
    /// They are left out, because a terminal would obey them.
    Hidden,
    /// They are shown as a symbol, for a terminal when the line endings are among the differences.
    Shown,
}

/// Writes a diff that has every line of both texts, indented and with no hunk headers.
pub(crate) fn write_lines(old: &str, new: &str, paint: Paint, out: &mut String) {
    for change in TextDiff::from_lines(old, new).iter_all_changes() {
        let line = inert(change.value().trim_end_matches('\n'));
        let _ = writeln!(out, "  {}", painted(change.tag(), &line, paint));
    }
}

/// Writes a unified diff from the `old` text to its formatted version, `new`. Returns whether the diff is exact, which
/// it is not if some characters had to be replaced to make them safe to print.
pub fn write_unified(
    name: &str,
    old: &str,
    new: &str,
    returns: CarriageReturns,
    paint: Paint,
    out: &mut String,
) -> bool {
    let lines = |text| match returns {
        // To git and patch, only a line feed ends a line.
        CarriageReturns::Kept => str::split_inclusive(text, '\n').collect(),
        CarriageReturns::Hidden | CarriageReturns::Shown => similar::DiffableStr::tokenize_lines(text),
    };
    let (old, new): (Vec<&str>, Vec<&str>) = (lines(old), lines(new));
    // A trailing tab tells git and patch where a name with spaces ends.
    let (shown_name, tab) = (inert(name), if name.contains(' ') { "\t" } else { "" });
    for sign in ["---", "+++"] {
        let _ = writeln!(out, "{}{tab}", paint.with(STRONG, format!("{sign} {shown_name}")));
    }
    let mut is_exact = shown_name == name;
    for hunk in group_diff_ops(linear_diff(&old, &new), 3) {
        let _ = writeln!(out, "{}", paint.with(FAINT, UnifiedHunkHeader::new(&hunk)));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let text = change.value().strip_suffix('\n').unwrap_or(change.value());
            let parts: Vec<_> = text.split('\r').map(inert).collect();
            is_exact &= parts.iter().eq(text.split('\r'));
            let line = parts.join(match returns {
                CarriageReturns::Kept => "\r",
                CarriageReturns::Hidden => "",
                CarriageReturns::Shown => "␍",
            });
            let _ = writeln!(out, "{}", painted(change.tag(), &line, paint));
            if !change.value().ends_with('\n') && (returns == CarriageReturns::Kept || !text.ends_with('\r'))
            {
                out.push_str("\\ No newline at end of file\n");
            }
        }
    }
    is_exact
}

/// Computes a diff between a text and its formatted version in linear time. A general diff algorithm is quadratic on a
/// file that changes all over.
///
/// Formatting keeps every letter, digit and brace in its order. So the number of such characters before a line
/// identifies the only line of the other text that it could equal.
fn linear_diff(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let places = |lines: &[&str]| -> Vec<Range<usize>> {
        let kept = |line: &str| line.chars().filter(|&c| c.is_alphanumeric() || "{}#?".contains(c)).count();
        lines.iter().scan(0, |end, line| Some(std::mem::replace(end, *end + kept(line))..*end)).collect()
    };
    let (old_places, new_places) = (places(old), places(new));
    let (mut operations, mut at_old, mut at_new) = (Replace::new(Capture::new()), 0, 0);
    while at_old < old.len() || at_new < new.len() {
        let place = |places: &[Range<usize>], at: usize| {
            places.get(at).map_or((usize::MAX, 0), |place| (place.start, place.end))
        };
        let order = place(&old_places, at_old).cmp(&place(&new_places, at_new));
        if order.is_eq() && old[at_old] == new[at_new] {
            let Ok(()) = operations.equal(at_old, at_new, 1);
            (at_old, at_new) = (at_old + 1, at_new + 1);
        } else if order.is_le() {
            let Ok(()) = operations.delete(at_old, 1, at_new);
            at_old += 1;
        } else {
            let Ok(()) = operations.insert(at_old, at_new, 1);
            at_new += 1;
        }
    }
    let Ok(()) = operations.finish();
    operations.into_inner().into_ops()
}

fn painted(tag: ChangeTag, line: &str, paint: Paint) -> String {
    let style = match tag {
        ChangeTag::Delete => BAD,
        ChangeTag::Insert => GOOD,
        ChangeTag::Equal => anstyle::Style::new(),
    };
    paint.with(style, format!("{tag}{line}")).to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn the_hunks_turn_any_text_into_the_other(old in "[ab \n]{0,40}", new in "[ab \n]{0,40}") {
            let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
            let (mut patched, mut done) = (Vec::new(), 0);
            for operation in group_diff_ops(linear_diff(&old, &new), 1).concat() {
                patched.extend(&old[done..operation.old_range().start]);
                prop_assert_eq!(patched.len(), operation.new_range().start);
                let changes = operation.iter_changes(&old, &new).filter(|change| change.tag() != ChangeTag::Delete);
                patched.extend(changes.map(|change| change.value()));
                done = operation.old_range().end;
            }
            prop_assert_eq!([&patched, &old[done..]].concat(), new);
        }
    }
}
