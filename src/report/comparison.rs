//! The output of `puz compare` for one puzzle: a table, or JSON records, with a row for each search.

use std::fmt::Write;

use serde::Serialize;

use super::paint::{DOUBTFUL, Paint};
use super::search_record::{Method, SearchRecord};
use super::{json, table};
use crate::model::{Run, Verdict};
use crate::runtime::Stop;
use crate::session::Entry;
use crate::syntax::spell;
use crate::text::inert::inert;
use crate::text::prose::grouped;

const HEADINGS: [&str; 8] =
    ["search", "cost", "cheapest", "taken", "generated", "largest frontier", "children", "b*"];

#[derive(Serialize)]
#[serde(tag = "type", rename = "run")]
struct Record<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    #[serde(flatten)]
    search: SearchRecord<'a>,
}

pub fn as_json(file: &str, entry: &Entry, runs: &[Run], out: &mut String) {
    let (name, kind) = (&entry.puzzle.name, entry.puzzle.kind.keyword);
    for run in runs {
        json::line(&Record { file, name, kind, search: SearchRecord::new(run, entry.verdict()) }, out);
    }
}

pub fn as_text(entry: &Entry, runs: &[Run], paint: Paint, out: &mut String) {
    let cells = |run @ Run { effort, .. }: &Run| {
        let cheapest = entry.verdict().and_then(|verdict| run.is_cheapest(verdict));
        vec![
            Method::of(run).to_string(),
            run.cost().map_or(if run.end.is_ok() { "none" } else { "?" }.into(), |cost| cost.to_string()),
            cheapest.map_or("-", |is| if is { "yes" } else { "no" }).into(),
            grouped(effort.taken),
            grouped(effort.generated),
            grouped(effort.largest_frontier),
            grouped(effort.children),
            run.branching_factor().map_or("-".into(), |factor| format!("{factor:.2}")),
        ]
    };
    let remark = |run: &Run| match run.end {
        Ok(_) => String::new(),
        Err(Stop::Depth) if matches!(entry.verdict(), Some(Verdict::Unsolvable(_))) => {
            "  stopped: it cannot tell that there is no solution".into()
        }
        Err(Stop::Depth) => format!("  stopped: `--algorithm {}` goes on", run.algorithm.name()),
        Err(stop) => format!("  {}: {}", paint.with(DOUBTFUL, "gave up"), stop.remedy()),
    };
    let rows = Vec::from_iter([HEADINGS.map(String::from).into()].into_iter().chain(runs.iter().map(cells)));
    let _ = writeln!(out, "  {}", inert(&spell(&entry.puzzle.name)));
    for (line, remark) in
        table::lines(&rows, paint).zip([String::new()].into_iter().chain(runs.iter().map(remark)))
    {
        let _ = writeln!(out, "{line}{remark}");
    }
}
