//! What `puz explore` has found of one puzzle.

use std::fmt::Write;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::value::RawValue;

use super::paint::{DOUBTFUL, FAINT, GOOD, Paint, STRONG};
use super::{json, sketch};
use crate::kinds::rotation::survey::MAX_SYMMETRIES;
use crate::model::Model;
use crate::model::scene::Scene;
use crate::model::survey::Findings;
use crate::runtime::Stop;
use crate::syntax::{Text, spell};
use crate::text::inert::inert;
use crate::text::prose::{grouped, listed};

const BAR_WIDTH: u32 = 32;

#[derive(Serialize)]
#[serde(tag = "type", rename = "survey")]
struct SurveyRecord<'a> {
    file: &'a str,
    name: &'a str,
    complete: bool,
    by_cost: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique_by_cost: Option<Vec<Box<RawValue>>>,
    boards: Box<RawValue>,
    arrangements: Box<RawValue>,
    greatest_cost: Option<usize>,
    farthest: Vec<Vec<Option<Text>>>,
    symmetries: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'a str>,
}

pub fn as_json(file: &str, name: &str, findings: &Findings, out: &mut String) {
    let exact =
        |number: &BigUint| RawValue::from_string(number.to_string()).expect("digits are a JSON number");
    let record = SurveyRecord {
        file,
        name,
        complete: findings.stop.is_none(),
        by_cost: findings.by_cost.iter().map(exact).collect(),
        unique_by_cost: findings.unique_by_cost.as_ref().map(|counts| counts.iter().map(exact).collect()),
        boards: exact(&findings.boards()),
        arrangements: exact(&findings.arrangements),
        greatest_cost: findings.greatest_cost(),
        farthest: findings.farthest.iter().map(|board| names_on_sites(&**board)).collect(),
        symmetries: findings.symmetries.as_ref().map(|symmetries| symmetries.count),
        limit: findings.stop.map(Stop::name),
    };
    json::line(&record, out);
}

/// The name of the tile or the piece on each cell, in reading order.
fn names_on_sites(board: &dyn Model) -> Vec<Option<Text>> {
    let Scene::Grid(grid) = board.draw(&[]) else { return Vec::new() };
    grid.sites().map(|(_, spot)| spot.content.text().cloned()).collect()
}

/// The line for a puzzle whose survey is the same as an earlier puzzle's. `earlier` is that puzzle's file, if it is a
/// different file, and its name.
pub fn as_repeat(name: &str, earlier: (Option<&str>, &str), paint: Paint) -> String {
    let place = earlier.0.map_or(String::new(), |file| format!(" in {}", inert(file)));
    let same = format!("the same boards as {}{place}", inert(&spell(earlier.1)));
    format!("  {}  {}\n", inert(&spell(name)), paint.with(FAINT, same))
}

pub fn as_text(name: &str, findings: &Findings, paint: Paint) -> String {
    let mut body = table(findings, paint);
    let symmetries = match &findings.symmetries {
        None => format!("not found; there may be more than {}", grouped(MAX_SYMMETRIES)),
        Some(found) if found.count == 1 => "none".into(),
        Some(found) => {
            let names = listed(found.names.iter().map(|&name| name.into()), "and");
            format!(
                "{}, the identity included{}{names}",
                found.count,
                if names.is_empty() { "" } else { "; " }
            )
        }
    };
    let _ =
        writeln!(body, "\n{}\n", textwrap::fill(&format!("symmetries: {symmetries}"), sketch::PAGE_WIDTH));
    if !findings.farthest.is_empty() {
        body += "among the farthest boards:\n";
        body += &sketch::side_by_side(findings.farthest.iter().map(|board| board.draw(&[])), paint);
    }
    let lines =
        body.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("      {line}\n") });
    format!("  {}  {}\n{}", inert(&spell(name)), headline(findings, paint), String::from_iter(lines))
}

/// What the survey has found, in one line.
pub fn headline(findings: &Findings, paint: Paint) -> String {
    let (boards, all) = (findings.boards(), &findings.arrangements);
    match (findings.stop, findings.by_cost.len().checked_sub(1)) {
        (None, None) => {
            format!("{}: no board with its tiles meets the goal", paint.with(DOUBTFUL, "unsolvable"))
        }
        (None, Some(cost)) => {
            let share = if boards == *all { "all".into() } else { format!("{} of", grouped(&boards)) };
            let greatest = paint.with(GOOD, format!("greatest cost {cost}"));
            format!("{greatest}; {share} {} boards can be solved", grouped(all))
        }
        (Some(stop), reached) => {
            let known =
                reached.map_or("no cost is counted".into(), |cost| format!("counted up to cost {cost}"));
            format!("{}: {known} ({})", paint.with(DOUBTFUL, "gave up"), stop.remedy())
        }
    }
}

fn table(findings: &Findings, paint: Paint) -> String {
    let Some(most) = findings.by_cost.iter().max() else { return String::new() };
    let width = grouped(most).len().max("boards".len());
    let columns = |cost: &str, boards: &str, unique: Option<String>| {
        format!(
            "{cost:>4}  {boards:>width$}{}",
            unique.map_or(String::new(), |unique| format!("  {unique:>width$}"))
        )
    };
    let unique = findings.unique_by_cost.as_ref();
    let mut text =
        format!("\n{}\n", paint.with(STRONG, columns("cost", "boards", unique.map(|_| "unique".into()))));
    for (cost, boards) in findings.by_cost.iter().enumerate() {
        let figures =
            columns(&cost.to_string(), &grouped(boards), unique.map(|unique| grouped(&unique[cost])));
        let _ = writeln!(text, "{figures}  {}", paint.with(FAINT, bar(boards, most)));
    }
    text
}

/// A histogram bar for `count`, where `most` fills the width. Its length is in eighths of a character, and at least
/// one.
fn bar(count: &BigUint, most: &BigUint) -> String {
    let eighths = usize::try_from(count * (8 * BAR_WIDTH) / most).unwrap_or(0).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
