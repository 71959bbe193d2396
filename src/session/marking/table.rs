//! A file of attempts as a table: its delimiter, its header, and the columns of the labels and the answers.

use std::ops::Range;

use super::reader::Reader;
use super::records::{TAB, records};
use super::sample::{Choice, Sample};
use crate::text::prose::listed;
use crate::text::source::Source;

/// One attempt.
pub struct Row {
    /// Where it starts in the text.
    pub offset: u32,
    pub label: Option<String>,
    pub attempt: String,
}

pub struct Table<'a> {
    text: &'a str,
    delimiter: u8,
    /// Where the first attempt starts.
    start: usize,
    answers: Range<usize>,
    labels: Vec<usize>,
    /// It is typed lines, in which a label and its tab may be left out.
    has_optional_labels: bool,
    /// Which columns were taken, unless the file is only labels, tabs and steps.
    pub remark: Option<String>,
}

impl<'a> Table<'a> {
    /// An error says why the columns are not clear, and lists them.
    pub fn new(source: &'a Source, reader: &Reader, choice: Choice) -> Result<Self, String> {
        let sample = best_sample(source, reader, choice);
        let answers = if sample.rows.is_empty() { 0..1 } else { sample.answer_columns(choice)? };
        let labels =
            if sample.rows.is_empty() { Vec::new() } else { sample.label_columns(choice, &answers)? };
        let is_as_typed = sample.delimiter == TAB
            && sample.header.is_none()
            && answers.start <= 1
            && answers.end >= sample.width;
        let remark = (!is_as_typed).then(|| {
            let of_labels = match listed(labels.iter().map(|&column| sample.column_in_words(column)), "and") {
                none if none.is_empty() => none,
                columns => format!(", and the labels in {columns}"),
            };
            let onward = if answers.len() > 1 { " and those after it" } else { "" };
            format!("the answers are in column {}{onward}{of_labels}", sample.column_in_words(answers.start))
        });
        Ok(Self {
            text: &source.text,
            delimiter: sample.delimiter,
            start: sample.rows.first().map_or(source.text.len(), |row| row.offset as usize),
            has_optional_labels: sample.delimiter == TAB && sample.header.is_none(),
            answers,
            labels,
            remark,
        })
    }

    /// The rows that have a label or an answer.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let rows = records(self.text, self.start, self.delimiter).map(|mut record| {
            if self.has_optional_labels && record.cells.len() == 1 {
                return Row { offset: record.offset, label: None, attempt: record.cells.remove(0) };
            }
            let parts = self.labels.iter().map(|&column| record.cell(column)).filter(|part| !part.is_empty());
            let label = Some(Vec::from_iter(parts).join(" ")).filter(|label| !label.is_empty());
            Row { offset: record.offset, label, attempt: record.joined(self.answers.clone()) }
        });
        rows.filter(|row| row.label.is_some() || !row.attempt.is_empty())
    }
}

/// Tries each delimiter. Commas and semicolons also set steps apart, so the puzzle has to tell which reading makes sense.
fn best_sample<'r, 'a>(source: &Source, reader: &'r Reader<'a>, choice: Choice) -> Sample<'r, 'a> {
    let text = &source.text;
    // Excel's way of naming the delimiter.
    if let [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] = *text.as_bytes() {
        return Sample::new(text, 5, delimiter, reader, choice);
    }
    let [lines, semicolons, commas] =
        [TAB, b';', b','].map(|delimiter| Sample::new(text, 0, delimiter, reader, choice));
    let is_table = source.has_extension("csv") || choice.answer.or(choice.label).is_some();
    let is_plausible = |sample: &Sample| {
        sample.width > 1
            && (is_table
                || sample.header.is_some()
                || (lines.width == 1 && has_labels(sample, &lines, text, choice)))
    };
    let tables = [semicolons, commas].into_iter().filter(is_plausible).collect::<Vec<_>>();
    // Of equals the last is taken, so tabs come before semicolons, and those before commas.
    let samples = tables.into_iter().rev().chain([lines]);
    samples.max_by_key(|sample| merit(sample, choice)).expect("there are always the lines")
}

/// Greater for the reading that is more likely to be right.
fn merit(sample: &Sample, choice: Choice) -> impl Ord + use<> {
    let is_table = sample.width > 1;
    let answers = sample.answer_columns(choice);
    // A reading whose columns are not clear may still be the right one, and must then be refused rather than passed over.
    let best = || {
        (0..sample.width).map(|column| sample.score(column..column + 1)).max_by_key(|score| score.finished)
    };
    let score = answers.map_or_else(|_| best().unwrap_or_default(), |columns| sample.score(columns));
    let is_regular = is_table && sample.rows.iter().all(|row| row.cells.len() > 1);
    (is_table && sample.header.is_some(), score.finished, score.plausible, is_regular)
}

/// Whether a text that nothing else shows to be CSV has a label before the first delimiter of each line, rather than a step.
fn has_labels(table: &Sample, lines: &Sample, text: &str, choice: Choice) -> bool {
    let whole_lines = lines.score(0..1);
    let answers = table.answer_columns(choice).unwrap_or(1..2);
    let is_typed_line = table.rows.len() == 1
        && (answers.len() > 1 || text.contains(&format!("{} ", char::from(table.delimiter))));
    let most_steps_first = if answers.len() > 1 { 0 } else { whole_lines.filled / 2 };
    !is_typed_line
        && table.score(0..1).plausible <= most_steps_first
        && table.score(answers).finished > whole_lines.finished
}
