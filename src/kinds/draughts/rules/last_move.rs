//! Retrograde analysis of one move: whether any legal move could have led to a position.
//!
//! Each way of taking a move back gives a candidate for the position before it. The move generator then decides whether
//! the move was legal there, so this module needs to know no rule of priority.

use super::bitboard::{Direction, bits};
use super::game::Game;
use super::position::Position;
use super::priority::Criterion;

/// The most candidates that are tried. A flying king on an empty board could have made very many captures.
const MAX_CANDIDATES: u32 = 300_000;

impl Game {
    /// Whether the side that is not to move has a legal move that leads to `position`, from a position in which no
    /// side has more pieces than a game starts with. `None` if there are too many ways to try.
    pub(crate) fn has_last_move(self, position: &Position) -> Option<bool> {
        let mut candidates = 0;
        for victims in 0..=self.men_at_the_start().saturating_sub(position.own.count_ones()) {
            for to in bits(position.enemy) {
                let roles = [position.kings & to != 0, false];
                for was_king in roles.into_iter().take(1 + usize::from(roles[0])) {
                    let mut retraction =
                        Retraction { game: self, position, to, was_king, candidates: &mut candidates };
                    if retraction.is_legal_with(victims)? {
                        return Some(true);
                    }
                }
            }
        }
        Some(false)
    }
}

/// The search for a last move that ended on the square `to`.
struct Retraction<'a> {
    game: Game,
    position: &'a Position,
    to: u64,
    /// Whether the piece was a king before the move.
    was_king: bool,
    candidates: &'a mut u32,
}

impl Retraction<'_> {
    /// Whether the move could have been one that captured this many `victims`.
    fn is_legal_with(&mut self, victims: u32) -> Option<bool> {
        if victims > 0 {
            return if self.could_go_on_capturing() {
                Some(false)
            } else {
                self.retract_jumps(self.to, 0, 0, victims)
            };
        }
        let origins = self.directions().into_iter().fold(0, |all, way| all | self.ray(self.to, way, 0));
        for from in bits(origins) {
            if self.is_legal(from, 0)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn directions(&self) -> [Direction; 4] {
        *self.game.geometry().directions(true)
    }

    /// Whether the piece may have moved more than one square at a time, if only after being crowned in passing.
    fn flies(&self) -> bool {
        let rules = self.game.rules();
        rules.kings_fly && (self.was_king || rules.crowns_in_passing && self.position.kings & self.to != 0)
    }

    /// The squares in a `direction` that the piece could have crossed or come from on its way to `start`.
    fn ray(&self, start: u64, direction: Direction, victims: u64) -> u64 {
        let taken = (self.position.own | self.position.enemy | victims) & !self.to;
        let next = |square: &u64| Some(square.rotate_left(direction) & self.game.geometry().squares & !taken);
        let squares = std::iter::successors(next(&start), next).take_while(|&square| square != 0);
        squares.take(if self.flies() { usize::MAX } else { 1 }).sum()
    }

    /// The squares on which a piece can be captured, which are those off the edge.
    fn inner_squares(&self) -> u64 {
        let squares = self.game.geometry().squares;
        self.directions().into_iter().fold(squares, |inner, direction| inner & squares.rotate_left(direction))
    }

    /// Whether a king's capture could not have ended on its square, even with victims wherever they might be in its way.
    fn could_go_on_capturing(&self) -> bool {
        let Position { own, enemy, kings, white_to_move } = *self.position;
        let obstacles = (enemy | self.inner_squares()) & !own;
        let crowded = Position { own: obstacles, enemy: own, kings, white_to_move: !white_to_move };
        self.was_king && self.game.rules().capturers(&crowded) & self.to != 0
    }

    /// Takes back `jumps` more jumps of a capture that reached the square `at`. The jumps after those took `victims`,
    /// and needed the squares `crossed` to be free.
    fn retract_jumps(&mut self, at: u64, victims: u64, crossed: u64, jumps: u32) -> Option<bool> {
        if jumps == 0 {
            return self.is_legal(at, victims);
        }
        self.count_candidate()?;
        let crossed = crossed | at;
        for direction in self.directions() {
            let ray = self.ray(at, direction, victims);
            for victim in bits(ray & self.inner_squares() & !crossed) {
                for from in bits(self.ray(victim, direction, victims)) {
                    let passed =
                        if self.flies() { ray & !self.ray(from, direction, victims) & !victim } else { 0 };
                    if self.retract_jumps(from, victims | victim, crossed | passed, jumps - 1)? {
                        return Some(true);
                    }
                }
            }
        }
        Some(false)
    }

    /// Whether the move from `from` was legal, with any choice of men and kings for its `victims`.
    fn is_legal(&mut self, from: u64, victims: u64) -> Option<bool> {
        let (rules, Position { own, enemy, kings, white_to_move }) = (self.game.rules(), *self.position);
        if !self.was_king && from & rules.geometry.crowning_row(!white_to_move) != 0 {
            return Some(false);
        }
        let kings_count = rules.priority.contains(&Criterion::MostKings) || !rules.men_capture_kings;
        let (may_be_kings, kings) = (if kings_count { victims } else { 0 }, kings & !self.to);
        let subsets =
            std::iter::successors(Some(may_be_kings), |subset| Some(subset.checked_sub(1)? & may_be_kings));
        for kings_taken in subsets {
            self.count_candidate()?;
            let kings = kings | kings_taken | if self.was_king { from } else { 0 };
            let before = Position {
                own: enemy & !self.to | from,
                enemy: own | victims,
                kings,
                white_to_move: !white_to_move,
            };
            if rules.legal_moves(&before).into_iter().any(|played| before.after(played) == *self.position) {
                return Some(true);
            }
        }
        Some(false)
    }

    fn count_candidate(&mut self) -> Option<()> {
        *self.candidates += 1;
        (*self.candidates <= MAX_CANDIDATES).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::kinds::draughts::rules::{Game, children, random_position};

    #[test]
    fn a_position_that_a_move_has_reached_has_a_last_move() {
        let rng = &mut Rng::with_seed(1);
        for game in Game::ALL {
            for before in std::iter::repeat_with(|| random_position(game, 13, rng)).take(2_000) {
                for position in children(game, &before) {
                    assert_eq!(game.has_last_move(&position), Some(true), "{game:?} {before:?} {position:?}");
                }
            }
        }
    }

    #[test]
    fn random_positions_are_decided_either_way() {
        let rng = &mut Rng::with_seed(2);
        for game in Game::ALL {
            let positions = std::iter::repeat_with(|| random_position(game, 20, rng)).take(2_000);
            let answers = Vec::from_iter(positions.map(|position| game.has_last_move(&position)));
            let count = |answer| answers.iter().filter(|&&found| found == answer).count();
            assert!(count(Some(false)) > 0 && count(None) == 0, "{game:?}: {} undecided", count(None));
        }
    }
}
