//! Imports PDN records as problems and studies.

use std::sync::Arc;

use super::comment::braced;
use super::excerpt::{Excerpt, Excerpter};
use super::moment::Moment;
use super::position::{PositionReader, Start};
use super::record::{Record, records};
use super::result::GameResult;
use super::tags::Tags;
use super::token::tokens;
use super::{stipulation, variations};
use crate::convert::Imported;
use crate::document::variations_line;
use crate::kinds::checkers;
use crate::kinds::draughts::{Composition, Game, Goal};
use crate::model::{GameSolver, Side, Variations};
use crate::syntax::{Names, Text, in_quotes, normalized, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::inert::on_one_line;
use crate::text::source::Source;

const TITLE: &str = "Event";
const AUTHORS: [&str; 2] = ["Author", "Composer"];
const MAX_NAME_LENGTH: usize = 60;

/// The goal that is given to a record which the side to move wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wins {
    /// The goal that the record's `Stipulation` tag gives, or else `goal win`.
    AsStipulated,
    /// `goal win in N`.
    Within(u16),
    /// A study: `goal white wins` or `goal black wins`.
    Studies,
}

/// The options of an import.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The rules for the records whose `GameType` names no game.
    pub rules: Option<Game>,
    pub wins: Wins,
    /// If the records are played games, the position to take from each.
    pub at: Option<Moment>,
}

/// Imports every record of a file. Fails, with the reason, if a record needs `rules` and none are given.
pub fn import(source: &Arc<Source>, Reading { rules, wins, at }: Reading) -> Result<Imported, String> {
    Imported::from(source, |imported| {
        let positions = PositionReader::new(source, rules, at.is_some());
        let mut importer = Importer { source, positions, wins, at, names: Names::default(), imported };
        records(source).try_for_each(|record| importer.add(&record))
    })
}

struct Importer<'a> {
    source: &'a Arc<Source>,
    positions: PositionReader<'a>,
    wins: Wins,
    at: Option<Moment>,
    names: Names,
    imported: &'a mut Imported,
}

impl Importer<'_> {
    fn add(&mut self, record: &Record) -> Result<(), String> {
        for &remark in &record.remarks {
            self.imported.draft.comment(&on_one_line(self.source.slice(remark)));
        }
        let Some(start) = record.start.filter(|_| !self.imported.is_full()) else { return Ok(()) };
        let (source, positions) = (self.source, &self.positions);
        let mut excerpter = Excerpter { source, positions, record, start, imported: self.imported };
        match positions.read(record, start) {
            Ok(Start { problem, first_side, warnings }) => {
                excerpter.imported.diagnostics.extend(warnings);
                let excerpt = match self.at {
                    Some(moment) => excerpter.moment_of_game(&problem, moment),
                    None => Some(excerpter.whole(problem)),
                };
                excerpt.into_iter().for_each(|excerpt| self.write(record, excerpt, first_side));
            }
            Err(unusable) => unusable.report(source, start, self.imported)?,
        }
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.imported.diagnostics.push(warning);
    }

    fn write(&mut self, record: &Record, excerpt: Excerpt, first_side: Side) {
        let (source, Excerpt { problem, mut line, comment, note }) = (self.source, excerpt);
        for &tag in &record.broken_tags {
            let warning =
                Diagnostic::new(Code::SkippedInput, tag, "this tag cannot be read, and is left out");
            self.warn(warning.help("a tag is written `[Name \"value\"]`"));
        }
        let mut tags = Tags::of(record, source);
        let is_harmless = |text: &str| !names_a_move(text, &problem, &line);
        let harmless = |text: String| is_harmless(&text).then_some(text);
        let (title, author) = (tags.take(&[TITLE], harmless), tags.take(&AUTHORS, harmless));
        let notes = tags.take_notes(self.at.is_some(), is_harmless);
        let result = tags.take_result(record, source, first_side).map_err(|warning| self.warn(warning));
        if result.is_err() {
            line.clear();
        }
        let comment = comment.or(record.move_text.filter(|_| line.is_empty() && self.at.is_none()));
        let (is_unclear, result) = (result.is_err(), result.ok().flatten());
        let goal = match result {
            // The record has no clear result, and a study's goal would claim one.
            None if (is_unclear || self.at.is_some()) && self.wins == Wins::Studies => {
                Goal::QuickestWin(None)
            }
            Some(GameResult::Draw) => Goal::Draw,
            Some(GameResult::Win(side)) if side != problem.side() => Goal::Win(side),
            Some(GameResult::Win(_)) | None => self.goal_of_a_win(&mut tags, problem.side()),
        };

        let (mut lines, mut comment) = (Variations::of_line(line.clone()), comment);
        if let Some(text) = comment.filter(|_| !line.is_empty()) {
            let tokens =
                Vec::from_iter(tokens(source, text.start).take_while(|token| token.span.start < text.end));
            let (read, is_whole) = variations::read(&tokens, source, &Composition { goal, ..problem });
            if read.main_line() == line {
                (lines, comment) = (read, comment.filter(|_| !is_whole));
            }
        }

        let number = self.imported.puzzles + self.imported.skipped + self.imported.finished + 1;
        let name = self.names.claim(&slug(title.as_deref().unwrap_or(""), number));
        self.imported.puzzles += 1;
        self.imported.draft.block(format!("{} {}", checkers::KIND.keyword, spell(&name)), |draft| {
            title.iter().for_each(|title| draft.string("title", title));
            author.iter().for_each(|author| draft.string("author", author));
            notes.iter().chain(&note).for_each(|note| draft.string("note", note));
            for (name, value) in &tags.0 {
                draft.comment(&format!("[{name} {}]", in_quotes(value)));
            }
            // A study's goal already states its result, so only `goal win` needs this comment.
            if let Some(result) = result.filter(|_| line.is_empty() && !goal.is_study()) {
                draft.comment(&result.note(problem.game, problem.side()));
            }
            draft.line(format_args!("rules {}", problem.game.rules().name));
            draft.string("fen", &problem.fen());
            draft.line(goal.statement());
            for preface in record.preface.iter().map(|&comment| source.slice(comment)) {
                if !preface.trim().is_empty() {
                    draft.comment(&braced(preface));
                }
            }
            for row in comment.iter().flat_map(|&text| source.slice(text).split(['\n', '\r'])) {
                draft.comment(&on_one_line(row));
            }
            if !line.is_empty() {
                draft.line(variations_line(&lines, problem.starts_second()));
            }
        });
    }

    /// The goal of a win for the side to move. A stipulation that an option overrides stays as a comment.
    fn goal_of_a_win(&self, tags: &mut Tags, mover: Side) -> Goal {
        let given = match self.wins {
            Wins::AsStipulated => None,
            Wins::Within(moves) => Some(Goal::QuickestWin(Some(moves))),
            Wins::Studies => Some(Goal::Win(mover)),
        };
        let agrees = |goal: &Goal| given.is_none_or(|given| given == *goal);
        let stipulated =
            tags.take(&[stipulation::TAG], |value| stipulation::read(&value, mover).filter(agrees));
        given.or(stipulated).unwrap_or(Goal::QuickestWin(None))
    }
}

/// Whether a word of `text` is a move of `line`, or any legal first move of `problem`, since its key may not be known.
fn names_a_move(text: &str, problem: &Composition, line: &[Text]) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || ",;.()[]\"'".contains(c));
    words.filter(|word| word.contains(|c: char| c.is_ascii_digit())).any(|word| {
        problem.clone().make_move(word, 0).is_ok()
            || problem.game.respell(word).is_some_and(|step| line.contains(&step))
    })
}

/// Makes a puzzle's name from its title, or from the record's `number` if the title has no letter or digit.
pub(super) fn slug(title: &str, number: usize) -> String {
    let title: String = title.chars().filter(|c| !"'’".contains(*c)).take(MAX_NAME_LENGTH).collect();
    let title = normalized(&title.to_lowercase());
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { format!("problem-{number}") } else { words.join("-") }
}
