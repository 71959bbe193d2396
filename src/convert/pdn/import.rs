//! From PDN's records to `goal win` puzzles.

use std::sync::Arc;

use super::STIPULATION;
use super::record::{Record, Tag, records};
use super::result::GameResult;
use super::tags::Tags;
use crate::convert::{Imported, prose};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::solution_line;
use crate::formatter::Draft;
use crate::kinds::checkers::{self, Game, Win};
use crate::model::soundness::MAX_WIN_LENGTH;
use crate::prose::{listed, quoted};
use crate::schema::Context;
use crate::source::{Source, Span};
use crate::syntax::{Names, Text, normalized, spell};

const TITLE: &str = "Event";
const AUTHORS: [&str; 2] = ["Author", "Composer"];
const LONGEST_NAME: usize = 60;

/// `rules` is for the records with no `GameType`. Fails, with the reason, if it is needed and missing.
pub fn import(source: &Arc<Source>, rules: Option<Game>, within: Option<u16>) -> Result<Imported, String> {
    Imported::from(source, |imported| {
        let rules = rules.or_else(|| only_game(source));
        let mut importer = Importer { source, rules, within, names: Names::default(), imported };
        records(source).try_for_each(|record| importer.add(&record))
    })
}

/// The game that every `GameType` of a file names, if there is one.
fn only_game(source: &Source) -> Option<Game> {
    let mut named =
        records(source).filter_map(|record| Some(game_of(record.tag("GameType", source)?, source)));
    named.next()?.filter(|&first| named.all(|other| other == Some(first)))
}

fn game_of(tag: &Tag, source: &Source) -> Option<Game> {
    let fields: Vec<&str> = source.slice(tag.value).split(',').map(str::trim).collect();
    let game = Game::ALL.into_iter().find(|game| game.rules().pdn_game_type == fields[0])?;
    fields.iter().skip(2).take(2).all(|size| size.parse() == Ok(game.side())).then_some(game)
}

fn unknown_game() -> String {
    let mut known = Game::ALL.map(Game::rules);
    known.sort_by_key(|rules| rules.pdn_game_type);
    let known = known.map(|rules| format!("{} ({})", rules.adjective, rules.pdn_game_type));
    format!("its game is neither {} draughts", listed(known, "nor"))
}

struct Importer<'a> {
    source: &'a Arc<Source>,
    rules: Option<Game>,
    within: Option<u16>,
    names: Names,
    imported: &'a mut Imported,
}

impl Importer<'_> {
    fn add(&mut self, record: &Record) -> Result<(), String> {
        for &remark in &record.remarks {
            self.imported.draft.comment(&prose(self.source.slice(remark)));
        }
        let Some(start) = record.start.filter(|_| !self.imported.is_full()) else { return Ok(()) };
        match self.position(record, start)? {
            Ok(win) => self.write(record, &win),
            Err((place, reason)) => {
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

    /// The record's position, or where and why it has none.
    fn position(&self, record: &Record, start: Span) -> Result<Result<Win, (Span, String)>, String> {
        let source = self.source;
        let Some(fen) = record.tag("FEN", source).filter(|fen| !source.slice(fen.value).trim().is_empty())
        else {
            return Ok(Err(match record.broken_tags.first() {
                Some(&tag) => (tag, "this tag cannot be read, and no other is a FEN".into()),
                None => (start, "it has no FEN tag".into()),
            }));
        };
        let game = match record.tag("GameType", source).map(|tag| (tag.value, game_of(tag, source))) {
            Some((_, Some(game))) => game,
            Some((place, None)) => return Ok(Err((place, unknown_game()))),
            None => self.rules.ok_or_else(|| {
                let (file, line) = (&source.name, source.line_of(start.start) + 1);
                let options = listed(Game::NAMES.map(|name| format!("`--rules {name}`")), "or");
                format!("{file}:{line}: this record has no GameType; give {options}")
            })?,
        };
        let cx = &mut Context::new(source);
        let win = checkers::read_win(fen.value, game, cx);
        Ok(win.map_err(|_| (cx.diagnostics[0].span, cx.diagnostics[0].message.clone())))
    }

    fn write(&mut self, record: &Record, win: &Win) {
        let source = self.source;
        for &tag in &record.broken_tags {
            let warning =
                Diagnostic::new(Code::SkippedInput, tag, "this tag cannot be read, and is left out");
            self.warn(warning.help("a tag is written `[Name \"value\"]`"));
        }
        let mut tags = Tags::of(record, source);
        let (title, author) = (tags.take(&[TITLE], Some), tags.take(&AUTHORS, Some));
        let stipulated = |value: String| value.strip_prefix(STIPULATION.1)?.parse().ok();
        let stipulated = tags.take(&[STIPULATION.0], |value| {
            // One that `--within` overrides stays as a note.
            stipulated(value).filter(|moves| {
                (1..=MAX_WIN_LENGTH).contains(moves) && self.within.is_none_or(|within| within == *moves)
            })
        });
        let result = tags.take_result(record, source, win.game).map_err(|warning| self.warn(warning));
        let is_won =
            result.is_ok_and(|result| result.is_none_or(|result| result == GameResult::Win(win.side())));
        let result = result.ok().flatten();
        let line = if is_won { self.main_line(record, win) } else { Vec::new() };

        let number = self.imported.puzzles + self.imported.skipped + 1;
        let name = self.names.claim(&slug(title.as_deref().unwrap_or(""), number));
        let goal = Win { within: self.within.or(stipulated), ..*win }.goal();
        self.imported.puzzles += 1;
        self.imported.draft.block(format!("{} {}", checkers::KIND.keyword, spell(&name)), |draft| {
            title.iter().for_each(|title| draft.string("title", title));
            author.iter().for_each(|author| draft.string("author", author));
            let tags = tags.0.iter().map(|(name, value)| format!("{name}: {value}"));
            let preface = record.preface.iter().map(|&comment| prose(source.slice(comment)));
            let result = result.filter(|_| line.is_empty()).map(|result| result.note(win.game, win.side()));
            for note in tags.chain(preface).chain(result).filter(|note| !note.is_empty()) {
                draft.string("note", &note);
            }
            draft.line(format_args!("rules {}", win.game.rules().name));
            draft.string("fen", &win.fen());
            draft.line(goal);
            write_moves(record, &line, source, draft);
        });
    }

    /// Empty, with a warning, if it cannot be followed.
    fn main_line(&mut self, record: &Record, win: &Win) -> Vec<Text> {
        let steps: Vec<Text> = record.moves.iter().map(|&play| step(self.source.slice(play))).collect();
        let line = match record.fault {
            Some((place, reason)) => Err((place, reason.into())),
            None => win.standard_line(&steps).map_err(|illegal| {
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
fn write_moves(record: &Record, line: &[Text], source: &Source, draft: &mut Draft) {
    if let Some(text) = record.move_text.filter(|_| line.is_empty() || record.is_annotated) {
        source.slice(text).split(['\n', '\r']).for_each(|row| draft.comment(&prose(row)));
    }
    if !line.is_empty() {
        draft.line(solution_line(line));
    }
}

/// A move as a `.puz` file would write it.
fn step(play: &str) -> Text {
    let mut step = Text::default();
    for character in play.chars().filter(|&c| c.is_ascii_alphanumeric() || "-–×:".contains(c)) {
        if ('a'..='j').contains(&character) && step.ends_with(|c: char| c.is_ascii_digit()) {
            step.push('-');
        }
        step.push(match character {
            '–' => '-',
            '×' => 'x',
            other => other,
        });
    }
    step
}

/// A title as a name, or else the record's `number`.
fn slug(title: &str, number: usize) -> String {
    let title: String = title.chars().filter(|c| !"'’".contains(*c)).take(LONGEST_NAME).collect();
    let title = normalized(&title.to_lowercase());
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { format!("problem-{number}") } else { words.join("-") }
}
