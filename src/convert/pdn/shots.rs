//! Makes a `goal gain` puzzle of each shot in a file of played games, whether the players found it or not.

use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use super::import::slug;
use super::position::PositionReader;
use super::record::{Record, records};
use super::replay::Replay;
use super::tags::Tags;
use crate::convert::Imported;
use crate::document::formatter::Draft;
use crate::document::solution_line;
use crate::kinds::checkers;
use crate::kinds::draughts::{Composition, Game};
use crate::model::difficulty::Difficulty;
use crate::model::soundness::winners_moves;
use crate::model::{Model, Side};
use crate::runtime::{Cancel, Meter, Stop};
use crate::session::Session;
use crate::syntax::{Names, Text, spell, spell_all};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::sorting::SharedSort;
use crate::text::source::{Source, Span};

/// The most moves in a shot, unless the user asks for another number.
pub const USUAL_SHOT_LENGTH: u16 = 6;

pub struct ShotSearch<'a> {
    /// The rules for the records whose `GameType` names no game.
    pub rules: Option<Game>,
    pub within: u16,
    /// Each position gets the session's timeout.
    pub session: &'a Session,
    /// This is called with the number of games to search, each time that one of them is done.
    pub tick: &'a (dyn Fn(usize) + Sync),
}

struct PlayedGame {
    /// The game's place among the file's records, counted from 1.
    number: usize,
    start: Span,
    players: Option<String>,
    /// Where and when it was played, as notes.
    notes: Vec<String>,
    first_side: Side,
    replay: Replay,
}

struct Shot {
    /// How many plies of the game come before it.
    ply: usize,
    puzzle: Composition,
    line: Vec<Text>,
    difficulty: Difficulty,
}

/// Imports the shots of every game in a file, easiest first. Fails, with the reason, if a record needs `rules` and none
/// are given.
pub fn import_shots(source: &Arc<Source>, search: &ShotSearch) -> Result<Imported, String> {
    Imported::from(source, |imported| {
        let games = read_games(source, search.rules, imported)?;
        let found = Vec::from_iter(games.iter().map(|_| OnceLock::new()));
        search.session.install(|| {
            search.session.runtime.workers.for_each_index(games.len(), &|index| {
                found[index].get_or_init(|| games[index].shots(search));
                (search.tick)(games.len());
            })
        });
        let (mut shots, mut positions) = (Vec::new(), HashSet::default());
        for (game, (own, stops)) in games.iter().zip(found.iter().filter_map(OnceLock::get)) {
            shots.extend(own.iter().filter(|shot| positions.insert(&shot.puzzle)).map(|shot| (game, shot)));
            imported.gave_up += stops.len();
            imported.diagnostics.extend(stops.iter().map(|&(ply, stop)| {
                let message =
                    format!("the search for a shot gave up at move {} of this game", game.move_number(ply));
                Diagnostic::new(Code::GaveUp, game.start, message)
                    .help(format!("{}, or lower `--within`", stop.remedy()))
            }));
        }
        shots.sort_on(|(_, shot)| shot.difficulty);
        let mut names = Names::default();
        shots.iter().for_each(|(game, shot)| game.write(shot, &mut names, &mut imported.draft));
        (imported.puzzles, imported.searched) = (shots.len(), games.len());
        Ok(())
    })
}

fn read_games(
    source: &Arc<Source>,
    rules: Option<Game>,
    imported: &mut Imported,
) -> Result<Vec<PlayedGame>, String> {
    let (positions, mut games) = (PositionReader::new(source, rules, true), Vec::new());
    let with_start = |record: Record| Some((record.start?, record));
    for (number, (start, record)) in (1..).zip(records(source).filter_map(with_start)) {
        let first = match positions.read(&record, start) {
            Ok(first) => first,
            Err(unusable) => {
                unusable.report(source, start, imported)?;
                continue;
            }
        };
        imported.diagnostics.extend(first.warnings);
        let replay = Replay::of(&record, &first.problem, source);
        if let Some(broken) = &replay.broken {
            let message = format!("the rest of this game is not searched: {}", broken.reason);
            let warning = Diagnostic::new(Code::SkippedInput, broken.place, message);
            imported
                .diagnostics
                .push(positions.other_rules(&record, broken).into_iter().fold(warning, Diagnostic::help));
        }
        let mut tags = Tags::of(&record, source);
        let players = tags.take(&["White"], Some).zip(tags.take(&["Black"], Some));
        let event = tags.take(&["Event"], |event| Some(format!("Source: {event}")));
        let notes = event.into_iter().chain(tags.take_notes(false, |_| true)).collect();
        let players = players.map(|(white, black)| format!("{white} – {black}"));
        games.push(PlayedGame { number, start, players, notes, first_side: first.first_side, replay });
    }
    Ok(games)
}

impl PlayedGame {
    /// The game's shots, and the plies at which the search gave up. A shot is not counted again while it is being played
    /// out, or for as long as the players overlook it.
    fn shots(&self, search: &ShotSearch) -> (Vec<Shot>, Vec<(usize, Stop)>) {
        let (mut shots, mut stops, cancel) = (Vec::<Shot>::new(), Vec::new(), Cancel::default());
        for (ply, position) in self.replay.positions.iter().enumerate() {
            let is_under_way = |shot: &Shot| {
                let played = &self.replay.line[shot.ply..ply];
                // The defence may have left the main line, and the player goes on with the same shot.
                let goes_on = played.len() < shot.line.len()
                    && played.len().is_multiple_of(2)
                    && played[0] == shot.line[0];
                goes_on || shot.line.starts_with(played)
            };
            if shots.iter().any(is_under_way) {
                continue;
            }
            let budget = search.session.budget(&cancel);
            let rated = |(puzzle, line): (Composition, Vec<Text>)| {
                Ok(Shot { difficulty: puzzle.difficulty(&line, &mut Meter::new(budget))?, ply, puzzle, line })
            };
            match position.shot(search.within, budget).and_then(|found| found.map(rated).transpose()) {
                Ok(Some(shot)) if shots.iter().all(|earlier| earlier.line != shot.line) => shots.push(shot),
                Ok(_) => {}
                Err(stop) => stops.push((ply, stop)),
            }
        }
        (shots, stops)
    }

    /// The number that a record gives to the move after `ply` plies.
    fn move_number(&self, ply: usize) -> usize {
        (ply + usize::from(self.replay.positions[0].side() != self.first_side)) / 2 + 1
    }

    fn write(&self, Shot { ply, puzzle, line, .. }: &Shot, names: &mut Names, draft: &mut Draft) {
        let (number, move_number) = (self.number, self.move_number(*ply));
        let game = self.players.clone().unwrap_or(format!("Game {number}"));
        let name = names.claim(&format!("{}-move-{move_number}", slug(&game, number)));
        let played = &self.replay.line[*ply..self.replay.line.len().min(ply + line.len())];
        let history = match played.first() {
            None => "The record ends here.".into(),
            Some(key) if *key == line[0] => format!("The shot was played: {}.", spell_all(played)),
            Some(other) => format!("The shot was missed: {} played {other}.", puzzle.side()),
        };
        draft.block(format!("{} {}", checkers::KIND.keyword, spell(&name)), |draft| {
            draft.string("title", &format!("{game}, move {move_number}"));
            self.notes.iter().for_each(|note| draft.string("note", note));
            draft.comment(&format!("Game {number} of the file. {history}"));
            draft.line(format_args!("rules {}", puzzle.game.rules().name));
            draft.string("fen", &puzzle.fen());
            draft.line(puzzle.goal.statement());
            draft.line(format_args!("expect cost {}", winners_moves(line)));
            draft.line(solution_line(line));
            draft.line("expect unique");
        });
    }
}
