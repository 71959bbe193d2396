//! Finds a record's game and starting position, and warns of what is doubtful about them.

use std::sync::Arc;

use super::game_type::{GameType, NamedGame};
use super::record::{Record, records};
use super::replay::{BrokenLine, Replay};
use crate::convert::Imported;
use crate::kinds::checkers;
use crate::kinds::draughts::{Composition, Game};
use crate::model::Side;
use crate::model::schema::Context;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::{Source, Span};

pub(super) enum Unusable {
    /// The record has no usable position, at this place and for this reason.
    Skipped(Span, String),
    /// The record has no `GameType`, and neither `--rules` nor the other records supply one.
    NeedsRules,
}

impl Unusable {
    /// Counts the record whose first token is at `start` as skipped. Fails, with the reason, if it only needs rules.
    pub(super) fn report(self, source: &Source, start: Span, imported: &mut Imported) -> Result<(), String> {
        let Unusable::Skipped(place, reason) = self else {
            let (file, line) = (&source.name, source.line_of(start.start) + 1);
            return Err(format!("{file}:{line}: this record has no GameType; {}", give_rules()));
        };
        imported.skip(start, place, &reason, None);
        Ok(())
    }
}

/// The position from which a record's moves are played.
pub(super) struct Start {
    pub problem: Composition,
    /// The side whose score comes first in the record's result.
    pub first_side: Side,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct PositionReader<'a> {
    source: &'a Arc<Source>,
    /// The game that `--rules` names.
    given: Option<Game>,
    /// The game of a record that names none: the given one, or else the one that all the file's `GameType` tags name.
    default: Option<Game>,
    /// Whether the records are played games, so that one with no FEN starts from the usual position.
    reads_games: bool,
}

impl<'a> PositionReader<'a> {
    pub(super) fn new(source: &'a Arc<Source>, given: Option<Game>, reads_games: bool) -> Self {
        Self { source, given, default: given.or_else(|| only_game(source)), reads_games }
    }

    /// Reads the game and the position of `record`, whose first token is at `start`.
    pub(super) fn read(&self, record: &Record, start: Span) -> Result<Start, Unusable> {
        let (source, fen, mut warnings) = (self.source, record.fen(self.source), Vec::new());
        if let Some((place, reason)) = fen.is_none().then(|| self.needs_fen(record, start)).flatten() {
            return Err(Unusable::Skipped(place, reason.into()));
        }
        let (game, first_side) = match record.tag("GameType", source) {
            Some(tag) => self.game(tag.value, &mut warnings)?,
            None => self.default.map(|game| (game, game.rules().first_side)).ok_or(Unusable::NeedsRules)?,
        };
        let Some(fen) = fen else {
            return Ok(Start { problem: Composition::start(game, first_side), first_side, warnings });
        };
        let cx = &mut Context::new(source);
        let mut problems = checkers::read_compositions(fen, game, cx)
            .map_err(|_| Unusable::Skipped(cx.diagnostics[0].span, cx.diagnostics[0].message.clone()))?;
        if problems.len() > 1 {
            let first = record.moves.first().map(|&play| source.slice(play)).unwrap_or_default();
            let mover = problems.iter().position(|problem| problem.clone().make_move(first, 0).is_ok());
            problems.swap(0, mover.unwrap_or(0));
            warnings.extend(mover.is_none().then(|| {
                Diagnostic::new(
                    Code::DoubtfulRecord,
                    fen,
                    "neither this FEN nor a move says whose turn it is",
                )
                .help("the turn is given to White")
            }));
        }
        let problem = problems.swap_remove(0);
        warnings.extend(too_many_pieces(&problem, fen));
        Ok(Start { problem, first_side, warnings })
    }

    /// Where and why a record with no FEN cannot start from the usual position.
    fn needs_fen(&self, record: &Record, start: Span) -> Option<(Span, &'static str)> {
        let may_be_fen =
            |tag: &&Span| !self.reads_games || self.source.slice(**tag).to_uppercase().contains("FEN");
        match (record.broken_tags.iter().find(may_be_fen), record.late_setup) {
            (Some(&tag), _) => Some((tag, "this tag cannot be read, and no other is a FEN")),
            _ if self.reads_games => None,
            (_, Some(setup)) => {
                Some((setup, "it has no FEN tag, and this set-up comes after its first move"))
            }
            _ if record.moves.is_empty() => Some((start, "it has no FEN tag")),
            _ => Some((
                start,
                "it has no FEN tag; `--at N` takes a position from a played game, and `--shots` its shots",
            )),
        }
    }

    /// A hint that names the other games in which the record's moves are legal, if an illegal move broke its line.
    pub(super) fn other_rules(&self, record: &Record, broken: &BrokenLine) -> Option<String> {
        let games = broken.is_illegal_move.then(|| self.games_that_allow(record))?;
        let option = |game: &Game| match record.tag("GameType", self.source) {
            Some(_) => format!("{} (GameType {})", game.rules().name, game.rules().pdn_game_type),
            None => format!("`--rules {}`", game.rules().name),
        };
        (!games.is_empty())
            .then(|| format!("the game is legal under {}", listed(games.iter().map(option), "or")))
    }

    /// The games in which no move of the record is illegal.
    fn games_that_allow(&self, record: &Record) -> Vec<Game> {
        let starts = |game: Game| match record.fen(self.source) {
            Some(fen) => {
                checkers::read_compositions(fen, game, &mut Context::new(self.source)).unwrap_or_default()
            }
            None => vec![Composition::start(game, game.rules().first_side)],
        };
        let allows =
            |&game: &Game| starts(game).iter().any(|start| Replay::of(record, start, self.source).is_legal());
        Game::ALL.into_iter().filter(allows).collect()
    }

    /// The game of the `GameType` whose value is at `place`, and who starts it.
    fn game(&self, place: Span, warnings: &mut Vec<Diagnostic>) -> Result<(Game, Side), Unusable> {
        let written = self.source.slice(place);
        let game_type = GameType::new(written);
        let game = match game_type.named() {
            NamedGame::Game(game) if game_type.has_board_of(game) => Ok(game),
            NamedGame::Game(_) | NamedGame::Other => Err(other_game()),
            NamedGame::Unknown => {
                self.default.ok_or_else(|| format!("its game is unknown; {}", give_rules()))
            }
            NamedGame::Undefined => self
                .given
                .ok_or_else(|| format!("PDN defines no GameType {}; {}", quoted(written), give_rules())),
        };
        let game = game.map_err(|reason| Unusable::Skipped(place, reason))?;
        let rules = game.rules();
        if !game_type.has_board_of(game) {
            return Err(Unusable::Skipped(
                place,
                format!("its board is not that of {} draughts", rules.adjective),
            ));
        }
        // Real files name the wrong corner and yet number the squares as usual, so the fields after the game's number
        // cannot be trusted.
        let (departures, first_side) = (game_type.departures(game), game_type.first_side(game));
        if !departures.is_empty() {
            let message = format!("this GameType {}, which is ignored", listed(departures, "and"));
            warnings.push(Diagnostic::new(Code::DoubtfulRecord, place, message).help(format!(
                "the record is read as usual: White moves {}, and `1-0` is a win for {first_side}",
                game.whites_way()
            )));
        }
        Ok((game, first_side))
    }
}

/// The game that every `GameType` of a file names, if there is one.
fn only_game(source: &Source) -> Option<Game> {
    let game_types = records(source)
        .filter_map(|record| Some(GameType::new(source.slice(record.tag("GameType", source)?.value))));
    let mut named = game_types.filter_map(|game_type| match game_type.named() {
        NamedGame::Game(game) => Some(game_type.has_board_of(game).then_some(game)),
        NamedGame::Other | NamedGame::Undefined => Some(None),
        NamedGame::Unknown => None,
    });
    named.next()?.filter(|&first| named.all(|other| other == Some(first)))
}

/// The advice to give `--rules`, with all its values.
fn give_rules() -> String {
    let [first, others @ ..] = Game::NAMES;
    format!("give `--rules {first}`, or {}", listed(others.map(|name| format!("`{name}`")), "or"))
}

/// The reason for skipping a record of a game that `puz` does not play.
fn other_game() -> String {
    let mut known = Game::ALL.map(Game::rules);
    known.sort_on(|rules| rules.pdn_game_type);
    let known = known.map(|rules| format!("{} ({})", rules.adjective, rules.pdn_game_type));
    format!("its game is not {} draughts", listed(known, "or"))
}

fn too_many_pieces(problem: &Composition, fen: Span) -> impl Iterator<Item = Diagnostic> {
    let (game, most) = (problem.game, problem.game.men_at_the_start());
    let counts = [(problem.side(), problem.position.own), (problem.side().other(), problem.position.enemy)]
        .map(|(side, pieces)| (side, pieces.count_ones()));
    counts.into_iter().filter(move |&(_, count)| count > most).map(move |(side, count)| {
        let adjective = game.rules().adjective;
        let message = format!("{side} has {count} pieces, but starts {adjective} draughts with {most}");
        Diagnostic::new(Code::TooManyPieces, fen, message)
            .help("no game reaches this position; check the FEN and the rules")
    })
}
