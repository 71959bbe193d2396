//! Conversions between the forms of a game's squares: bits, places on a checkers board, numbers and names.

use compact_str::ToCompactString;

use super::bitboard::bits;
use super::board::{Board, Piece, Square};
use super::game::Game;
use super::position::Position;
use crate::model::Side;
use crate::syntax::Text;

impl Game {
    /// The number of rows, which is also the number of columns.
    pub fn side(self) -> u32 {
        self.geometry().side
    }

    pub(crate) fn square_count(self) -> u32 {
        self.geometry().square_count()
    }

    pub(crate) fn empty_board(self) -> Board {
        Board::empty(self.side() as i8, self.side() as i8)
    }

    /// Whether `square` is one of the dark squares, on which the game is played.
    pub fn is_dark(self, square: Square) -> bool {
        square.is_dark() != self.rules().is_mirrored
    }

    /// Reverses the file of `square` in a mirrored game, because bitboards have the same layout in every game.
    fn mirrored(self, square: Square) -> Square {
        let file = if self.rules().is_mirrored { self.side() as i8 - 1 - square.file } else { square.file };
        Square { file, ..square }
    }

    /// Turns `square` by 180° in a game that is numbered from White's side, so that square 1 is always at the top
    /// left.
    fn turned(self, square: Square) -> Square {
        let last = self.side() as i8 - 1;
        let turned = Square { file: last - square.file, rank: last - square.rank };
        if self.rules().is_numbered_from_white { turned } else { square }
    }

    /// The dark square with this `number`, counted in reading order from 1. The bottom left square is dark unless
    /// `is_mirrored`.
    fn in_reading_order(self, number: u32, is_mirrored: bool) -> Square {
        let (row, place) = ((number - 1) / (self.side() / 2), (number - 1) % (self.side() / 2));
        let file = 2 * place + u32::from(row.is_multiple_of(2) != is_mirrored);
        Square { file: file as i8, rank: (self.side() - 1 - row) as i8 }
    }

    fn place_in_reading_order(self, square: Square) -> u32 {
        (self.side() - 1 - square.rank as u32) * self.side() / 2 + square.file as u32 / 2 + 1
    }

    pub fn square(self, number: u32) -> Square {
        self.turned(self.in_reading_order(number, self.rules().is_mirrored))
    }

    /// The number of `square`, which must be dark.
    pub fn number(self, square: Square) -> u32 {
        self.place_in_reading_order(self.turned(square))
    }

    /// The bit of `square`, which must be dark.
    pub fn bit(self, square: Square) -> u64 {
        self.geometry().bit(self.place_in_reading_order(self.mirrored(square)))
    }

    pub(crate) fn square_at(self, bit: u64) -> Square {
        self.mirrored(self.in_reading_order(self.geometry().number(bit), false))
    }

    /// The number that a diagram shows on `square`. It is `None` for a light square, and in a game with algebraic
    /// notation.
    pub(crate) fn shown_number(self, square: Square) -> Option<u32> {
        (self.is_dark(square) && !self.rules().is_algebraic).then(|| self.number(square))
    }

    /// The name of `square` in the game's notation for moves.
    pub fn name(self, square: Square) -> Text {
        self.shown_number(square)
            .map_or_else(|| square.to_compact_string(), |number| number.to_compact_string())
    }

    /// Parses the number or the algebraic name of a dark square.
    pub(crate) fn read_square(self, name: &str) -> Option<Square> {
        match name.parse::<u32>() {
            Ok(number) => (1..=self.square_count()).contains(&number).then(|| self.square(number)),
            Err(_) => self.empty_board().square(name).filter(|&square| self.is_dark(square)),
        }
    }

    /// The range of the squares' names, as a phrase to follow "squares" in a message.
    pub fn extent(self) -> String {
        match self.rules().is_algebraic {
            true => "from a1 to h8".into(),
            false => format!("from 1 to {}", self.square_count()),
        }
    }

    /// The direction of White's men, as a phrase to follow "White moves" in a message.
    pub fn whites_way(self) -> &'static str {
        match (self.rules().is_algebraic, self.rules().is_numbered_from_white) {
            (true, _) => "toward row 8",
            (_, true) => "away from square 1",
            _ => "toward square 1",
        }
    }

    /// The starting position, in which only the two middle rows are empty.
    pub fn start(self, turn: Side) -> Position {
        let black = (1..=self.men_at_the_start()).map(|number| self.geometry().bit(number)).sum();
        let white =
            Position { own: self.geometry().turned(black), enemy: black, kings: 0, white_to_move: true };
        if turn == Side::White { white } else { white.passed() }
    }

    /// How many men each side starts with.
    pub fn men_at_the_start(self) -> u32 {
        (self.square_count() - self.side()) / 2
    }

    /// Converts a board to bitboards. Pieces on light squares are left out.
    pub fn position(self, board: &Board, turn: Side) -> Position {
        let set = |wanted: &dyn Fn(Piece) -> bool| {
            bits(self.geometry().squares)
                .filter(|&bit| board.at(self.square_at(bit)).is_some_and(wanted))
                .sum()
        };
        let (own, enemy) = (set(&|piece| piece.side == turn), set(&|piece| piece.side != turn));
        Position { own, enemy, kings: set(&|piece| piece.king), white_to_move: turn == Side::White }
    }

    pub fn board(self, position: &Position) -> Board {
        let mut board = self.empty_board();
        for bit in bits(position.own | position.enemy) {
            let side = Side::of((position.own & bit != 0) == position.white_to_move);
            board.put(self.square_at(bit), Some(Piece { side, king: position.kings & bit != 0 }));
        }
        board
    }
}
