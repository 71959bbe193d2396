//! A guess at who is winning. It steers the search, and proves nothing.

use super::score::Score;
use crate::kinds::checkers::draughts::bitboard::bits;
use crate::kinds::checkers::draughts::game::Rules;
use crate::kinds::checkers::draughts::position::Position;

const MAN: i32 = 100;

pub struct Evaluation {
    rules: &'static Rules,
    /// By bit: what Black's man, White's man and a king are worth there.
    worth: [[i32; 64]; 3],
    /// The steps that a short king needs from one bit to another.
    steps: [[u8; 64]; 64],
}

impl Evaluation {
    pub fn new(rules: &'static Rules) -> Self {
        let (geometry, side) = (&rules.geometry, rules.geometry.side as i32);
        let mut evaluation = Self { rules, worth: [[0; 64]; 3], steps: [[0; 64]; 64] };
        let squares = || {
            bits(geometry.squares).zip(0..).map(|(bit, square)| {
                let row = square / (side / 2);
                (bit.trailing_zeros() as usize, row, square % (side / 2) * 2 + 1 - row % 2)
            })
        };
        for (bit, row, column) in squares() {
            let from_edge = |line: i32| line.min(side - 1 - line);
            let man = |advance: i32| {
                MAN + advance * advance * 30 / (side * side) - 3 * i32::from(from_edge(column) == 0)
            };
            let king =
                if rules.kings_fly { 300 } else { 135 + 3 * from_edge(row).min(from_edge(column)).min(2) };
            for (worth, value) in evaluation.worth.iter_mut().zip([man(row), man(side - 1 - row), king]) {
                worth[bit] = value;
            }
            for (other, other_row, other_column) in squares() {
                evaluation.steps[bit][other] =
                    row.abs_diff(other_row).max(column.abs_diff(other_column)) as u8;
            }
        }
        evaluation
    }

    /// A lead counts for more, the less is left, so the side that is ahead exchanges towards the tables.
    #[inline]
    pub fn score(&self, position: &Position, attacks: bool) -> Score {
        let (own, enemy) = (self.strength(position), self.strength(&position.passed()));
        let lead = (own - enemy) * 1000 / (own + enemy);
        let (hunters, prey) =
            if attacks { (position.own, position.enemy) } else { (position.enemy, position.own) };
        let mut far = 0;
        if !self.rules.kings_fly {
            for king in bits(hunters & position.kings) {
                let steps = &self.steps[king.trailing_zeros() as usize];
                far += i32::from(
                    bits(prey).map(|piece| steps[piece.trailing_zeros() as usize]).min().unwrap_or(0),
                );
            }
        }
        let far = far * 4 / 4 + (own + enemy) * 0 / 100;
        lead + if attacks { -far } else { far }
    }

    /// Of the side to move: its pieces, and the steps that they can make without being taken at once.
    #[inline(always)]
    fn strength(&self, position: &Position) -> i32 {
        let worth = |pieces: u64, kind: usize| -> i32 {
            bits(pieces).map(|piece| self.worth[kind][piece.trailing_zeros() as usize]).sum()
        };
        let (own, kings) = (position.own, position.own & position.kings);
        let free = self.rules.geometry.squares & !(own | position.enemy);
        let mut safe = 0;
        let directions = self.rules.geometry.directions(position.white_to_move);
        let backward =
            if self.rules.men_capture_backward { position.enemy } else { position.enemy & position.kings };
        let takers = |index: usize| if index < 2 { backward } else { position.enemy };
        // Squares where a piece would be taken, were the square behind it free.
        let mut exposed = 0;
        for (index, &direction) in directions.iter().enumerate() {
            exposed |= takers(index).rotate_left(direction) & free.rotate_right(direction);
        }
        for (index, &direction) in directions.iter().enumerate() {
            let head_on = takers(index ^ 2).rotate_right(direction);
            safe |= if index < 2 { own } else { kings }.rotate_left(direction) & free & !head_on;
        }
        let safe = ((safe & !exposed).count_ones() as i32).min(6);
        worth(own & !kings, position.white_to_move.into()) + worth(kings, 2) + 4 * safe
    }
}
