//! The last line of a run.

use super::paint::{BAD, DOUBTFUL, GOOD, Paint};
use crate::diagnostic::counted;
use crate::session::Tally;

/// "12 puzzles in 3 files: 11 solved, 1 invalid; 2 errors".
pub fn solved(tally: &Tally, paint: Paint) -> String {
    let statuses = [
        (tally.solved, "solved", GOOD),
        (tally.unsolvable, "unsolvable", DOUBTFUL),
        (tally.gave_up, "gave up", DOUBTFUL),
        (tally.invalid, "invalid", BAD),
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

pub fn validated(puzzles: usize, tally: &Tally, paint: Paint) -> String {
    let faults = faults(tally, paint);
    format!(
        "{}: {}",
        scope(puzzles, tally),
        if faults.is_empty() { paint.with(GOOD, "no faults").to_string() } else { faults }
    )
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
