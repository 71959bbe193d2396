//! The static evaluations, which steer the searches and prove nothing.
//!
//! A proof uses an estimate of how close the side that *presses* is to a proof. Its weights were tuned to minimise
//! the nodes in a proof, not for playing strength, which is why that side's differ from its opponent's. An estimate
//! for people weighs both sides alike. A *short* king is one that does not fly.

use super::score::Score;
use crate::kinds::draughts::rules::{Position, Rules, bits};

const MAN: i32 = 100;
/// The bonus for having the move.
const TEMPO: i32 = 10;
/// The pressing side's penalty for each step between one of its short kings and the nearest enemy piece.
const KING_DISTANCE: i32 = 2;

/// One side's evaluation weights, in hundredths of a man.
struct Weights {
    /// The scale of a man's bonus for advancing, which is this weight times the square of the fraction of the board
    /// that it has crossed.
    advance: i32,
    /// The bonus for a man on the left or right edge.
    edge: i32,
    /// The bonus for a man on its own back row.
    back_row: i32,
    short_king: i32,
    flying_king: i32,
    /// The bonus for having at least one flying king.
    first_flying_king: i32,
    /// A short king's bonus for each square between it and the nearest edge, up to two.
    centre: i32,
    /// The bonus for each square that some piece can safely step to, up to six.
    safe_step: i32,
    /// The further bonus for each square that a king can safely step to, up to three.
    safe_king_step: i32,
    /// Added if no piece has a safe step.
    no_safe_step: i32,
    /// Added if the side has kings, and none of them has a safe step.
    trapped_kings: i32,
}

const PRESSED: Weights = Weights {
    advance: 32,
    edge: -4,
    back_row: 8,
    short_king: 120,
    flying_king: 385,
    first_flying_king: 30,
    centre: 1,
    safe_step: 16,
    safe_king_step: 10,
    no_safe_step: -30,
    trapped_kings: -15,
};

const PRESSING: Weights = Weights {
    advance: 0,
    edge: 0,
    back_row: 6,
    short_king: 134,
    flying_king: 340,
    first_flying_king: 6,
    centre: 12,
    safe_step: 6,
    safe_king_step: 0,
    no_safe_step: 0,
    trapped_kings: 0,
};

const IMPARTIAL: Weights = Weights {
    advance: 24,
    edge: -3,
    back_row: 6,
    short_king: 130,
    flying_king: 280,
    first_flying_king: 30,
    centre: 4,
    safe_step: 3,
    safe_king_step: 3,
    no_safe_step: -20,
    trapped_kings: -15,
};

/// The weights of each role. A role is an index into this list.
const ROLES: [Weights; 3] = [PRESSED, PRESSING, IMPARTIAL];
const IS_PRESSED: usize = 0;
const PRESSES: usize = 1;
const IS_IMPARTIAL: usize = 2;

pub(super) struct Evaluation {
    rules: &'static Rules,
    /// Piece-square tables, indexed by role, by piece (black man, white man, king) and by bit.
    piece_square: [[[i32; 64]; 3]; ROLES.len()],
    /// How many steps a short king needs between two squares of an empty board, indexed by their bits.
    steps: [[u8; 64]; 64],
}

impl Evaluation {
    pub(super) fn new(rules: &'static Rules) -> Self {
        let (geometry, side) = (&rules.geometry, rules.geometry.side as i32);
        let mut evaluation = Self { rules, piece_square: [[[0; 64]; 3]; ROLES.len()], steps: [[0; 64]; 64] };
        let squares = || {
            bits(geometry.squares).zip(0..).map(|(bit, square)| {
                let row = square / (side / 2);
                (bit.trailing_zeros() as usize, row, square % (side / 2) * 2 + 1 - row % 2)
            })
        };
        let from_edge = |line: i32| line.min(side - 1 - line);
        for (bit, row, column) in squares() {
            for (piece_square, weights) in evaluation.piece_square.iter_mut().zip(ROLES) {
                let man = |advance: i32| {
                    MAN + weights.advance * advance * advance / (side * side)
                        + weights.edge * i32::from(from_edge(column) == 0)
                        + weights.back_row * i32::from(advance == 0)
                };
                let king = match rules.kings_fly {
                    true => weights.flying_king,
                    false => {
                        weights.short_king + weights.centre * from_edge(row).min(from_edge(column)).min(2)
                    }
                };
                [piece_square[0][bit], piece_square[1][bit], piece_square[2][bit]] =
                    [man(row), man(side - 1 - row), king];
            }
            for (other, other_row, other_column) in squares() {
                evaluation.steps[bit][other] =
                    row.abs_diff(other_row).max(column.abs_diff(other_column)) as u8;
            }
        }
        evaluation
    }

    /// The score for the side to move. `presses` says whether that side presses. Less material on the board
    /// counts for the side that presses, because exchanges bring the position closer to the endgame tables.
    #[inline]
    pub(super) fn score(&self, position: &Position, presses: bool) -> Score {
        let passed = position.passed();
        let (pressing, pressed) = if presses { (position, &passed) } else { (&passed, position) };
        let (attack, defence) = (self.strength::<PRESSES>(pressing), self.strength::<IS_PRESSED>(pressed));
        let lead = (attack - defence) * 1000 / (attack + defence).max(MAN) - (attack + defence) / 4;
        let score = lead - KING_DISTANCE * self.king_distance(pressing);
        TEMPO + if presses { score } else { -score }
    }

    /// By how many hundredths of a man the side to move is ahead.
    #[inline]
    pub(super) fn lead(&self, position: &Position) -> Score {
        self.strength::<IS_IMPARTIAL>(position) - self.strength::<IS_IMPARTIAL>(&position.passed())
    }

    /// Estimates the pressed side's score in a balanced position with as many men and kings as `position`. Scores favour
    /// that side by an amount that depends on the material, so a lead is measured from this baseline.
    pub(super) fn baseline(&self, position: &Position) -> Score {
        let king = if self.rules.kings_fly { PRESSING.flying_king } else { PRESSING.short_king };
        let pieces = position.pieces() as i32;
        let material = pieces * MAN + position.kings.count_ones() as i32 * (king - MAN);
        let steps = 4 * PRESSED.safe_step;
        steps * 1000 / (material + steps) + (material + 2 * steps) / 4
    }

    /// The sum, over the short kings of the side to move, of the steps to the nearest enemy piece.
    #[inline(always)]
    fn king_distance(&self, position: &Position) -> i32 {
        let short_kings = if self.rules.kings_fly { 0 } else { position.own & position.kings };
        let nearest = |king: u64| {
            let steps = &self.steps[king.trailing_zeros() as usize];
            bits(position.enemy).map(|enemy| steps[enemy.trailing_zeros() as usize]).min().unwrap_or(0)
        };
        bits(short_kings).map(|king| i32::from(nearest(king))).sum()
    }

    /// The material and positional score of the side to move, with the weights of `ROLE`.
    #[inline(always)]
    fn strength<const ROLE: usize>(&self, position: &Position) -> i32 {
        let weights = &ROLES[ROLE];
        let piece_square = |pieces: u64, kind: usize| -> i32 {
            let piece_square = &self.piece_square[ROLE][kind];
            bits(pieces).map(|piece| piece_square[piece.trailing_zeros() as usize]).sum()
        };
        let kings = position.own & position.kings;
        let [steps, king_steps] = self.safe_steps(position).map(|squares| squares.count_ones() as i32);
        piece_square(position.own & !kings, position.white_to_move.into())
            + piece_square(kings, 2)
            + weights.first_flying_king * i32::from(self.rules.kings_fly && kings != 0)
            + weights.safe_step * steps.min(6)
            + weights.safe_king_step * king_steps.min(3)
            + weights.no_safe_step * i32::from(steps == 0)
            + weights.trapped_kings * i32::from(kings != 0 && king_steps == 0)
    }

    /// Returns the squares that the side to move can step to without being captured by an adjacent piece: first for
    /// all its pieces, then for its kings alone.
    #[inline(always)]
    fn safe_steps(&self, position: &Position) -> [u64; 2] {
        let (own, kings) = (position.own, position.own & position.kings);
        let free = self.rules.geometry.squares & !(own | position.enemy);
        let backward =
            if self.rules.men_capture_backward { position.enemy } else { position.enemy & position.kings };
        let capturers = |index: usize| if index < 2 { backward } else { position.enemy };
        let (mut exposed, mut steps, mut king_steps) = (0, 0, 0);
        for (index, &direction) in self.rules.geometry.directions(position.white_to_move).iter().enumerate() {
            exposed |= capturers(index).rotate_left(direction) & free.rotate_right(direction);
            // An enemy straight ahead of the destination could capture by landing on the square that the step
            // vacates.
            let open = free & !capturers(index ^ 2).rotate_right(direction);
            steps |= if index < 2 { own } else { kings }.rotate_left(direction) & open;
            king_steps |= kings.rotate_left(direction) & open;
        }
        [steps & !exposed, king_steps & !exposed]
    }
}
