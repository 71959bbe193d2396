//! Guesses which columns of a table hold the answers and the labels, from a sample of its first rows.
//!
//! The evidence is the words of the headings, and how far each column's cells get when they are replayed as attempts.

use std::ops::Range;

use super::headings::Heading;
use super::reader::{Reader, ReplayProgress};
use super::records::{Record, TAB, records};
use super::roster::Roster;
use crate::text::prose::{listed, quoted};

/// How many rows and columns are sampled.
const SAMPLED_ROWS: usize = 200;
const SAMPLED_COLUMNS: usize = 256;
/// How many of the first rows may be the header. Any rows above the header are a title.
const HEADER_ROWS: usize = 10;

/// The columns that a user has named, each by its heading or by its number from 1.
#[derive(Clone, Copy, Default)]
pub struct Choice<'a> {
    pub answer: Option<&'a str>,
    pub label: Option<&'a str>,
    pub puzzle: Option<&'a str>,
}

impl Choice<'_> {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.answer, self.label, self.puzzle].into_iter().flatten()
    }
}

/// How well the cells of one column, or of several joined, read as attempts. Each field counts rows.
#[derive(Clone, Copy, Default)]
pub(super) struct ColumnScore {
    /// The rows that have at least one step.
    pub filled: usize,
    /// The rows in which more than half of the steps are legal. A legal first step is not enough, since a name
    /// may start with one by chance.
    pub plausible: usize,
    /// The rows whose steps reach the goal or, in draughts, are all legal.
    pub finished: usize,
}

/// The first rows of a file, cut into cells at one delimiter.
pub(super) struct Sample<'r, 'a> {
    roster: &'r Roster<'a>,
    /// The column that names each row's puzzle, if one is chosen and found.
    pub puzzle: Option<usize>,
    pub delimiter: u8,
    pub header: Option<Record>,
    /// The rows below the header.
    pub rows: Vec<Record>,
    pub width: usize,
}

impl<'r, 'a> Sample<'r, 'a> {
    pub(super) fn new(
        text: &str,
        start: usize,
        delimiter: u8,
        roster: &'r Roster<'a>,
        choice: Choice,
    ) -> Self {
        let mut rows = Vec::from_iter(records(text, start, delimiter).take(SAMPLED_ROWS));
        rows.iter_mut().for_each(|row| row.cells.truncate(SAMPLED_COLUMNS));
        let header = header_row(&rows, roster.reader_for(None), choice)
            .and_then(|place| rows.drain(..=place).next_back());
        let filled_width =
            |row: &Record| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        // A label followed by an empty answer still counts as two columns.
        let width = header
            .iter()
            .chain(&rows)
            .map(|row| filled_width(row).max(row.cells.len().min(2)))
            .max()
            .unwrap_or(0);
        let sample = Self { roster, puzzle: None, delimiter, header, rows, width };
        Self { puzzle: choice.puzzle.and_then(|name| sample.column_called(name).ok()), ..sample }
    }

    fn heading(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.cell(column))
    }

    fn progress(&self, columns: Range<usize>) -> impl Iterator<Item = ReplayProgress> {
        let reader = |row: &Record| self.roster.reader_for(self.puzzle.map(|column| row.cell(column)));
        self.rows.iter().map(move |row| reader(row).progress(&row.joined(columns.clone())))
    }

    pub(super) fn score(&self, columns: Range<usize>) -> ColumnScore {
        self.progress(columns).fold(ColumnScore::default(), |score, progress| ColumnScore {
            filled: score.filled + usize::from(progress.steps > 0),
            plausible: score.plausible + usize::from(2 * progress.legal > progress.steps),
            finished: score.finished + usize::from(progress.is_finished),
        })
    }

    /// The columns that hold the attempts: one, or several if each step has a cell. An error says why they are not
    /// clear.
    pub(crate) fn answer_columns(&self, choice: Choice) -> Result<Range<usize>, String> {
        choice.puzzle.map(|name| self.column_called(name)).transpose()?;
        if let Some(name) = choice.answer {
            return self.column_called(name).map(|column| self.with_further_steps(column));
        }
        let label = choice.label.map(|name| self.column_called(name)).transpose()?;
        let may_be_answers = |&column: &usize| {
            ![label, self.puzzle].contains(&Some(column))
                && Heading::of(self.heading(column)).is_none_or(|heading| heading == Heading::Answer)
        };
        let mut columns = Vec::from_iter((0..self.width).filter(may_be_answers));
        // Without a header, the first of several columns holds labels, unless it is the only one that holds attempts.
        let first =
            (self.header.is_none() && label.is_none() && columns.len() > 1).then(|| columns.remove(0));
        let likely = Vec::from_iter(columns.iter().copied().filter(|&column| self.holds_attempts(column)));
        keep_if_any(&mut columns, |&column| Heading::Answer.is_mentioned_in(self.heading(column)));
        let only = match (&likely[..], &columns[..]) {
            ([one, rest @ ..], _) if rest.is_empty() || self.with_further_steps(*one).len() > 1 => Some(*one),
            ([_, ..], _) => self.best_of(&likely),
            _ if first.is_some_and(|first| self.score(first..first + 1).finished > 0) => first,
            (_, [only]) => Some(*only),
            (_, [second, ..]) if first.is_some() && self.delimiter == TAB => Some(*second),
            _ => None,
        };
        only.map(|column| self.with_further_steps(column)).ok_or_else(|| {
            let columns = self.columns_in_words();
            format!("it is not clear which column has the answers; name it with `--answer-column`: {columns}")
        })
    }

    fn holds_attempts(&self, column: usize) -> bool {
        let ColumnScore { filled, plausible, finished } = self.score(column..column + 1);
        finished > 0 || (plausible > 0 && 2 * plausible >= filled)
    }

    /// Chooses among the `likely` columns of attempts: the only one that has solutions, unless it lacks a heading for
    /// answers that another has; or else the only one with such a heading. If that column is not the first of `likely`
    /// and its cells are all alike, it may be the teacher's key, so none is chosen.
    fn best_of(&self, likely: &[usize]) -> Option<usize> {
        let is_headed = |column: usize| Heading::Answer.is_mentioned_in(self.heading(column));
        let has_solutions = |column: usize| self.score(column..column + 1).finished > 0;
        let only = |test: &dyn Fn(usize) -> bool| match Vec::from_iter(
            likely.iter().copied().filter(|&column| test(column)),
        )[..]
        {
            [only] => Some(only),
            _ => None,
        };
        let varies =
            |column: usize| self.rows.iter().any(|row| row.cell(column) != self.rows[0].cell(column));
        let best = only(&has_solutions)
            .filter(|&column| is_headed(column) || !likely.iter().any(|&other| is_headed(other)));
        best.or_else(|| only(&is_headed)).filter(|&column| column == likely[0] || varies(column))
    }

    /// Extends `column` over the columns to its right, if their cells continue its steps.
    fn with_further_steps(&self, column: usize) -> Range<usize> {
        let stem = |column| self.heading(column).trim_end_matches(|c: char| c.is_ascii_digit());
        let continues_steps = |&next: &usize| {
            Some(next) != self.puzzle && (self.heading(next).is_empty() || stem(next) == stem(column))
        };
        let end = (column + 1..self.width).find(|next| !continues_steps(next));
        let (alone, spread) = (column..column + 1, column..end.unwrap_or(usize::MAX));
        let pairs = Vec::from_iter(self.progress(alone.clone()).zip(self.progress(spread.clone())));
        let count = |test: fn(ReplayProgress, ReplayProgress) -> bool| {
            pairs.iter().filter(|(alone, joined)| test(*alone, *joined)).count()
        };
        let (longer, further) = (
            count(|alone, joined| joined.steps > alone.steps),
            count(|alone, joined| joined.legal > alone.legal),
        );
        let has_a_step_a_cell = count(|alone, _| alone.steps > 1 || alone.is_finished) == 0;
        // A column of grades such as A and B can read as moves, but appending them would spoil the correct attempts.
        let spoils = !self.roster.reader_for(None).is_for_a_game()
            && count(|alone, joined| alone.is_finished && joined.steps > alone.steps)
                > count(|alone, joined| joined.is_finished && !alone.is_finished);
        if longer > 0 && (has_a_step_a_cell || (2 * further >= longer && !spoils)) { spread } else { alone }
    }

    /// The columns whose cells together are a row's label. There may be none.
    pub(crate) fn label_columns(&self, choice: Choice, answers: &Range<usize>) -> Result<Vec<usize>, String> {
        if let Some(name) = choice.label {
            return self.column_called(name).map(|column| vec![column]);
        }
        let others =
            || (0..self.width).filter(|&column| !answers.contains(&column) && Some(column) != self.puzzle);
        let headed =
            |wanted| others().filter(move |&column| Heading::of(self.heading(column)) == Some(wanted));
        let names = Vec::from_iter(headed(Heading::Name));
        if !names.is_empty() {
            return Ok(names);
        }
        let mut columns = Vec::from_iter(others());
        keep_if_any(&mut columns, |&column| !self.holds_times(column));
        keep_if_any(&mut columns, |&column| {
            Heading::Name.is_mentioned_in(self.heading(column))
                || Heading::Identifier.is_mentioned_in(self.heading(column))
        });
        Ok(columns.into_iter().take(1).collect())
    }

    fn holds_times(&self, column: usize) -> bool {
        let is_a_time = |cell: &str| {
            cell.starts_with(|c: char| c.is_ascii_digit()) && cell.matches([':', '/', '-', '.']).count() > 1
        };
        Heading::of(self.heading(column)) == Some(Heading::Time)
            || self.rows.iter().all(|row| is_a_time(row.cell(column)))
    }

    fn column_called(&self, name: &str) -> Result<usize, String> {
        let by_number = || {
            name.parse::<usize>()
                .ok()
                .filter(|number| (1..=self.width).contains(number))
                .map(|number| number - 1)
        };
        let by_heading = || (0..self.width).find(|&column| is_called(self.heading(column), name));
        by_number().or_else(by_heading).ok_or_else(|| {
            format!("there is no column {}; there is only {}", quoted(name), self.columns_in_words())
        })
    }

    /// Describes a column for a message, as in "3 (`Answer`)". A column without a heading is shown with its first cell.
    pub(crate) fn column_in_words(&self, column: usize) -> String {
        let mut cells = self.header.iter().chain(&self.rows).map(|row| row.cell(column));
        format!("{} ({})", column + 1, cells.find(|cell| !cell.is_empty()).map_or("empty".into(), quoted))
    }

    fn columns_in_words(&self) -> String {
        listed((0..self.width).map(|column| self.column_in_words(column)), "or")
    }
}

/// Narrows `items` to those that pass the `test`, unless none does.
fn keep_if_any<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

fn is_called(heading: &str, name: &str) -> bool {
    heading.to_lowercase() == name.trim().to_lowercase()
}

/// The index of the header: the first row with a usual heading, or with one that the user has named. Failing that, a
/// first row of at least three cells is the header if it has a word where all the other rows start with a number. No
/// row at or after the first solution can be the header.
fn header_row(rows: &[Record], reader: &Reader, choice: Choice) -> Option<usize> {
    let is_chosen =
        |cell: &str| choice.names().any(|name| name.parse::<usize>().is_err() && is_called(cell, name));
    // In the first column, a cell that ends in a digit, such as `Q1`, may be a row's label, so it is not a heading.
    let is_heading = |(column, cell): (usize, &String)| {
        is_chosen(cell)
            || (Heading::of(cell).is_some() && (column > 0 || !cell.ends_with(|c: char| c.is_ascii_digit())))
    };
    let has_no_solution = |row: &&Record| !row.cells.iter().any(|cell| reader.progress(cell).is_finished);
    let mut candidates = rows.iter().take(HEADER_ROWS).take_while(has_no_solution);
    // A title such as "Answers" may stand above the header. So a row with several headings is preferred, and next a row
    // with a heading among several filled cells.
    let by_words = |(least_headings, least_filled)| {
        candidates.clone().position(|row| {
            row.cells.iter().filter(|cell| !cell.is_empty()).count() >= least_filled
                && row.cells.iter().enumerate().filter(|&cell| is_heading(cell)).count() >= least_headings
        })
    };
    let by_shape = |first: &Record| first.cells.len() > 2 && has_words_over_numbers(first, &rows[1..]);
    [(2, 2), (1, 2), (1, 1)]
        .into_iter()
        .find_map(by_words)
        .or_else(|| candidates.next().is_some_and(by_shape).then_some(0))
}

/// Whether the `first` row starts with no digit while all the `others` do, as dates and student numbers do.
fn has_words_over_numbers(first: &Record, others: &[Record]) -> bool {
    let starts_with_digit = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
    !others.is_empty()
        && !starts_with_digit(first.cell(0))
        && others.iter().all(|row| starts_with_digit(row.cell(0)))
}
