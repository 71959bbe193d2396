//! `--format json`: one object a line.

use serde::Serialize;
use serde_json::value::RawValue;

use super::Reporter;
use super::lines::Extent;
use crate::cost::Cost;
use crate::diagnostic::Diagnostic;
use crate::inert::inert_character;
use crate::model::Verdict;
use crate::search::{Count, Stop};
use crate::session::Entry;
use crate::source::Source;
use crate::syntax::Text;

#[derive(Default, Serialize)]
#[serde(tag = "type", rename = "result")]
struct ResultRecord<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a [Text]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<&'a str>,
    /// `null` if it was asked for but is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duals: Option<Vec<DualRecord<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<&'a [Vec<Text>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trace: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

#[derive(Serialize)]
struct DualRecord<'a> {
    /// Its place in `solution`, from 1.
    step: usize,
    moves: &'a [Text],
}

#[derive(Serialize)]
struct Stats {
    nodes: u64,
    table_bytes: usize,
    seconds: f64,
}

/// A cost in its exact digits, which a float could not hold.
struct Exact(Cost);

impl Serialize for Exact {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_whole() {
            Some(units) => serializer.serialize_u128(units),
            None => RawValue::from_string(self.0.to_string())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "diagnostic")]
struct DiagnosticRecord<'a> {
    file: &'a str,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    #[serde(flatten)]
    extent: Extent,
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<RelatedRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<FixRecord<'a>>,
}

#[derive(Serialize)]
struct RelatedRecord<'a> {
    file: &'a str,
    message: &'a str,
    #[serde(flatten)]
    extent: Extent,
}

#[derive(Serialize)]
struct FixRecord<'a> {
    title: &'a str,
    replacement: &'a str,
    #[serde(flatten)]
    extent: Extent,
}

pub fn result(source: &Source, entry: &Entry, reporter: &Reporter, out: &mut String) {
    let (puzzle, request) = (entry.puzzle, &reporter.request);
    let mut record = ResultRecord {
        file: &source.name,
        name: &puzzle.name,
        kind: puzzle.kind.keyword,
        status: entry.status(),
        ..Default::default()
    };
    if let Some(outcome) = &entry.outcome {
        record.trace = &outcome.trace;
        let stats = Stats {
            nodes: outcome.nodes,
            table_bytes: outcome.table_bytes,
            seconds: outcome.time.as_secs_f64(),
        };
        record.stats = reporter.stats.then_some(stats);
    }
    match entry.verdict() {
        Some(Verdict::Solved(answer)) => {
            (record.cost, record.solution, record.tile) =
                (Some(Exact(answer.cost)), Some(answer.steps()), answer.tile.as_deref());
            record.count = answer.count.map(Count::known);
            let soundness = answer.soundness.as_ref().filter(|_| answer.count.is_some());
            record.duals = soundness.map(|soundness| {
                soundness
                    .duals
                    .iter()
                    .map(|dual| DualRecord { step: dual.step + 1, moves: &dual.moves })
                    .collect()
            });
            record.solutions =
                request.all.map(|limit| &answer.solutions[..limit.min(answer.solutions.len())]);
        }
        Some(Verdict::GaveUp { bound, stop }) => {
            record.lower_bound = Some(Exact(*bound));
            record.limit = Some(match stop {
                Stop::Memory => "memory",
                Stop::Depth => "depth",
                _ => "timeout",
            });
        }
        _ => {}
    }
    line(&record, out);
}

pub fn diagnostic(source: &Source, diagnostic: &Diagnostic, out: &mut String) {
    let related = diagnostic.related.iter().map(|related| {
        let source = related.source.as_deref().unwrap_or(source);
        RelatedRecord {
            file: &source.name,
            message: &related.label,
            extent: Extent::new(source, related.span),
        }
    });
    let fix = diagnostic.fix.as_ref();
    let record = DiagnosticRecord {
        file: &source.name,
        severity: diagnostic.severity().name(),
        code: diagnostic.code.name(),
        message: &diagnostic.message,
        extent: Extent::new(source, diagnostic.span),
        help: diagnostic.help.as_deref(),
        related: related.collect(),
        fix: fix.map(|fix| FixRecord {
            title: &fix.title,
            replacement: &fix.replacement,
            extent: Extent::new(source, fix.span),
        }),
    };
    line(&record, out);
}

/// Also escapes the characters that JSON allows but that terminals obey, or readers take for a line end.
pub fn line(record: &impl Serialize, out: &mut String) {
    let json = serde_json::to_string(record).expect("records hold only strings and numbers");
    if json.bytes().all(|byte| byte < 0x7F) {
        out.push_str(&json);
    } else {
        for character in json.chars() {
            match inert_character(character) == character {
                true => out.push(character),
                false => out.push_str(&format!("\\u{:04x}", character as u32)),
            }
        }
    }
    out.push('\n');
}
