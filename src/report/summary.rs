//! The last line of a run.

use super::paint::{BAD, DOUBTFUL, FAINT, GOOD, Paint};
use super::snapshot::Score;
use crate::session::Tally;
use crate::text::inert::inert;
use crate::text::prose::counted;

/// The summary of solving, as in "12 puzzles in 3 files: 11 solved, 1 invalid; 2 errors".
pub fn solved(tally: &Tally, paint: Paint) -> String {
    let statuses = [
        (tally.solved, "solved", GOOD),
        (tally.unsolvable, "unsolvable", DOUBTFUL),
        (tally.gave_up, "gave up", DOUBTFUL),
        (tally.invalid, "invalid", BAD),
        (tally.pending, "solving…", FAINT),
    ];
    let present = statuses.into_iter().filter(|&(count, ..)| count > 0);
    let statuses: Vec<_> = present
        .map(|(count, name, style)| paint.with(style, format!("{count} {name}")).to_string())
        .collect();
    let parts: Vec<_> =
        [statuses.join(", "), faults(tally, paint)].into_iter().filter(|part| !part.is_empty()).collect();
    let scope = scope(tally.puzzles(), tally);
    if parts.is_empty() { scope } else { format!("{scope}: {}", parts.join("; ")) }
}

/// A score in words, as in "4 passed, 1 changed". With `in_full`, the four main counts are shown even when they are 0.
pub fn score(score: &Score, in_full: bool, paint: Paint) -> String {
    let counts = [
        (score.passed, "passed", GOOD, in_full),
        (score.changed, "changed", BAD, in_full),
        (score.new, "new", DOUBTFUL, in_full),
        (score.failed, "failed", BAD, in_full),
        (score.removed, "removed", DOUBTFUL, false),
    ];
    let shown = counts.into_iter().filter(|&(count, .., always)| count > 0 || always);
    let part = |(count, name, style, _)| {
        Paint(paint.0 && count > 0).with(style, format!("{count} {name}")).to_string()
    };
    shown.map(part).collect::<Vec<_>>().join(", ")
}

pub fn tested(total: &Score, tally: &Tally, paint: Paint) -> String {
    format!("{}: {}", scope(tally.puzzles(), tally), score(total, true, paint))
}

pub fn validated(puzzles: usize, tally: &Tally, paint: Paint) -> String {
    let faults = faults(tally, paint);
    format!(
        "{}: {}",
        scope(puzzles, tally),
        if faults.is_empty() { paint.with(GOOD, "no faults").to_string() } else { faults }
    )
}

pub fn imported(puzzles: usize, clauses: &[String], tally: &Tally, paint: Paint) -> String {
    let clauses = clauses.iter().map(|clause| format!(", {}", paint.with(DOUBTFUL, inert(clause))));
    with_faults(
        &format!("{} imported{}", counted(puzzles, "puzzle"), String::from_iter(clauses)),
        tally,
        paint,
    )
}

/// Appends the counts of faults to what was `done`, as in "3 pictures written; 1 warning".
pub fn with_faults(done: &str, tally: &Tally, paint: Paint) -> String {
    let gave_up =
        (tally.gave_up > 0).then(|| paint.with(DOUBTFUL, format!("{} gave up", tally.gave_up)).to_string());
    let parts = [done.into(), gave_up.unwrap_or_default(), faults(tally, paint)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
}

fn scope(puzzles: usize, tally: &Tally) -> String {
    format!("{} in {}", counted(puzzles, "puzzle"), counted(tally.files, "file"))
}

fn faults(tally: &Tally, paint: Paint) -> String {
    let present = [(tally.errors, "error", BAD), (tally.warnings, "warning", DOUBTFUL)]
        .into_iter()
        .filter(|&(count, ..)| count > 0);
    present
        .map(|(count, noun, style)| paint.with(style, counted(count, noun)).to_string())
        .collect::<Vec<_>>()
        .join(", ")
}
