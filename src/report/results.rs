//! Results for people: one aligned line a puzzle, and whatever more was asked for below it.

use std::fmt::{self, Write};

use compact_str::ToCompactString;
use unicode_width::UnicodeWidthStr;
use unit_prefix::NumberPrefix;

use super::paint::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, padding};
use super::{Reporter, sketch};
use crate::inert::inert;
use crate::model::{Answer, Verdict};
use crate::prose::counted;
use crate::search::{Count, MAX_COUNT};
use crate::session::{Entry, Solved};
use crate::syntax::{Text, spell, spell_all};

/// A longer name pushes only its own line out.
const MAX_NAME_WIDTH: usize = 40;
const INDENT: &str = "      ";

pub fn write(file: &Solved, reporter: &Reporter, out: &mut String) {
    if file.entries.is_empty() {
        return;
    }
    let name = |entry: &Entry| Text::from(inert(&spell(&entry.puzzle.name)));
    let names: Vec<Text> = file.entries.iter().map(name).collect();
    let name_width =
        names.iter().map(|name| name.width()).filter(|&width| width <= MAX_NAME_WIDTH).max().unwrap_or(0);
    let costs = file
        .entries
        .iter()
        .filter_map(|entry| entry.verdict()?.answer())
        .map(|answer| answer.cost.to_compact_string().len());
    let cost_width = costs.max().unwrap_or(0);
    let _ = writeln!(out, "{}", reporter.result_paint.with(STRONG, inert(&file.document.source.name)));
    super::in_pieces(file.entries.len(), out, |index, out| {
        let (entry, name) = (&file.entries[index], &names[index]);
        let _ = write!(out, "  {name}{}  ", padding(name, name_width));
        let _ = headline(entry, cost_width, reporter, out).and_then(|()| details(entry, reporter, out));
    });
}

fn headline(entry: &Entry, cost_width: usize, reporter: &Reporter, out: &mut String) -> fmt::Result {
    let paint = reporter.result_paint;
    match entry.verdict() {
        Some(Verdict::Solved(answer)) => {
            write!(out, "{}  ", paint.with(GOOD, format_args!("cost {:>cost_width$}", answer.cost)))?;
            out.push_str(&inert(&steps_in_words(answer.steps())));
            let tile = answer.tile.iter().map(|tile| format!("tile {}", inert(&spell(tile))));
            let remarks: Vec<String> =
                tile.chain(answer.count.map(count_in_words)).chain(duals_in_words(answer)).collect();
            if !remarks.is_empty() {
                write!(out, "  {}", paint.with(FAINT, format_args!("({})", remarks.join(", "))))?;
            }
        }
        Some(Verdict::Unsolvable(proof)) => write!(out, "{}: {proof}", paint.with(DOUBTFUL, "unsolvable"))?,
        Some(Verdict::GaveUp { bound, stop }) => {
            write!(
                out,
                "{}: {} ({})",
                paint.with(DOUBTFUL, "gave up"),
                entry.puzzle.bound_in_words(*bound),
                stop.remedy()
            )?;
        }
        None if entry.is_pending() => write!(out, "{}", paint.with(FAINT, "solving…"))?,
        None => write!(out, "{}", paint.with(BAD, "invalid"))?,
    }
    if entry.failed && entry.outcome.is_some() {
        write!(out, "  {}", paint.with(BAD, "not as expected"))?;
    }
    writeln!(out)
}

pub fn steps_in_words(steps: &[Text]) -> String {
    if steps.is_empty() { "no moves needed".into() } else { spell_all(steps) }
}

/// One remark for each dual, which is numbered by the winner's moves.
pub fn duals_in_words(answer: &Answer) -> impl Iterator<Item = String> {
    let duals = answer.soundness.iter().flat_map(|soundness| &soundness.duals);
    duals.map(|dual| format!("dual at move {}: {}", dual.step / 2 + 1, spell_all(&dual.moves)))
}

pub fn count_in_words(count: Count) -> String {
    match count {
        Count::Known(1) => "unique".into(),
        Count::Known(MAX_COUNT) => format!("at least {MAX_COUNT} solutions"),
        Count::Known(count) => counted(count, "solution"),
        Count::Unknown => "count unknown".into(),
    }
}

/// What the options ask to be shown below a puzzle's line.
pub fn details(entry: &Entry, reporter: &Reporter, out: &mut String) -> fmt::Result {
    let (Some(outcome), Some(model), paint) = (&entry.outcome, &entry.puzzle.model, reporter.result_paint)
    else {
        return Ok(());
    };
    for line in &outcome.trace {
        writeln!(out, "{INDENT}{}", inert(line))?;
    }
    if let Some(answer) = outcome.verdict.answer() {
        if let Some(limit) = reporter.request.all {
            list(answer, limit, out)?;
        }
        if reporter.steps {
            for line in sketch::solution(&**model, answer.steps(), paint).lines() {
                writeln!(out, "{}{line}", if line.is_empty() { "" } else { INDENT })?;
            }
        }
    }
    if reporter.stats {
        let (nodes, tables) = (counted(outcome.nodes, "node"), in_bytes(outcome.table_bytes));
        writeln!(
            out,
            "{INDENT}{}",
            paint.with(FAINT, format_args!("{nodes}, {tables} of tables, {:.1?}", outcome.time))
        )?;
    }
    Ok(())
}

fn in_bytes(bytes: usize) -> String {
    match NumberPrefix::binary(bytes as f64) {
        NumberPrefix::Standalone(number) => format!("{number} B"),
        NumberPrefix::Prefixed(prefix, number) => format!("{number:.2} {prefix}B"),
    }
}

fn list(answer: &Answer, limit: usize, out: &mut String) -> fmt::Result {
    let shown = &answer.solutions[..limit.min(answer.solutions.len())];
    let width = shown.len().to_string().len();
    for (number, steps) in (1..).zip(shown) {
        writeln!(out, "{INDENT}{number:>width$}. {}", inert(&steps_in_words(steps)))?;
    }
    match answer.count {
        Some(Count::Known(count)) if count > shown.len() as u64 => {
            writeln!(out, "{INDENT}… and {} more; `--all=N` lists up to N", count - shown.len() as u64)
        }
        _ => Ok(()),
    }
}
