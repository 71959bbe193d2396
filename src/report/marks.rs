//! What `puz mark` says of each attempt.

use std::fmt::Write;

use anstyle::Style;
use serde::Serialize;

use super::json;
use super::paint::{BAD, DOUBTFUL, FAINT, GOOD, Paint, padding};
use crate::model::Exact;
use crate::session::marking::{Grade, Mark, Row};
use crate::text::inert::inert;
use crate::text::prose::counted;
use crate::text::source::Source;

#[derive(Serialize)]
#[serde(tag = "type", rename = "mark")]
struct MarkRecord<'a> {
    name: &'a str,
    line: u32,
    label: Option<&'a str>,
    verdict: &'a str,
    cost: Option<Exact>,
    reason: Option<&'a str>,
    help: Option<&'a str>,
}

pub fn as_json(name: &str, answers: &Source, row: &Row, mark: &Mark, out: &mut String) {
    let record = MarkRecord {
        name,
        line: answers.line_of(row.offset) + 1,
        label: row.label.as_deref(),
        verdict: mark.grade.name(),
        cost: mark.cost.map(Exact),
        reason: mark.reason.as_deref(),
        help: mark.help.as_deref(),
    };
    json::line(&record, out);
}

pub fn label(answers: &Source, row: &Row) -> String {
    row.label
        .as_ref()
        .map_or_else(|| format!("line {}", answers.line_of(row.offset) + 1), |label| inert(label).into())
}

/// Writes the `mark` after the cells that say whose attempt it is and at what, each with the width of its column.
pub fn as_text(cells: impl Iterator<Item = (String, usize)>, mark: &Mark, paint: Paint, out: &mut String) {
    for (cell, width) in cells {
        let _ = write!(out, "{cell}{}  ", padding(&cell, width));
    }
    let grade = mark.grade.name();
    let _ = write!(out, "{}", paint.with(style(mark.grade), grade));
    if let Some(remark) = mark.reason.clone().or_else(|| Some(format!("cost {}", mark.cost?))) {
        let _ = write!(out, "{}  {}", padding(grade, Grade::Unfinished.name().len()), inert(&remark));
    }
    if let Some(help) = &mark.help {
        let _ = write!(out, " {}", paint.with(FAINT, format_args!("({})", inert(help))));
    }
    out.push('\n');
}

/// The summary line, as in "5 attempts: 3 cheapest, 2 illegal".
pub fn summary(counts: [usize; Grade::ALL.len()], paint: Paint) -> String {
    let present = Grade::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0);
    let part = |(grade, count): (Grade, _)| {
        paint.with(style(grade), format!("{count} {}", grade.name())).to_string()
    };
    format!(
        "{}: {}",
        counted(counts.iter().sum::<usize>(), "attempt"),
        Vec::from_iter(present.map(part)).join(", ")
    )
}

fn style(grade: Grade) -> Style {
    match grade {
        Grade::Cheapest | Grade::Right => GOOD,
        Grade::Dearer | Grade::Undecided => DOUBTFUL,
        Grade::Unfinished | Grade::Illegal | Grade::Wrong => BAD,
    }
}
