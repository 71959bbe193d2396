//! A guess at how near the attacker is to a proved win. It steers the search, and proves nothing.
//!
//! The weights were tuned for the fewest nodes in a proof, not for play, which is why the two sides' differ.

use super::score::Score;
use crate::kinds::draughts::rules::{Position, Rules, bits};

const MAN: i32 = 100;
const TEMPO: i32 = 10;
/// For each step between an attacking short king and its nearest prey.
const DISTANCE: i32 = 2;

/// In hundredths of a man.
struct Weights {
    /// What a man has gained on reaching the far row, most of it late.
    advance: i32,
    edge: i32,
    back_row: i32,
    short_king: i32,
    flying_king: i32,
    first_flying_king: i32,
    /// For a short king, by each of up to two rings from the edge.
    centre: i32,
    safe_step: i32,
    safe_king_step: i32,
    no_safe_step: i32,
    trapped_kings: i32,
}

const DEFENDER: Weights = Weights {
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

const ATTACKER: Weights = Weights {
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

pub struct Evaluation {
    rules: &'static Rules,
    /// For the defender and the attacker, by bit: what Black's man, White's man and a king are worth there.
    worth: [[[i32; 64]; 3]; 2],
    /// The steps that a short king needs from one bit to another.
    steps: [[u8; 64]; 64],
}

impl Evaluation {
    pub fn new(rules: &'static Rules) -> Self {
        let (geometry, side) = (&rules.geometry, rules.geometry.side as i32);
        let mut evaluation = Self { rules, worth: [[[0; 64]; 3]; 2], steps: [[0; 64]; 64] };
        let squares = || {
            bits(geometry.squares).zip(0..).map(|(bit, square)| {
                let row = square / (side / 2);
                (bit.trailing_zeros() as usize, row, square % (side / 2) * 2 + 1 - row % 2)
            })
        };
        let from_edge = |line: i32| line.min(side - 1 - line);
        for (bit, row, column) in squares() {
            for (worth, weights) in evaluation.worth.iter_mut().zip([DEFENDER, ATTACKER]) {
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
                [worth[0][bit], worth[1][bit], worth[2][bit]] = [man(row), man(side - 1 - row), king];
            }
            for (other, other_row, other_column) in squares() {
                evaluation.steps[bit][other] =
                    row.abs_diff(other_row).max(column.abs_diff(other_column)) as u8;
            }
        }
        evaluation
    }

    /// For the side to move. The attacker gains by every exchange, since that is the way to the tables.
    #[inline]
    pub fn score(&self, position: &Position, attacks: bool) -> Score {
        let passed = position.passed();
        let (attacking, defending) = if attacks { (position, &passed) } else { (&passed, position) };
        let (attack, defence) = (self.strength::<true>(attacking), self.strength::<false>(defending));
        let lead = (attack - defence) * 1000 / (attack + defence).max(MAN) - (attack + defence) / 4;
        let score = lead - DISTANCE * self.distance_to_prey(attacking);
        TEMPO + if attacks { score } else { -score }
    }

    /// About what the defender scores in an even game with as many pieces as these.
    pub fn par(&self, position: &Position) -> Score {
        let king = if self.rules.kings_fly { ATTACKER.flying_king } else { ATTACKER.short_king };
        let pieces = (position.own | position.enemy).count_ones() as i32;
        let material = pieces * MAN + position.kings.count_ones() as i32 * (king - MAN);
        let steps = 4 * DEFENDER.safe_step;
        steps * 1000 / (material + steps) + (material + 2 * steps) / 4
    }

    #[inline(always)]
    fn distance_to_prey(&self, hunting: &Position) -> i32 {
        let hunters = if self.rules.kings_fly { 0 } else { hunting.own & hunting.kings };
        let nearest = |king: u64| {
            let steps = &self.steps[king.trailing_zeros() as usize];
            bits(hunting.enemy).map(|prey| steps[prey.trailing_zeros() as usize]).min().unwrap_or(0)
        };
        bits(hunters).map(|king| i32::from(nearest(king))).sum()
    }

    /// Of the side to move.
    #[inline(always)]
    fn strength<const ATTACKS: bool>(&self, position: &Position) -> i32 {
        let weights = if ATTACKS { &ATTACKER } else { &DEFENDER };
        let worth = |pieces: u64, kind: usize| -> i32 {
            let worth = &self.worth[usize::from(ATTACKS)][kind];
            bits(pieces).map(|piece| worth[piece.trailing_zeros() as usize]).sum()
        };
        let kings = position.own & position.kings;
        let [steps, king_steps] = self.safe_steps(position).map(|squares| squares.count_ones() as i32);
        worth(position.own & !kings, position.white_to_move.into())
            + worth(kings, 2)
            + weights.first_flying_king * i32::from(self.rules.kings_fly && kings != 0)
            + weights.safe_step * steps.min(6)
            + weights.safe_king_step * king_steps.min(3)
            + weights.no_safe_step * i32::from(steps == 0)
            + weights.trapped_kings * i32::from(kings != 0 && king_steps == 0)
    }

    /// The squares that a piece can step to without being taken at once, and those of them that a king can.
    #[inline(always)]
    fn safe_steps(&self, position: &Position) -> [u64; 2] {
        let (own, kings) = (position.own, position.own & position.kings);
        let free = self.rules.geometry.squares & !(own | position.enemy);
        let backward =
            if self.rules.men_capture_backward { position.enemy } else { position.enemy & position.kings };
        let takers = |index: usize| if index < 2 { backward } else { position.enemy };
        let (mut exposed, mut steps, mut king_steps) = (0, 0, 0);
        for (index, &direction) in self.rules.geometry.directions(position.white_to_move).iter().enumerate() {
            exposed |= takers(index).rotate_left(direction) & free.rotate_right(direction);
            // An enemy straight ahead lands on the square that the step has left.
            let open = free & !takers(index ^ 2).rotate_right(direction);
            steps |= if index < 2 { own } else { kings }.rotate_left(direction) & open;
            king_steps |= kings.rotate_left(direction) & open;
        }
        [steps & !exposed, king_steps & !exposed]
    }
}
