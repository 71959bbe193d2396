//! Moves as PDN writes them, and why a written move is illegal.

use compact_str::ToCompactString;

use super::bitboard::Direction;
use super::game::{CapturePriority, Game};
use super::movegen::CaptureVisitor;
use super::position::{Move, Position};
use crate::kinds::checkers::board::Side;
use crate::model::Illegal;
use crate::prose::{listed, quoted};
use crate::syntax::Text;

/// One way of making a capture.
struct Route {
    played: Move,
    /// Every square that the piece stands on.
    path: Vec<u32>,
    /// Wherever it goes straight on, it stops just behind its victim, as PDN wants a full path written.
    is_standard: bool,
}

struct RouteCollector {
    game: Game,
    jumps: Vec<(Direction, u64, u64)>,
    found: Vec<Route>,
}

impl CaptureVisitor for RouteCollector {
    fn jump(&mut self, direction: Direction, victim: u64, landing: u64) {
        self.jumps.push((direction, victim, landing));
    }

    fn backtrack(&mut self) {
        self.jumps.pop();
    }

    fn finish(&mut self, played: Move) {
        let squares = [played.from].into_iter().chain(self.jumps.iter().map(|jump| jump.2));
        let is_standard = self
            .jumps
            .windows(2)
            .all(|pair| pair[0].0 != pair[1].0 || pair[0].1.rotate_left(pair[0].0) == pair[0].2);
        self.found.push(Route {
            played,
            path: squares.map(|bit| self.game.geometry().number(bit)).collect(),
            is_standard,
        });
    }
}

/// The legal moves of a position, with their names.
pub struct NamedMoves {
    game: Game,
    position: Position,
    /// In dictionary order.
    pub named: Vec<(Text, Move)>,
    /// Of every finished capture, also those that take too few.
    routes: Vec<Route>,
}

fn joined(path: &[u32], separator: &str) -> Text {
    path.iter().map(ToCompactString::to_compact_string).collect::<Vec<_>>().join(separator).into()
}

impl NamedMoves {
    pub fn new(game: Game, position: &Position) -> Self {
        let (moves, mut routes) = (
            game.rules().legal_moves(position),
            RouteCollector { game, jumps: Vec::new(), found: Vec::new() },
        );
        game.rules().captures(position, game.rules().capturers(position), &mut routes);
        let name = |played: &Move| {
            let ends = [played.from, played.to].map(|bit| game.geometry().number(bit));
            let reads_alike =
                |other: &Move| other != played && (other.from, other.to) == (played.from, played.to);
            let full_paths = routes
                .found
                .iter()
                .filter(|route| route.played == *played && route.is_standard)
                .map(|route| joined(&route.path, "x"));
            let full_path = moves.iter().any(reads_alike).then(|| full_paths.min()).flatten();
            (full_path.unwrap_or_else(|| joined(&ends, if played.victims == 0 { "-" } else { "x" })), *played)
        };
        let mut named: Vec<_> = moves.iter().map(name).collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        Self { game, position: *position, named, routes: routes.found }
    }

    /// The move that `step`, the one at `index` of its line, stands for.
    pub fn read(&self, step: &str, index: usize) -> Result<&(Text, Move), Illegal> {
        let Some(path) = step
            .split(['-', 'x', 'X', ':'])
            .map(|name| self.game.read_square(name))
            .collect::<Option<Vec<u32>>>()
            .filter(|path| path.len() > 1)
        else {
            let help =
                format!("write `32-28` or `28x19`, with squares from 1 to {}", self.game.square_count());
            return Err(Illegal::new(index, "it is not a move on this board").help(help));
        };
        let is_capture = !step.contains('-');
        let routes_of = |played: Move| self.routes.iter().filter(move |route| route.played == played);
        let fits = |played: Move| match played.victims {
            0 => !is_capture && path == [played.from, played.to].map(|bit| self.game.geometry().number(bit)),
            _ => is_capture && routes_of(played).any(|route| abbreviates(&path, &route.path)),
        };
        let mut fitting: Vec<_> = self.named.iter().filter(|(_, played)| fits(*played)).collect();
        if fitting.iter().any(|(_, played)| routes_of(*played).any(|route| route.path == path)) {
            fitting.retain(|(_, played)| routes_of(*played).any(|route| route.path == path));
        }
        match fitting[..] {
            [only] => Ok(only),
            [] => Err(self.objection(&path, is_capture, index)),
            _ => {
                let routes = listed(fitting.iter().map(|(name, _)| name.to_string()), "or");
                Err(Illegal::new(index, format!("it is ambiguous, and could be {routes}"))
                    .help("write the full path"))
            }
        }
    }

    /// The first rule that a move breaks.
    fn objection(&self, path: &[u32], is_capture: bool, index: usize) -> Illegal {
        let (game, position) = (self.game, &self.position);
        let (from, to, side) = (path[0], path[path.len() - 1], Side::of(position.white_to_move));
        let legal = listed(self.named.iter().map(|(name, _)| name.to_string()), "or");
        let Some((_, example)) = self.named.first() else {
            return Illegal::new(index, format!("the game is over, since {side} cannot move"));
        };
        let ([start, end], is_king) =
            ([from, to].map(|number| game.square(number)), position.kings & game.geometry().bit(from) != 0);
        let (files, ranks) = ((end.file - start.file).abs(), (end.rank - start.rank) * side.forward());
        let stops_early =
            |route: &Route| (2..route.path.len()).any(|length| abbreviates(path, &route.path[..length]));
        let reason = if position.own & game.geometry().bit(from) == 0 {
            format!("it is {side}'s move, and {side} has no piece on {from}")
        } else if example.victims != 0 {
            let reason = match is_capture {
                false => format!("a capture is compulsory: {legal}"),
                true if self.routes.iter().any(|route| abbreviates(path, &route.path)) => {
                    format!("{} is compulsory: {legal}", compulsory_capture(game.rules().priority, example))
                }
                true if self.routes.iter().any(stops_early) => format!("a capture must be finished: {legal}"),
                true => format!("there is no such capture, only {legal}"),
            };
            return Illegal::new(index, reason)
                .suggest(Some(&*self.named[0].0).filter(|_| self.named.len() == 1));
        } else if is_capture {
            match !is_king && ranks < 0 && !game.rules().men_capture_backward {
                true => "a man captures only forward".into(),
                false => "there is nothing to capture".into(),
            }
        } else if (position.own | position.enemy) & game.geometry().bit(to) != 0 {
            format!("{to} is occupied")
        } else if files != ranks.abs() || path.len() > 2 {
            "a piece moves along one diagonal".into()
        } else if !is_king && ranks < 0 {
            "a man moves only forward".into()
        } else if is_king && game.rules().kings_fly {
            "another piece is in the way".into()
        } else {
            format!("a {} moves one square at a time", if is_king { "king" } else { "man" })
        };
        Illegal::new(index, reason).help(format!(
            "the legal moves here are {}",
            listed(self.named.iter().map(|(name, _)| quoted(name)), "and")
        ))
    }
}

/// What a capture must be to have priority, as `legal` has.
fn compulsory_capture(priority: CapturePriority, legal: &Move) -> String {
    match priority {
        CapturePriority::Any => "a capture".into(),
        CapturePriority::MostPieces => {
            format!("the capture of most pieces, here {},", legal.victims.count_ones())
        }
    }
}

/// Whether `written` has the ends of `path`, and between them only squares of it, in order.
fn abbreviates(written: &[u32], path: &[u32]) -> bool {
    let mut between = path[1..path.len() - 1].iter();
    written.first() == path.first()
        && written.last() == path.last()
        && written[1..written.len() - 1].iter().all(|square| between.any(|other| other == square))
}
