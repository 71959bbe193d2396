//! `--format json`: one object a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use super::analysis::{EstimateRecord, MoveRecord};
use super::lines::Extent;
use super::results::authors_lines;
use super::search_record::SearchRecord;
use super::{Reporter, trace};
use crate::model::{Analysis, Answer, Exact, GameOutcome, Outcome, Run, Verdict};
use crate::session::Entry;
use crate::syntax::Text;
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::inert_character;
use crate::text::source::Source;

#[derive(Serialize)]
#[serde(tag = "type", rename = "result")]
struct ResultRecord<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    #[serde(flatten)]
    answer: AnswerRecord<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<SearchRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<TraceLines<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Events<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

#[derive(Default, Serialize)]
pub struct AnswerRecord<'a> {
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a [Text]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    authors_line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<&'a str>,
    /// The number of solutions. It is `null` if the count was asked for but is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count_up_to_order: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duals: Option<Vec<DualRecord<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Solutions<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<BestRecord<'a>>,
    #[serde(flatten)]
    best_guess: Option<BestGuessRecord<'a>>,
}

#[derive(Serialize)]
struct BestRecord<'a> {
    cost: usize,
    solution: &'a [Text],
}

#[derive(Serialize)]
struct BestGuessRecord<'a> {
    estimate: EstimateRecord<'a>,
    key: Option<&'a str>,
    defences: Vec<MoveRecord<'a>>,
}

#[derive(Serialize)]
struct DualRecord<'a> {
    /// The position of the dual's step in `solution`, counted from 1.
    step: usize,
    moves: &'a [Text],
}

/// An answer, and the greatest number of its solutions to serialise.
struct Solutions<'a>(&'a Answer, usize);

impl Serialize for Solutions<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.solutions().take(self.1))
    }
}

struct TraceLines<'a>(&'a Outcome);

impl Serialize for TraceLines<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(trace::lines(self.0))
    }
}

struct Events<'a>(&'a Run);

impl Serialize for Events<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(trace::events(self.0))
    }
}

#[derive(Serialize)]
struct Stats {
    nodes: u64,
    table_bytes: usize,
    seconds: f64,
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

pub fn result(source: &Source, entry: &Entry, reporter: &Reporter, out: &mut dyn Write) -> io::Result<()> {
    let (puzzle, outcome) = (entry.puzzle, entry.outcome.as_deref());
    let run = outcome.and_then(|outcome| outcome.run.as_deref());
    let stats = |outcome: &Outcome| Stats {
        nodes: outcome.nodes,
        table_bytes: outcome.table_bytes,
        seconds: outcome.time.as_secs_f64(),
    };
    let record = ResultRecord {
        file: &source.name,
        name: &puzzle.name,
        kind: puzzle.kind.keyword,
        answer: AnswerRecord::new(entry, reporter.request.all),
        search: run.map(|run| SearchRecord::new(run, entry.verdict())),
        trace: outcome
            .filter(|outcome| reporter.request.trace.is_some() && trace::lines(outcome).next().is_some())
            .map(TraceLines),
        events: run.filter(|_| reporter.request.trace.is_some()).map(Events),
        stats: outcome.filter(|_| reporter.stats).map(stats),
    };
    write_line(&record, out)
}

impl<'a> AnswerRecord<'a> {
    /// The record of `entry`. If `all` is given, the record lists up to that many solutions.
    pub fn new(entry: &'a Entry, all: Option<usize>) -> Self {
        let best = entry.outcome.as_ref().and_then(|outcome| outcome.best.as_deref());
        let mut record = Self {
            status: entry.status().name(),
            outcome: entry.game_outcome().map(GameOutcome::name),
            authors_line: authors_lines(entry),
            cost: entry.verdict().and_then(Verdict::cost).map(Exact),
            lower_bound: entry.lower_bound().map(Exact),
            limit: entry.verdict().and_then(Verdict::bound).map(|bound| bound.stop.name()),
            best: best.map(|solution| BestRecord { cost: solution.len(), solution }),
            best_guess: entry.outcome.as_deref().and_then(Outcome::best_guess).map(|guess| BestGuessRecord {
                estimate: EstimateRecord::new(&guess.estimate),
                key: guess.key.as_deref(),
                defences: guess.defences.moves.iter().map(MoveRecord::new).collect(),
            }),
            ..Self::default()
        };
        if let Some(answer) = entry.verdict().and_then(Verdict::answer) {
            (record.solution, record.tile) = (Some(answer.steps()), answer.tile().map(Text::as_str));
            record.count = answer.count.map(|_| answer.known_count());
            record.count_up_to_order =
                answer.path().and_then(|path| path.up_to_order.as_ref()).map(|_| answer.count_up_to_order());
            record.duals = answer.duals().map(|duals| {
                duals.iter().map(|dual| DualRecord { step: dual.step + 1, moves: &dual.moves }).collect()
            });
            record.solutions = all.map(|limit| Solutions(answer, limit));
        }
        record
    }
}

/// Writes a `move` record for each move of the puzzle called `name`.
pub fn moves(source: &Source, name: &str, analysis: &Analysis, out: &mut String) {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "move")]
    struct Record<'a> {
        file: &'a str,
        name: &'a str,
        #[serde(flatten)]
        found: MoveRecord<'a>,
    }
    for found in analysis.moves.iter().map(MoveRecord::new) {
        line(&Record { file: &source.name, name, found }, out);
    }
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

pub fn line(record: &impl Serialize, out: &mut String) {
    let mut bytes = Vec::new();
    write_line(record, &mut bytes).expect("records hold only strings and numbers");
    out.push_str(str::from_utf8(&bytes).expect("JSON is UTF-8"));
}

fn write_line(record: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // A record is written in many small pieces, and a dynamic call for each would be slow.
    let mut out = io::BufWriter::with_capacity(512, out);
    record.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Inert))?;
    out.write_all(b"\n")?;
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// A JSON formatter that also escapes the characters which JSON allows, but which terminals or CI runners obey, or
/// which programs take for a line ending.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7F && byte != b'#') {
            return out.write_all(fragment.as_bytes());
        }
        fragment.char_indices().try_for_each(|(at, character)| {
            match inert_character(character) != character
                || (character == '[' && fragment[..at].ends_with("##"))
            {
                true => write!(out, "\\u{:04x}", character as u32),
                false => write!(out, "{character}"),
            }
        })
    }
}
