//! A file of attempts as a table: its delimiter, its header, and the columns of the labels and the answers.

use std::ops::Range;

use super::records::{TAB, records};
use super::roster::Roster;
use super::sample::{Choice, Sample};
use crate::text::prose::listed;
use crate::text::source::Source;

/// One attempt.
#[derive(Default)]
pub struct Row {
    /// The offset at which the row starts in the text.
    pub offset: u32,
    pub label: Option<String>,
    /// The cell that names the puzzle, if the table has a column for that.
    pub puzzle: Option<String>,
    pub attempt: String,
    pub cells: Vec<String>,
}

pub struct Table<'a> {
    text: &'a str,
    pub delimiter: u8,
    pub headings: Option<Vec<String>>,
    /// The offset at which the first attempt starts in the text.
    start: usize,
    answers: Range<usize>,
    labels: Vec<usize>,
    pub puzzle: Option<usize>,
    /// The file is tab-separated and has no header, so a line without a tab is an attempt with no label.
    has_optional_labels: bool,
    /// A note for the user on which columns were chosen. There is none if the file is only labels, tabs and steps.
    pub remark: Option<String>,
}

impl<'a> Table<'a> {
    /// Finds the delimiter and the columns. An error says why the columns are not clear, and lists them.
    pub fn new(source: &'a Source, roster: &Roster, choice: Choice) -> Result<Self, String> {
        let sample = best_sample(source, roster, choice);
        let answers = if sample.rows.is_empty() { 0..1 } else { sample.answer_columns(choice)? };
        let labels =
            if sample.rows.is_empty() { Vec::new() } else { sample.label_columns(choice, &answers)? };
        let is_as_typed = sample.delimiter == TAB
            && sample.header.is_none()
            && sample.puzzle.is_none()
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
            puzzle: sample.puzzle,
            headings: sample.header.map(|header| header.cells),
            answers,
            labels,
            remark,
        })
    }

    /// The rows that have a label or an answer.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let rows = records(self.text, self.start, self.delimiter).map(|record| {
            let is_bare = self.has_optional_labels && record.cells.len() == 1;
            let parts = self.labels.iter().map(|&column| record.cell(column)).filter(|part| !part.is_empty());
            Row {
                offset: record.offset,
                label: Some(Vec::from_iter(parts).join(" ")).filter(|label| !label.is_empty() && !is_bare),
                puzzle: self.puzzle.map(|column| record.cell(column).into()),
                attempt: record.joined(if is_bare { 0..1 } else { self.answers.clone() }),
                cells: record.cells,
            }
        });
        rows.filter(|row| row.label.is_some() || !row.attempt.is_empty())
    }
}

/// Samples the file with each delimiter, and returns the likeliest sample. Commas and semicolons also separate steps,
/// so only replaying the cells on the puzzle can tell which is right.
fn best_sample<'r, 'a>(source: &Source, roster: &'r Roster<'a>, choice: Choice) -> Sample<'r, 'a> {
    let text = &source.text;
    // Excel names the delimiter in a first line such as `sep=;`.
    if let [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] = *text.as_bytes() {
        return Sample::new(text, 5, delimiter, roster, choice);
    }
    let [lines, semicolons, commas] =
        [TAB, b';', b','].map(|delimiter| Sample::new(text, 0, delimiter, roster, choice));
    let is_table = source.has_extension("csv") || choice.names().next().is_some();
    let is_plausible = |sample: &Sample| {
        sample.width > 1
            && (is_table
                || sample.header.is_some()
                || (lines.width == 1 && has_labels(sample, &lines, text, choice)))
    };
    let tables = [semicolons, commas].into_iter().filter(is_plausible).collect::<Vec<_>>();
    // `max_by_key` takes the last of equal samples, so tabs are preferred to semicolons, and semicolons to commas.
    let samples = tables.into_iter().rev().chain([lines]);
    samples.max_by_key(|sample| likelihood_rank(sample, choice)).expect("there are always the lines")
}

/// A key that is greater for a sample whose delimiter is more likely to be right.
fn likelihood_rank(sample: &Sample, choice: Choice) -> impl Ord + use<> {
    let is_table = sample.width > 1;
    let answers = sample.answer_columns(choice);
    // A sample whose columns are not clear may still have the right delimiter. It is scored by its best column, so that
    // the file is refused rather than read with a wrong delimiter.
    let best = || {
        (0..sample.width).map(|column| sample.score(column..column + 1)).max_by_key(|score| score.finished)
    };
    let score = answers.map_or_else(|_| best().unwrap_or_default(), |columns| sample.score(columns));
    let is_regular = is_table && sample.rows.iter().all(|row| row.cells.len() > 1);
    (is_table && sample.header.is_some(), score.finished, score.plausible, is_regular)
}

/// Whether each line has a label, rather than a step, before its first delimiter. This decides whether a file is CSV
/// when nothing else shows it. `table` is cut at that delimiter, and `lines` is not.
fn has_labels(table: &Sample, lines: &Sample, text: &str, choice: Choice) -> bool {
    let whole_lines = lines.score(0..1);
    let answers = table.answer_columns(choice).unwrap_or(1..2);
    let is_typed_line = table.rows.len() == 1
        && (answers.len() > 1 || text.contains(&format!("{} ", char::from(table.delimiter))));
    let max_steps_in_first_column = if answers.len() > 1 { 0 } else { whole_lines.filled / 2 };
    !is_typed_line
        && table.score(0..1).plausible <= max_steps_in_first_column
        && table.score(answers).finished > whole_lines.finished
}
