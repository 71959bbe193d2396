//! The output of `puz compare` for one puzzle: a table, or JSON records, with a row for each search.

use std::fmt::Write;

use serde::Serialize;

use super::json;
use super::paint::{DOUBTFUL, FAINT, GOOD, Paint};
use crate::model::{Estimate, Exact, Run, Verdict};
use crate::runtime::Stop;
use crate::session::Entry;
use crate::syntax::{Text, spell};
use crate::text::inert::inert;
use crate::text::prose::grouped;

const HEADINGS: [&str; 6] = ["search", "cost", "cheapest", "taken", "generated", "largest frontier"];

#[derive(Serialize)]
#[serde(tag = "type", rename = "run")]
struct Record<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    algorithm: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<&'a str>,
    status: &'a str,
    cost: Option<Exact>,
    cheapest: Option<bool>,
    solution: Option<&'a [Text]>,
    taken: u64,
    generated: u64,
    largest_frontier: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'a str>,
}

/// Whether the run found a cheapest solution. It is `None` if the run found no solution, or if the proof gave up with a
/// lower bound below the run's cost.
fn is_cheapest(run: &Run, verdict: Option<&Verdict>) -> Option<bool> {
    let (cost, verdict) = (run.cost()?, verdict?);
    verdict.cost().map(|least| least == cost).or_else(|| (verdict.bound()?.cost == cost).then_some(true))
}

pub fn as_json(file: &str, entry: &Entry, runs: &[Run], out: &mut String) {
    for run in runs {
        let (status, solution) = match &run.end {
            Ok(Some((_, steps))) => ("solved", Some(&steps[..])),
            Ok(None) => ("unsolvable", None),
            Err(_) => ("gave-up", None),
        };
        let record = Record {
            file,
            name: &entry.puzzle.name,
            kind: entry.puzzle.kind.keyword,
            algorithm: run.algorithm.name(),
            estimate: run.estimate.map(Estimate::name),
            status,
            cost: run.cost().map(Exact),
            cheapest: is_cheapest(run, entry.verdict()),
            solution,
            taken: run.effort.taken,
            generated: run.effort.generated,
            largest_frontier: run.effort.largest_frontier,
            limit: run.end.as_ref().err().copied().map(Stop::name),
        };
        json::line(&record, out);
    }
}

pub fn as_text(entry: &Entry, runs: &[Run], paint: Paint, out: &mut String) {
    let cells = |run: &Run| {
        let cost =
            run.cost().map_or(if run.end.is_ok() { "none" } else { "?" }.into(), |cost| cost.to_string());
        let cheapest = is_cheapest(run, entry.verdict()).map_or("-", |is| if is { "yes" } else { "no" });
        let estimate = run.estimate.map_or(String::new(), |estimate| format!(", {}", estimate.name()));
        let (name, effort) = (format!("{}{estimate}", run.algorithm.name()), run.effort);
        [
            name,
            cost,
            cheapest.into(),
            grouped(effort.taken),
            grouped(effort.generated),
            grouped(effort.largest_frontier),
        ]
    };
    let rows = Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(runs.iter().map(cells)));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let _ = writeln!(out, "  {}", inert(&spell(&entry.puzzle.name)));
    for (row, run) in rows.iter().zip([None].into_iter().chain(runs.iter().map(Some))) {
        let _ = write!(
            out,
            "    {}",
            paint.with(
                if run.is_none() { FAINT } else { <_>::default() },
                format_args!("{:1$}", row[0], width(0))
            )
        );
        for (column, cell) in row.iter().enumerate().skip(1) {
            let style = match cell.as_str() {
                _ if run.is_none() => FAINT,
                "yes" => GOOD,
                "no" => DOUBTFUL,
                _ => <_>::default(),
            };
            let _ = write!(out, "  {}", paint.with(style, format_args!("{cell:>0$}", width(column))));
        }
        let _ = match run.and_then(|run| run.end.as_ref().err()) {
            Some(Stop::Depth) => writeln!(out, "  stopped: it cannot tell that there is no solution"),
            Some(stop) => writeln!(out, "  {}: {}", paint.with(DOUBTFUL, "gave up"), stop.remedy()),
            None => writeln!(out),
        };
    }
}
