//! From PDN's records to problems and studies.

use std::sync::Arc;

use super::comment::{braced, split_commands};
use super::position::{PositionReader, Unusable, give_rules};
use super::record::{Record, records};
use super::result::GameResult;
use super::tags::Tags;
use super::token::step;
use super::{STIPULATION, STUDY};
use crate::convert::{Imported, prose};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::solution_line;
use crate::formatter::Draft;
use crate::kinds::checkers::{self, Composition, Game, Goal, Side};
use crate::model::soundness::MAX_WIN_LENGTH;
use crate::prose::quoted;
use crate::source::Source;
use crate::syntax::{Names, Text, normalized, spell};

const TITLE: &str = "Event";
const AUTHORS: [&str; 2] = ["Author", "Composer"];
const LONGEST_NAME: usize = 60;

/// What a win for the side to move becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wins {
    /// What its record stipulates, or else `goal win`.
    AsStipulated,
    Within(u16),
    Studies,
}

/// `rules` is for the records whose `GameType` names no game. Fails, with the reason, if it is needed and missing.
pub fn import(source: &Arc<Source>, rules: Option<Game>, wins: Wins) -> Result<Imported, String> {
    Imported::from(source, |imported| {
        let positions = PositionReader::new(source, rules);
        let mut importer = Importer { source, positions, wins, names: Names::default(), imported };
        records(source).try_for_each(|record| importer.add(&record))
    })
}

struct Importer<'a> {
    source: &'a Arc<Source>,
    positions: PositionReader<'a>,
    wins: Wins,
    names: Names,
    imported: &'a mut Imported,
}

impl Importer<'_> {
    fn add(&mut self, record: &Record) -> Result<(), String> {
        for &remark in &record.remarks {
            self.imported.draft.comment(&prose(self.source.slice(remark)));
        }
        let Some(start) = record.start.filter(|_| !self.imported.is_full()) else { return Ok(()) };
        match self.positions.read(record, start) {
            Ok((problem, warnings)) => {
                self.imported.diagnostics.extend(warnings);
                self.write(record, &problem);
            }
            Err(Unusable::NeedsRules) => {
                let (file, line) = (&self.source.name, self.source.line_of(start.start) + 1);
                return Err(format!("{file}:{line}: this record has no GameType; {}", give_rules()));
            }
            Err(Unusable::Skipped(place, reason)) => {
                let warning =
                    Diagnostic::new(Code::SkippedInput, place, format!("this record is skipped: {reason}"));
                self.warn(if place == start { warning } else { warning.related(start, "it starts here") });
                self.imported.skipped += 1;
            }
        }
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.imported.diagnostics.push(warning);
    }

    fn write(&mut self, record: &Record, problem: &Composition) {
        let source = self.source;
        for &tag in &record.broken_tags {
            let warning =
                Diagnostic::new(Code::SkippedInput, tag, "this tag cannot be read, and is left out");
            self.warn(warning.help("a tag is written `[Name \"value\"]`"));
        }
        let mut tags = Tags::of(record, source);
        let (title, author) = (tags.take(&[TITLE], Some), tags.take(&AUTHORS, Some));
        let result = tags.take_result(record, source, problem.game).map_err(|warning| self.warn(warning));
        let line = if result.is_ok() { self.main_line(record, problem) } else { Vec::new() };
        let (is_unclear, result) = (result.is_err(), result.ok().flatten());
        let goal = match result {
            // A study would state a result that the record does not.
            None if is_unclear && self.wins == Wins::Studies => Goal::QuickestWin(None),
            Some(GameResult::Draw) => Goal::Draw,
            Some(GameResult::Win(side)) if side != problem.side() => Goal::Win(side),
            Some(GameResult::Win(_)) | None => self.goal_of_a_win(&mut tags, problem.side()),
        };

        let number = self.imported.puzzles + self.imported.skipped + 1;
        let name = self.names.claim(&slug(title.as_deref().unwrap_or(""), number));
        self.imported.puzzles += 1;
        self.imported.draft.block(format!("{} {}", checkers::KIND.keyword, spell(&name)), |draft| {
            title.iter().for_each(|title| draft.string("title", title));
            author.iter().for_each(|author| draft.string("author", author));
            let tags = tags.0.iter().map(|(name, value)| format!("{name}: {value}"));
            let (preface, commands): (Vec<_>, Vec<_>) =
                record.preface.iter().map(|&comment| split_commands(source.slice(comment))).unzip();
            // A study's goal is its result.
            let result = result.filter(|_| line.is_empty() && !goal.is_study());
            let result = result.map(|result| result.note(problem.game, problem.side()));
            for note in tags.chain(preface).chain(result).filter(|note| !note.is_empty()) {
                draft.string("note", &note);
            }
            draft.line(format_args!("rules {}", problem.game.rules().name));
            draft.string("fen", &problem.fen());
            draft.line(goal.statement());
            // An arrow or a coloured square may give the key away.
            for commands in commands.iter().filter(|commands| !commands.is_empty()) {
                draft.comment(&braced(&commands.join(" ")));
            }
            write_moves(record, &line, source, draft);
        });
    }

    /// The goal of a win for the side to move. A stipulation that an option overrides stays as a note.
    fn goal_of_a_win(&self, tags: &mut Tags, mover: Side) -> Goal {
        let given = match self.wins {
            Wins::AsStipulated => None,
            Wins::Within(moves) => Some(Goal::QuickestWin(Some(moves))),
            Wins::Studies => Some(Goal::Win(mover)),
        };
        let read = |value: String| match value.strip_prefix(STIPULATION.1) {
            Some(moves) => {
                let moves = moves.parse().ok().filter(|moves| (1..=MAX_WIN_LENGTH).contains(moves))?;
                Some(Goal::QuickestWin(Some(moves)))
            }
            None => (value == STUDY).then_some(Goal::Win(mover)),
        };
        let agrees = |goal: &Goal| given.is_none_or(|given| given == *goal);
        let stipulated = tags.take(&[STIPULATION.0], |value| read(value).filter(agrees));
        given.or(stipulated).unwrap_or(Goal::QuickestWin(None))
    }

    /// Empty, with a warning, if it cannot be followed.
    fn main_line(&mut self, record: &Record, problem: &Composition) -> Vec<Text> {
        let steps: Vec<Text> = record.moves.iter().map(|&play| step(self.source.slice(play))).collect();
        let line = match record.fault {
            Some((place, reason)) => Err((place, reason.into())),
            None => problem.standard_line(&steps).map_err(|illegal| {
                let reason = format!("{} is illegal: {}", quoted(&steps[illegal.index]), illegal.reason);
                (record.moves[illegal.index], reason)
            }),
        };
        line.unwrap_or_else(|(place, reason)| {
            let warning =
                Diagnostic::new(Code::SkippedInput, place, format!("this puzzle gets no solution: {reason}"));
            self.warn(warning.help("its moves are kept as a comment"));
            Vec::new()
        })
    }
}

/// Whatever `expect solution` cannot hold is kept as a comment, where it spoils nothing for a reader.
/// Export reads it back.
fn write_moves(record: &Record, line: &[Text], source: &Source, draft: &mut Draft) {
    if let Some(text) = record.move_text.filter(|_| line.is_empty() || record.is_annotated) {
        source.slice(text).split(['\n', '\r']).for_each(|row| draft.comment(&prose(row)));
    }
    if !line.is_empty() {
        draft.line(solution_line(line));
    }
}

/// A title as a name, or else the record's `number`.
fn slug(title: &str, number: usize) -> String {
    let title: String = title.chars().filter(|c| !"'’".contains(*c)).take(LONGEST_NAME).collect();
    let title = normalized(&title.to_lowercase());
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { format!("problem-{number}") } else { words.join("-") }
}
