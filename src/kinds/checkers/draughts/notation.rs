//! Moves as PDN writes them, and why a written move is illegal.

use compact_str::ToCompactString;

use super::rules::{Direction, Game, Move, Position, Trail, bits};
use crate::kinds::checkers::board::{Board, Piece, Side, Square};
use crate::model::Illegal;
use crate::prose::{listed, quoted};
use crate::syntax::Text;

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Game::English => "english",
            Game::International => "international",
        }
    }

    /// Who starts a game.
    pub fn first_side(self) -> Side {
        Side::of(self == Game::International)
    }

    pub fn empty_board(self) -> Board {
        Board::empty(self.side() as i8, self.side() as i8)
    }

    pub fn square(self, number: u32) -> Square {
        let (row, place) = ((number - 1) / (self.side() / 2), (number - 1) % (self.side() / 2));
        Square { file: (2 * place + 1 - row % 2) as i8, rank: (self.side() - 1 - row) as i8 }
    }

    /// `None` for a light square.
    pub fn number_of(self, square: Square) -> Option<u32> {
        let row = self.side() - 1 - square.rank as u32;
        square.is_dark().then_some(row * self.side() / 2 + square.file as u32 / 2 + 1)
    }

    /// A dark square by its number or its chess name.
    pub fn read_square(self, name: &str) -> Option<u32> {
        match name.parse::<u32>() {
            Ok(number) => (1..=self.square_count()).contains(&number).then_some(number),
            Err(_) => self.number_of(self.empty_board().square(name)?),
        }
    }

    /// Pieces on light squares are left out.
    pub fn position(self, board: &Board, turn: Side) -> Position {
        let set = |wanted: &dyn Fn(Piece) -> bool| {
            (1..=self.square_count())
                .filter(|&number| board.at(self.square(number)).is_some_and(wanted))
                .map(|number| self.bit(number))
                .sum()
        };
        let (own, enemy) = (set(&|piece| piece.side == turn), set(&|piece| piece.side != turn));
        Position { own, enemy, kings: set(&|piece| piece.king), white_to_move: turn == Side::White }
    }

    pub fn board(self, position: &Position) -> Board {
        let mut board = self.empty_board();
        for bit in bits(position.own | position.enemy) {
            let side = Side::of((position.own & bit != 0) == position.white_to_move);
            board.put(self.square(self.number(bit)), Some(Piece { side, king: position.kings & bit != 0 }));
        }
        board
    }
}

/// One way of making a move.
struct Way {
    played: Move,
    /// Every square that the piece stands on.
    path: Vec<u32>,
    /// Wherever it goes straight on, it stops just behind its victim, as PDN wants a full path written.
    is_standard: bool,
}

struct Ways {
    game: Game,
    hops: Vec<(Direction, u64, u64)>,
    found: Vec<Way>,
}

impl Trail for Ways {
    fn hop(&mut self, direction: Direction, victim: u64, landing: u64) {
        self.hops.push((direction, victim, landing));
    }

    fn back(&mut self) {
        self.hops.pop();
    }

    fn end(&mut self, played: Move) {
        let squares = [played.from].into_iter().chain(self.hops.iter().map(|hop| hop.2));
        let is_standard = self
            .hops
            .windows(2)
            .all(|pair| pair[0].0 != pair[1].0 || pair[0].1.rotate_left(pair[0].0) == pair[0].2);
        self.found.push(Way {
            played,
            path: squares.map(|bit| self.game.number(bit)).collect(),
            is_standard,
        });
    }
}

/// The legal moves of a position, with their names.
pub struct Choices {
    game: Game,
    position: Position,
    /// In dictionary order.
    pub named: Vec<(Text, Move)>,
    /// Of every finished capture, also those that take too few.
    ways: Vec<Way>,
}

fn joined(path: &[u32], separator: &str) -> Text {
    path.iter().map(ToCompactString::to_compact_string).collect::<Vec<_>>().join(separator).into()
}

impl Choices {
    pub fn new(game: Game, position: &Position) -> Self {
        let (moves, mut ways) =
            (game.legal_moves(position), Ways { game, hops: Vec::new(), found: Vec::new() });
        game.captures(position, game.capturers(position), &mut ways);
        let name = |played: &Move| {
            let ends = [played.from, played.to].map(|bit| game.number(bit));
            let reads_alike =
                |other: &Move| other != played && (other.from, other.to) == (played.from, played.to);
            let full_paths = ways
                .found
                .iter()
                .filter(|way| way.played == *played && way.is_standard)
                .map(|way| joined(&way.path, "x"));
            let full_path = moves.iter().any(reads_alike).then(|| full_paths.min()).flatten();
            (full_path.unwrap_or_else(|| joined(&ends, if played.victims == 0 { "-" } else { "x" })), *played)
        };
        let mut named: Vec<_> = moves.iter().map(name).collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        Self { game, position: *position, named, ways: ways.found }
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
        let ways_of = |played: Move| self.ways.iter().filter(move |way| way.played == played);
        let fits = |played: Move| match played.victims {
            0 => !is_capture && path == [played.from, played.to].map(|bit| self.game.number(bit)),
            _ => is_capture && ways_of(played).any(|way| outlines(&path, &way.path)),
        };
        let mut fitting: Vec<_> = self.named.iter().filter(|(_, played)| fits(*played)).collect();
        if fitting.iter().any(|(_, played)| ways_of(*played).any(|way| way.path == path)) {
            fitting.retain(|(_, played)| ways_of(*played).any(|way| way.path == path));
        }
        match fitting[..] {
            [only] => Ok(only),
            [] => Err(self.objection(&path, is_capture, index)),
            _ => {
                let paths = listed(fitting.iter().map(|(name, _)| name.to_string()), "or");
                Err(Illegal::new(index, format!("it is ambiguous, and could be {paths}"))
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
            ([from, to].map(|number| game.square(number)), position.kings & game.bit(from) != 0);
        let (files, ranks) = ((end.file - start.file).abs(), (end.rank - start.rank) * side.forward());
        let stops_early = |way: &Way| (2..way.path.len()).any(|length| outlines(path, &way.path[..length]));
        let reason = if position.own & game.bit(from) == 0 {
            format!("it is {side}'s move, and {side} has no piece on {from}")
        } else if example.victims != 0 {
            let most = example.victims.count_ones();
            let reason = match is_capture {
                false => format!("a capture is compulsory: {legal}"),
                true if self.ways.iter().any(|way| outlines(path, &way.path)) => {
                    format!("the capture of most pieces, here {most}, is compulsory: {legal}")
                }
                true if self.ways.iter().any(stops_early) => format!("a capture must be finished: {legal}"),
                true => format!("there is no such capture, only {legal}"),
            };
            return Illegal::new(index, reason)
                .suggest(Some(&*self.named[0].0).filter(|_| self.named.len() == 1));
        } else if is_capture {
            match (game, is_king) {
                (Game::English, false) if ranks < 0 => "a man captures only forward".into(),
                _ => "there is nothing to capture".into(),
            }
        } else if (position.own | position.enemy) & game.bit(to) != 0 {
            format!("{to} is occupied")
        } else if files != ranks.abs() || path.len() > 2 {
            "a piece moves along one diagonal".into()
        } else if !is_king && ranks < 0 {
            "a man moves only forward".into()
        } else if is_king && game == Game::International {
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

/// Whether `written` has the ends of `path`, and between them only squares of it, in order.
fn outlines(written: &[u32], path: &[u32]) -> bool {
    let mut between = path[1..path.len() - 1].iter();
    written.first() == path.first()
        && written.last() == path.last()
        && written[1..written.len() - 1].iter().all(|square| between.any(|other| other == square))
}
