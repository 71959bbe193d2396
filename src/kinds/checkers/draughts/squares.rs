//! A game's numbered squares on a checkers board, and its positions as such boards.

use super::bitboard::bits;
use super::game::Game;
use super::position::Position;
use crate::kinds::checkers::board::{Board, Piece, Side, Square};

impl Game {
    /// Rows, and columns.
    pub fn side(self) -> u32 {
        self.geometry().side
    }

    pub fn square_count(self) -> u32 {
        self.geometry().square_count()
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
                .map(|number| self.geometry().bit(number))
                .sum()
        };
        let (own, enemy) = (set(&|piece| piece.side == turn), set(&|piece| piece.side != turn));
        Position { own, enemy, kings: set(&|piece| piece.king), white_to_move: turn == Side::White }
    }

    pub fn board(self, position: &Position) -> Board {
        let mut board = self.empty_board();
        for bit in bits(position.own | position.enemy) {
            let side = Side::of((position.own & bit != 0) == position.white_to_move);
            board.put(
                self.square(self.geometry().number(bit)),
                Some(Piece { side, king: position.kings & bit != 0 }),
            );
        }
        board
    }
}
