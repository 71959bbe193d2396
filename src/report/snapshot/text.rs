//! The stored form of a snapshot, which every later release must read. See docs/collections.md.

use std::collections::BTreeMap;
use std::fmt;

use super::escapes::{escaped, unescaped};
use crate::model::{GameOutcome, Notation, Value, Verdict};
use crate::session::Entry;
use crate::syntax::{Rule, Text, read_line, spell, spell_all};
use crate::text::source::{Source, Span};

/// Front matter in the format of the insta crate. The text between the two `---` lines is ignored when reading.
const HEADER: &str = "---\nsource: puz test\n---\n";
const HEADER_DELIMITER: &str = "---";
const BAD_ESCAPE: &str = "expected a character's number in `\\u{…}`";

#[derive(Default, PartialEq, Eq)]
pub struct Snapshot {
    /// Each puzzle's record, sorted by its name as it is spelt, so that moving a puzzle within its file changes
    /// nothing.
    pub records: BTreeMap<String, Record>,
}

/// One puzzle's answer, as keys and values.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Record(Vec<(String, String)>);

impl Record {
    /// The record of `entry`, or `None` if the puzzle has an error or its search gave up.
    pub fn of(entry: &Entry) -> Option<Self> {
        let mut fields = vec![("status", entry.status().name().to_string())];
        match entry.verdict().filter(|verdict| !entry.failed && verdict.stop().is_none())? {
            Verdict::Solved(answer) => {
                match answer.value() {
                    Value::Cost(cost) => fields
                        .extend([("cost", cost.to_string()), ("solution", solution(entry, answer.steps()))]),
                    // A study's line is not stored, because it depends on which tables are installed.
                    Value::Outcome(outcome) => fields.push(("outcome", outcome.name().into())),
                }
                fields.extend(answer.tile().into_iter().map(|tile| ("tile", spell(tile).into())));
                let count = answer.known_count().filter(|_| entry.puzzle.expects_a_count());
                fields.extend(count.map(|count| ("count", count.to_string())));
            }
            Verdict::Unsolvable(_) => {}
            Verdict::GaveUp(_) => return None,
        }
        Some(Self(fields.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn outcome(&self) -> Option<GameOutcome> {
        GameOutcome::ALL.into_iter().find(|outcome| self.field("outcome") == Some(outcome.name()))
    }

    fn is_whole(&self) -> bool {
        let keys: Vec<&str> = self.0.iter().map(|(key, _)| key.as_str()).collect();
        match (self.field("status"), &keys[..]) {
            (Some("solved"), ["status", "cost", "solution", rest @ ..]) => {
                matches!(rest, [] | ["tile" | "count"] | ["tile", "count"])
            }
            (Some("solved"), ["status", "outcome"] | ["status", "outcome", "count"]) => {
                self.outcome().is_some()
            }
            (Some("unsolvable"), [_]) => true,
            _ => false,
        }
    }
}

/// Spells `steps` as the stored format has them: a step such as `a1:c3` is in quotes, unless it is a move of draughts.
fn solution(entry: &Entry, steps: &[Text]) -> String {
    match entry.puzzle.model.as_ref().map(|model| model.notation()) {
        Some(Notation::NumberedMoves) => spell_all(steps),
        _ => Vec::from_iter(steps.iter().map(|step| spell(step))).join(" "),
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| {
            writeln!(out, "    {key}:{}{}", if value.is_empty() { "" } else { " " }, escaped(value))
        })
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(HEADER)?;
        self.records.iter().try_for_each(|(name, record)| write!(out, "{}\n{record}", escaped(name)))
    }
}

impl Snapshot {
    /// Parses a stored snapshot. An error gives the span of the damage and a description of it.
    pub fn parse(source: &Source) -> Result<Self, (Span, &'static str)> {
        if let Some(flaw) = source.flaw {
            return Err((Span::new(flaw.offset, flaw.offset), "it is not UTF-8 text"));
        }
        let lines = (0..=source.line_of(source.text.len() as u32)).map(|line| source.line_span(line));
        let mut lines =
            lines.map(|span| (span, source.slice(span).trim_end())).filter(|(_, line)| !line.is_empty());
        if lines.next().is_none_or(|(_, line)| line != HEADER_DELIMITER)
            || !lines.any(|(_, line)| line == HEADER_DELIMITER)
        {
            return Err((source.line_span(0), "it does not start with a header between two `---` lines"));
        }
        let (mut snapshot, mut lines) = (Snapshot::default(), lines.peekable());
        while let Some((span, name)) = lines.next() {
            let name = unescaped(name).ok_or((span, BAD_ESCAPE))?;
            read_line(Rule::one_name, &name, Span::new(0, name.len()))
                .map_err(|_| (span, "expected a puzzle's name"))?;
            let mut record = Record::default();
            while let Some((span, line)) = lines.next_if(|(_, line)| line.starts_with([' ', '\t'])) {
                let (key, value) = line.split_once(':').ok_or((span, "expected `field: value`"))?;
                let (key, after_colon) = (key.trim(), span.slice(key.len() + 1..line.len()));
                if matches!(key, "cost" | "count") {
                    read_line(Rule::one_number, &source.text, after_colon)
                        .map_err(|_| (span, "expected a number"))?;
                }
                record.0.push((key.into(), unescaped(value.trim()).ok_or((span, BAD_ESCAPE))?));
            }
            if !record.is_whole() {
                return Err((span, "this puzzle's fields are not those of an answer"));
            }
            if snapshot.records.insert(name, record).is_some() {
                return Err((span, "this puzzle is there twice"));
            }
        }
        Ok(snapshot)
    }
}
