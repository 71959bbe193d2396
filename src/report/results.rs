//! Results for people: one aligned line a puzzle, and whatever more was asked for below it.

use std::io::{self, Write};
use std::time::Duration;

use compact_str::ToCompactString;

use super::analysis::best_guess_rows;
use super::paint::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, column_width, padding};
use super::{Reporter, Written, sketch, trace};
use crate::document::{LimitSource, unanswered};
use crate::model::{Answer, Model, Value, Variations, Verdict};
use crate::runtime::Stop;
use crate::search::{Count, MAX_COUNT};
use crate::session::{Entry, Solved};
use crate::syntax::{Text, spell, spell_all};
use crate::text::inert::inert;
use crate::text::prose::{counted, in_bytes};

const GRACE: Duration = Duration::from_millis(500);
const INDENT: &str = "      ";

pub fn write(file: &Solved, reporter: &Reporter, out: &mut dyn Write) -> io::Result<Written> {
    if file.entries.is_empty() {
        return Ok(Written::Whole);
    }
    let name = |entry: &Entry| Text::from(inert(&spell(&entry.puzzle.name)));
    let name_width = column_width(file.entries.iter().map(name));
    let costs = file
        .entries
        .iter()
        .filter_map(|entry| entry.verdict()?.answer()?.cost())
        .map(|cost| cost.to_compact_string().len());
    let cost_width = costs.max().unwrap_or(0);
    writeln!(out, "{}", reporter.result_paint.with(STRONG, inert(&file.document.source.name)))?;
    reporter.each_entry(file, out, &|entry, out| {
        let name = name(entry);
        write!(out, "  {name}{}  ", padding(&name, name_width))?;
        headline(entry, cost_width, reporter, out)?;
        details(entry, reporter, out)
    })
}

fn headline(entry: &Entry, cost_width: usize, reporter: &Reporter, out: &mut dyn Write) -> io::Result<()> {
    let paint = reporter.result_paint;
    let Some(outcome) = entry.outcome.as_deref() else {
        let (style, word) = if entry.is_pending() { (FAINT, "solving…") } else { (BAD, "invalid") };
        return writeln!(out, "{}", paint.with(style, word));
    };
    let gave_up = |shortfall, stop| {
        let remedy = entry.puzzle.remedy(outcome, stop, LimitSource::Options);
        format!("{}: {shortfall} ({remedy})", paint.with(DOUBTFUL, "gave up"))
    };
    match &outcome.verdict {
        Verdict::Solved(answer) => {
            match answer.value() {
                Value::Cost(cost) => {
                    write!(out, "{}  ", paint.with(GOOD, format_args!("cost {cost:>cost_width$}")))?
                }
                value @ Value::Outcome(_) => write!(out, "{}  ", paint.with(GOOD, value))?,
            }
            let line = authors_lines(entry).unwrap_or_else(|| steps_in_words(answer.steps()));
            out.write_all(inert(&line).as_bytes())?;
            let tile = answer.tile().into_iter().map(|tile| format!("tile {}", inert(&spell(tile))));
            let remarks: Vec<String> =
                tile.chain(count_in_words(answer)).chain(duals_in_words(answer)).collect();
            if !remarks.is_empty() {
                write!(out, "  {}", paint.with(FAINT, format_args!("({})", remarks.join(", "))))?;
            }
            if let Some((_, stop)) = answer.unanswered().next() {
                write!(out, "  {}", gave_up(unanswered(answer), stop))?;
            }
        }
        Verdict::Unsolvable(proof) => {
            write!(out, "{}: {}", paint.with(DOUBTFUL, "unsolvable"), inert(&proof.to_string()))?
        }
        Verdict::GaveUp(bound) => {
            write!(out, "{}", gave_up(entry.puzzle.shortfall(outcome), bound.stop))?;
        }
    }
    if entry.failed {
        write!(out, "  {}", paint.with(BAD, "not as expected"))?;
    }
    writeln!(out)
}

/// The author's lines of a game with their only moves marked, if that was asked for and they are sound.
pub(super) fn authors_lines(entry: &Entry) -> Option<String> {
    let lines = entry.verdict()?.answer()?.marked_lines()?;
    Some(lines.written(entry.puzzle.model.as_ref()?.solver().game()?.starts_second(), "..."))
}

pub fn steps_in_words(steps: &[Text]) -> String {
    if steps.is_empty() { "no moves needed".into() } else { spell_all(steps) }
}

/// A remark for each dual. Its move number counts only the winner's moves.
pub fn duals_in_words(answer: &Answer) -> impl Iterator<Item = String> {
    let duals = answer.duals().into_iter().flatten();
    duals.map(|dual| format!("dual at move {}: {}", dual.step / 2 + 1, spell_all(&dual.moves)))
}

/// The count of solutions in words, or `None` if it was not asked for or its search gave up.
pub fn count_in_words(answer: &Answer) -> Option<String> {
    let count = match answer.count?.ok()? {
        Count::Known(1) => return Some("unique".into()),
        Count::Known(MAX_COUNT) => format!("at least {MAX_COUNT} solutions"),
        Count::Known(count) => counted(count, "solution"),
        Count::Unknown => "count unknown".into(),
    };
    Some(match answer.count_up_to_order() {
        Some(1) => format!("{count}, unique up to order"),
        Some(different) => format!("{count}, {different} up to order"),
        None => count,
    })
}

/// Writes what the options ask to be shown below a puzzle's line.
pub fn details(entry: &Entry, reporter: &Reporter, out: &mut dyn Write) -> io::Result<Written> {
    let (Some(outcome), Some(model), paint) = (&entry.outcome, &entry.puzzle.model, reporter.result_paint)
    else {
        return Ok(Written::Whole);
    };
    let mut written = Written::Whole;
    for line in trace::lines(outcome) {
        writeln!(out, "{INDENT}{}", inert(&line))?;
    }
    if let (Some(answer), Some(limit)) = (outcome.verdict.answer(), reporter.request.all) {
        list(answer, limit, out)?;
    }
    if let Some(answer) = outcome.verdict.answer().filter(|answer| needs_its_main_line(answer, &**model)) {
        writeln!(out, "{INDENT}main line: {}", inert(&steps_in_words(answer.steps())))?;
    }
    for row in outcome
        .best_guess()
        .into_iter()
        .flat_map(|guess| best_guess_rows(guess, outcome.game_outcome().is_some()))
    {
        writeln!(out, "{INDENT}{row}")?;
    }
    if let Some(best) = &outcome.best {
        writeln!(out, "{INDENT}{}", inert(&steps_in_words(best)))?;
    }
    let authors_line = outcome.verdict.answer().and_then(Answer::marked_lines).map(Variations::main_line);
    if let Some(steps) = authors_line.or(outcome.steps()).filter(|_| reporter.steps) {
        // The search for an unproved solution uses all the time, so drawing that solution gets a moment more.
        let grace = if outcome.best.is_some() { GRACE } else { Duration::ZERO };
        let deadline = reporter
            .time_limit
            .map(|(timeout, clock)| (clock.now() + timeout.saturating_sub(outcome.time).max(grace), clock));
        let mut pages = sketch::solution(&**model, steps, paint).peekable();
        while let Some(page) = pages.next() {
            for line in page.lines() {
                writeln!(out, "{}{line}", if line.is_empty() { "" } else { INDENT })?;
            }
            if deadline.is_some_and(|(deadline, clock)| clock.now() > deadline) && pages.peek().is_some() {
                let gave_up = paint.with(DOUBTFUL, "gave up");
                writeln!(out, "{INDENT}{gave_up}: the other steps are not drawn ({})", Stop::Time.remedy())?;
                written = Written::CutByTimeout;
                break;
            }
        }
    }
    if reporter.stats {
        let (nodes, tables) = (counted(outcome.nodes, "node"), in_bytes(outcome.table_bytes as f64));
        writeln!(
            out,
            "{INDENT}{}",
            paint.with(FAINT, format_args!("{nodes}, {tables} of tables, {:.1?}", outcome.time))
        )?;
    }
    Ok(written)
}

/// Whether the headline of a problem shows an author's line that is not the one to which its cost and its duals refer.
fn needs_its_main_line(answer: &Answer, model: &dyn Model) -> bool {
    let differs = |lines: &Variations| model.standard_steps(lines.main_line()) != answer.steps();
    answer.cost().is_some() && answer.marked_lines().is_some_and(differs)
}

fn list(answer: &Answer, limit: usize, out: &mut dyn Write) -> io::Result<()> {
    let shown = limit.min(answer.listed());
    let width = shown.to_string().len();
    for (number, steps) in (1..=shown).zip(answer.solutions()) {
        writeln!(out, "{INDENT}{number:>width$}. {}", inert(&steps_in_words(&steps)))?;
    }
    match answer.known_count().and_then(|count| count.checked_sub(shown as u64)) {
        None | Some(0) => Ok(()),
        Some(more) if shown < limit => writeln!(out, "{INDENT}… and {more} more"),
        Some(more) => writeln!(out, "{INDENT}… and {more} more; `--all=N` lists up to N"),
    }
}
