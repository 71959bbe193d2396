//! A record's game and position, and what is doubtful about them.

use std::sync::Arc;

use super::game_type::{GameType, Named};
use super::record::{Record, records};
use super::token::step;
use crate::diagnostic::{Code, Diagnostic};
use crate::kinds::checkers::{self, Composition, Game};
use crate::prose::{listed, quoted};
use crate::schema::Context;
use crate::source::{Source, Span};

pub enum Unusable {
    /// Where and why the record has no position.
    Skipped(Span, String),
    /// It has no `GameType`, and nothing stands in for one.
    NeedsRules,
}

pub struct PositionReader<'a> {
    source: &'a Arc<Source>,
    /// From `--rules`.
    given: Option<Game>,
    /// For a record that names no game.
    default: Option<Game>,
}

impl<'a> PositionReader<'a> {
    pub fn new(source: &'a Arc<Source>, given: Option<Game>) -> Self {
        Self { source, given, default: given.or_else(|| only_game(source)) }
    }

    /// The position of the record that starts at `start`, with its warnings.
    pub fn read(&self, record: &Record, start: Span) -> Result<(Composition, Vec<Diagnostic>), Unusable> {
        let source = self.source;
        let Some(fen) = record.fen(source) else {
            let (place, reason) = match (record.broken_tags.first(), record.late_setup) {
                (Some(&tag), _) => (tag, "this tag cannot be read, and no other is a FEN"),
                (_, Some(setup)) => (setup, "it has no FEN tag, and this set-up comes after its first move"),
                _ => (start, "it has no FEN tag"),
            };
            return Err(Unusable::Skipped(place, reason.into()));
        };
        let mut warnings = Vec::new();
        let game = match record.tag("GameType", source) {
            Some(tag) => self.game(tag.value, &mut warnings)?,
            None => self.default.ok_or(Unusable::NeedsRules)?,
        };
        let cx = &mut Context::new(source);
        let mut problems = checkers::read_compositions(fen, game, cx)
            .map_err(|_| Unusable::Skipped(cx.diagnostics[0].span, cx.diagnostics[0].message.clone()))?;
        if problems.len() > 1 {
            let first = record.moves.first().map(|&play| step(source.slice(play))).unwrap_or_default();
            let mover = problems.iter().position(|problem| problem.clone().make_move(&first, 0).is_ok());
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
        Ok((problem, warnings))
    }

    /// The game of the `GameType` whose value is at `place`.
    fn game(&self, place: Span, warnings: &mut Vec<Diagnostic>) -> Result<Game, Unusable> {
        let written = self.source.slice(place);
        let game_type = GameType::new(written);
        let game = match game_type.named() {
            Named::Game(game) if game_type.has_board_of(game) => Ok(game),
            Named::Game(_) | Named::Other => Err(other_game()),
            Named::Unknown => self.default.ok_or_else(|| format!("its game is unknown; {}", give_rules())),
            Named::Undefined => self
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
        // Real files name the wrong corner and number as usual, so the long form cannot be trusted.
        let departures = game_type.departures(game);
        if !departures.is_empty() {
            let message = format!("this GameType {}, which is ignored", listed(departures, "and"));
            warnings.push(Diagnostic::new(Code::DoubtfulRecord, place, message).help(format!(
                "the record is read as usual: White moves toward square 1, and `1-0` is a win for {}",
                rules.first_side
            )));
        }
        Ok(game)
    }
}

/// The game that every `GameType` of a file names, if there is one.
fn only_game(source: &Source) -> Option<Game> {
    let game_types = records(source)
        .filter_map(|record| Some(GameType::new(source.slice(record.tag("GameType", source)?.value))));
    let mut named = game_types.filter_map(|game_type| match game_type.named() {
        Named::Game(game) => Some(game_type.has_board_of(game).then_some(game)),
        Named::Other | Named::Undefined => Some(None),
        Named::Unknown => None,
    });
    named.next()?.filter(|&first| named.all(|other| other == Some(first)))
}

pub fn give_rules() -> String {
    format!("give {}", listed(Game::NAMES.map(|name| format!("`--rules {name}`")), "or"))
}

fn other_game() -> String {
    let mut known = Game::ALL.map(Game::rules);
    known.sort_by_key(|rules| rules.pdn_game_type);
    let known = known.map(|rules| format!("{} ({})", rules.adjective, rules.pdn_game_type));
    format!("its game is neither {} draughts", listed(known, "nor"))
}

fn too_many_pieces(problem: &Composition, fen: Span) -> impl Iterator<Item = Diagnostic> {
    // At the start the two middle rows are empty.
    let (game, most) = (problem.game, (problem.game.square_count() - problem.game.side()) / 2);
    let counts = [(problem.side(), problem.position.own), (problem.side().other(), problem.position.enemy)]
        .map(|(side, pieces)| (side, pieces.count_ones()));
    counts.into_iter().filter(move |&(_, count)| count > most).map(move |(side, count)| {
        let adjective = game.rules().adjective;
        let message = format!("{side} has {count} pieces, but starts {adjective} draughts with {most}");
        Diagnostic::new(Code::TooManyPieces, fen, message)
            .help("no game reaches this position; check the FEN and the rules")
    })
}
