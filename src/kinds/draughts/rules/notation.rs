//! Reads and writes moves in the notation of PDN, the Portable Draughts Notation.

use super::bitboard::Direction;
use super::board::Square;
use super::game::Game;
use super::movegen::CaptureVisitor;
use super::position::{Move, Position};
use super::priority::Capture;
use super::written_move::WrittenMove;
use crate::model::Illegal;
use crate::syntax::Text;
use crate::text::prose::listed;
use crate::text::sorting::SharedSort;

/// A capture, with one of the paths by which it can be made.
pub(crate) struct Route {
    pub capture: Capture,
    /// The starting square, and every square on which the piece lands.
    pub path: Vec<Square>,
    /// Whether the piece lands directly behind its victim wherever its next jump is in the same direction. PDN
    /// requires this of a full path.
    is_standard: bool,
}

struct RouteCollector {
    game: Game,
    /// The direction, victim and landing square of each jump so far.
    jumps: Vec<(Direction, u64, u64)>,
    found: Vec<Route>,
    dead_ends: Vec<Vec<Square>>,
}

impl RouteCollector {
    fn path(&self, from: u64) -> Vec<Square> {
        let bits = [from].into_iter().chain(self.jumps.iter().map(|jump| jump.2));
        bits.map(|bit| self.game.square_at(bit)).collect()
    }
}

impl CaptureVisitor for RouteCollector {
    fn jump(&mut self, direction: Direction, victim: u64, landing: u64) {
        self.jumps.push((direction, victim, landing));
    }

    fn backtrack(&mut self) {
        self.jumps.pop();
    }

    fn dead_end(&mut self, from: u64) {
        self.dead_ends.push(self.path(from));
    }

    fn finish(&mut self, capture: Capture) {
        let is_standard = self
            .jumps
            .windows(2)
            .all(|pair| pair[0].0 != pair[1].0 || pair[0].1.rotate_left(pair[0].0) == pair[0].2);
        self.found.push(Route { capture, path: self.path(capture.played.from), is_standard });
    }
}

/// The legal moves of a position, with their names.
pub(crate) struct NamedMoves {
    pub game: Game,
    pub position: Position,
    /// Each legal move with its standard name, in dictionary order of the names.
    pub named: Vec<(Text, Move)>,
    /// The routes of all complete captures, including those that are illegal for lack of priority.
    pub routes: Vec<Route>,
    /// The illegal paths on which a flying king lands where it cannot go on capturing, although another landing would
    /// allow that.
    pub dead_ends: Vec<Vec<Square>>,
}

impl Game {
    /// Rewrites a move, which need not be legal, in standard notation. Returns `None` unless it fully names squares
    /// of the board.
    pub fn respell(self, step: &str) -> Option<Text> {
        let written = WrittenMove::read(self, step)?;
        let path = written.path()?;
        Some(self.write_path(&path, written.is_capture || path.len() > 2))
    }

    pub(crate) fn write_path(self, path: &[Square], is_capture: bool) -> Text {
        let names: Vec<Text> = path.iter().map(|&square| self.name(square)).collect();
        names.join(if is_capture { self.rules().capture_mark } else { "-" }).into()
    }
}

impl NamedMoves {
    pub(crate) fn new(game: Game, position: &Position) -> Self {
        let moves = game.rules().legal_moves(position);
        let mut routes = RouteCollector { game, jumps: Vec::new(), found: Vec::new(), dead_ends: Vec::new() };
        game.rules().captures(position, game.rules().capturers(position), &mut routes);
        let name = |played: &Move| {
            let ends = [played.from, played.to].map(|bit| game.square_at(bit));
            let reads_alike =
                |other: &Move| other != played && (other.from, other.to) == (played.from, played.to);
            let full_paths = routes
                .found
                .iter()
                .filter(|route| route.capture.played == *played && route.is_standard)
                .map(|route| game.write_path(&route.path, true));
            let full_path = moves.iter().any(reads_alike).then(|| full_paths.min()).flatten();
            (full_path.unwrap_or_else(|| game.write_path(&ends, played.victims != 0)), *played)
        };
        let mut named: Vec<_> = moves.iter().map(name).collect();
        named.sort_with(|a, b| a.0.cmp(&b.0));
        Self { game, position: *position, named, routes: routes.found, dead_ends: routes.dead_ends }
    }

    /// The legal moves that end on the square which is all of `step`. `None` if `step` is not just a square.
    pub(crate) fn arriving_at(&self, step: &str) -> Option<Vec<&(Text, Move)>> {
        let arrival = self.game.bit(WrittenMove::only_square(self.game, step)?);
        Some(self.named.iter().filter(|(_, played)| played.to == arrival).collect())
    }

    /// Finds the legal move that the written `step` stands for. `index` is its place in its line, for an error to
    /// report.
    pub(crate) fn read(&self, step: &str, index: usize) -> Result<&(Text, Move), Illegal> {
        let (game, mark) = (self.game, self.game.rules().capture_mark);
        let Some(written) = WrittenMove::read(game, step) else {
            if let Some(objection) = self.against_arrival(step, index) {
                return Err(objection);
            }
            let examples = match game.rules().is_algebraic {
                true => format!("`c3-d4` or `d4{mark}b6`, with dark"),
                false => format!("`32-28` or `28{mark}19`, with"),
            };
            let help = format!("write {examples} squares {}", game.extent());
            return Err(Illegal::new(index, "it is not a move on this board").help(help));
        };
        let routes_of = |played: Move| self.routes.iter().filter(move |route| route.capture.played == played);
        let fits = |played: Move| match played.victims {
            0 => written.abbreviates(&[played.from, played.to].map(|bit| game.square_at(bit))),
            _ => routes_of(played).any(|route| written.abbreviates(&route.path)),
        };
        let mut fitting: Vec<_> = self.named.iter().filter(|(_, played)| fits(*played)).collect();
        let is_spelt_out =
            |(_, played): &&(Text, Move)| routes_of(*played).any(|route| written.spells_out(&route.path));
        if fitting.iter().any(is_spelt_out) {
            fitting.retain(is_spelt_out);
        }
        match fitting[..] {
            [only] => Ok(only),
            [] => Err(self.objection(&written, index)),
            _ => {
                let routes = listed(fitting.iter().map(|(name, _)| name.to_string()), "or");
                Err(Illegal::new(index, format!("it is ambiguous, and could be {routes}"))
                    .help("write the full path"))
            }
        }
    }
}
