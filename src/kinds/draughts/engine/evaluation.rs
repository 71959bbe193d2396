//! The static evaluations, which steer the searches and prove nothing.
//!
//! A proof uses an estimate of how close the side that *presses* is to a proof. Its weights were tuned to minimise
//! the nodes in a proof, not for playing strength, which is why that side's differ from its opponent's. An estimate
//! for people weighs both sides alike. A *short* king is one that does not fly.

use super::score::Score;
use crate::kinds::draughts::rules::{Position, Rules, bits};
use crate::kinds::draughts::tables::USUAL_PER_SIDE;

const MAN: i32 = 100;
/// The bonus for having the move.
const TEMPO: i32 = 10;
/// A lead counts in full up to this score, and beyond it only by [`SURPLUS_PERCENT`], since a clear lead is enough.
const CLEAR_LEAD: Score = 170;
const SURPLUS_PERCENT: i32 = 50;
/// The percentage of all the material that counts against the pressing side, which therefore seeks exchanges.
const MATERIAL_PERCENT: i32 = 15;
/// The steps that a side has in a usual position, and the usual distance from a short king to the nearest enemy.
const USUAL_STEPS: i32 = 5;
const USUAL_DISTANCE: i32 = 4;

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
    /// The bonus for a man with a clear way of at most three steps to the crowning row.
    runaway: i32,
}

/// The pressing side's penalties for what keeps play away from the endgame tables, and so makes a proof larger.
struct Obstacles {
    /// For each piece that a side has beyond those of the usual tables.
    excess_piece: i32,
    /// For each step between one of its short kings and the nearest enemy piece.
    king_distance: i32,
    /// The further penalty for each such step of its nearest king.
    nearest_king: i32,
    no_king: i32,
    /// For each square that the opponent can step to, since a proof must answer every move.
    enemy_step: i32,
}

/// The obstacles when the pressing side is less than two pieces ahead, and when it is far ahead. Then the outcome is
/// hardly in doubt, and they matter more than strength.
const OBSTACLES: [Obstacles; 2] = [
    Obstacles { excess_piece: 27, king_distance: 5, nearest_king: 2, no_king: -10, enemy_step: 7 },
    Obstacles { excess_piece: 45, king_distance: 8, nearest_king: 15, no_king: 60, enemy_step: 12 },
];

const PRESSED: Weights = Weights {
    advance: 42,
    edge: 4,
    back_row: 0,
    short_king: 122,
    flying_king: 385,
    first_flying_king: 30,
    centre: -13,
    safe_step: 32,
    safe_king_step: 8,
    no_safe_step: -25,
    trapped_kings: -30,
    runaway: 33,
};

const PRESSING: Weights = Weights {
    advance: -35,
    edge: 3,
    back_row: -5,
    short_king: 120,
    flying_king: 340,
    first_flying_king: 6,
    centre: 25,
    safe_step: 12,
    safe_king_step: 9,
    no_safe_step: 0,
    trapped_kings: 15,
    runaway: 0,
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
    runaway: 0,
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

/// How many pieces must go before neither side has more than the usual tables.
#[inline(always)]
fn excess_pieces(position: &Position) -> i32 {
    let excess = |pieces: u64| pieces.count_ones().saturating_sub(USUAL_PER_SIDE.into()) as i32;
    excess(position.own) + excess(position.enemy)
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

    /// The score for the side to move. `presses` says whether that side presses.
    #[inline]
    pub(super) fn score(&self, position: &Position, presses: bool) -> Score {
        let passed = position.passed();
        let (pressing, pressed) = if presses { (position, &passed) } else { (&passed, position) };
        let (attack, defence) = (self.strength::<PRESSES>(pressing), self.strength::<IS_PRESSED>(pressed));
        let lead = (attack - defence) * 1000 / (attack + defence).max(MAN);
        let score = lead.min(CLEAR_LEAD) + (lead - CLEAR_LEAD).max(0) * SURPLUS_PERCENT / 100
            - (attack + defence) * MATERIAL_PERCENT / 100
            - self.obstacles(pressing);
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
        steps * 1000 / (material + steps)
            + (material + 2 * steps) * MATERIAL_PERCENT / 100
            + OBSTACLES[0].excess_piece * excess_pieces(position)
    }

    /// The penalty for the [`Obstacles`] of the side to move, which presses. It is about 0 in a usual position that the
    /// tables have.
    #[inline(always)]
    fn obstacles(&self, position: &Position) -> i32 {
        let weights = &OBSTACLES[usize::from(position.own.count_ones() > position.enemy.count_ones() + 1)];
        let kings = position.own & position.kings;
        let (mut total, mut nearest) = (0, i32::MAX);
        for king in bits(if self.rules.kings_fly { 0 } else { kings }) {
            let steps = &self.steps[king.trailing_zeros() as usize];
            let enemies = bits(position.enemy).map(|enemy| steps[enemy.trailing_zeros() as usize]);
            let distance = i32::from(enemies.min().unwrap_or(0));
            (total, nearest) = (total + distance, nearest.min(distance));
        }
        let enemy_steps = self.rules.step_targets(&position.passed()).count_ones() as i32;
        weights.excess_piece * excess_pieces(position)
            + weights.king_distance * total
            + weights.nearest_king * if total == 0 { 0 } else { nearest - USUAL_DISTANCE }
            + weights.no_king * i32::from(kings == 0)
            + weights.enemy_step * (enemy_steps - USUAL_STEPS)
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
            + weights.runaway * self.runaways(position).count_ones() as i32
    }

    /// The men of the side to move that can be crowned within three steps, and meet no enemy piece on the way.
    #[inline(always)]
    fn runaways(&self, position: &Position) -> u64 {
        let geometry = &self.rules.geometry;
        let [left, right, ..] = *geometry.directions(position.white_to_move);
        let behind = |squares: u64| squares.rotate_right(left) | squares.rotate_right(right);
        let free = geometry.squares & !(position.own | position.enemy);
        let open = free & !behind(position.enemy);
        let one_step = behind(geometry.crowning_row(position.white_to_move) & free);
        let two_steps = behind(one_step & open);
        (one_step | two_steps | behind(two_steps & open)) & position.own & !position.kings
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
