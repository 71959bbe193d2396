//! The one move generator, which reads each game's rules as data.

use std::cmp::Ordering;

use super::bitboard::{Direction, bits};
use super::game::{CapturePriority, Rules};
use super::position::{Move, Position};

/// Is shown every way of making a capture, jump by jump.
pub trait CaptureVisitor {
    fn jump(&mut self, _direction: Direction, _victim: u64, _landing: u64) {}

    /// Takes the last jump back.
    fn backtrack(&mut self) {}

    /// The capture can go no further.
    fn finish(&mut self, capture: Move);
}

impl Rules {
    #[inline(always)]
    fn free(&self, position: &Position) -> u64 {
        self.geometry.squares & !(position.own | position.enemy)
    }

    /// The pieces that can capture.
    #[inline(always)]
    pub fn capturers(&self, position: &Position) -> u64 {
        let (free, kings, mut found) = (self.free(position), position.own & position.kings, 0);
        let backward = if self.men_capture_backward { position.own } else { kings };
        let flying = if self.kings_fly { kings } else { 0 };
        for (index, &direction) in self.geometry.directions(position.white_to_move).iter().enumerate() {
            // Back from a free square, over an enemy, to where a jump would start.
            let mut starts = (free.rotate_right(direction) & position.enemy).rotate_right(direction);
            found |= starts & if index < 2 { position.own } else { backward };
            while flying != 0 && starts & free != 0 {
                starts = (starts & free).rotate_right(direction);
                found |= starts & flying;
            }
        }
        found
    }

    /// The free squares next to a piece that can step there.
    #[inline(always)]
    pub fn step_targets(&self, position: &Position) -> u64 {
        let [left, right, back_left, back_right] = *self.geometry.directions(position.white_to_move);
        let (own, kings) = (position.own, position.own & position.kings);
        (own.rotate_left(left)
            | own.rotate_left(right)
            | kings.rotate_left(back_left)
            | kings.rotate_left(back_right))
            & self.free(position)
    }

    #[inline(always)]
    pub fn can_move(&self, position: &Position) -> bool {
        self.step_targets(position) != 0 || self.capturers(position) != 0
    }

    /// Adds the legal moves to `moves`.
    #[inline(always)]
    pub fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let capturers = self.capturers(position);
        if capturers != 0 {
            let mut legal = LegalCaptures { priority: self.priority, first: moves.len(), moves };
            return self.captures(position, capturers, &mut legal);
        }
        let (free, kings) = (self.free(position), position.own & position.kings);
        let directions = self.geometry.directions(position.white_to_move);
        let crowning_row = self.geometry.crowning_row(position.white_to_move);
        for (index, &direction) in directions.iter().enumerate() {
            let mut reached = if index < 2 { position.own } else { kings }.rotate_left(direction) & free;
            let crowning =
                if index < 2 { (position.own & !kings).rotate_left(direction) & crowning_row } else { 0 };
            let mut flying = if self.kings_fly { kings.rotate_left(direction) } else { 0 };
            let mut travelled = direction;
            while reached != 0 {
                for to in bits(reached) {
                    moves.push(Move {
                        from: to.rotate_right(travelled),
                        to,
                        victims: 0,
                        crowns: to & crowning != 0,
                    });
                }
                flying = (flying & reached).rotate_left(direction);
                (reached, travelled) = (flying & free, travelled + direction);
            }
        }
    }

    pub fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves);
        moves
    }

    /// Shows `visitor` every capture that is carried to its end, whether or not it has priority.
    pub fn captures(&self, position: &Position, capturers: u64, visitor: &mut impl CaptureVisitor) {
        let directions = self.geometry.directions(position.white_to_move);
        for from in bits(capturers) {
            let is_king = position.kings & from != 0;
            let search = CaptureSearch {
                // A man that captures only forward stops on the far row, as it has no way on.
                directions: &directions[..if is_king || self.men_capture_backward { 4 } else { 2 }],
                flies: is_king && self.kings_fly,
                crowning_row: if is_king { 0 } else { self.geometry.crowning_row(position.white_to_move) },
                free: self.free(position) | from,
                enemy: position.enemy,
                from,
            };
            search.extend(from, 0, visitor);
        }
    }
}

/// A depth-first search of one piece's captures. Its victims stay on the board until the move ends, so `free`
/// never changes.
struct CaptureSearch<'a> {
    directions: &'a [Direction],
    flies: bool,
    /// Where it is crowned if the capture ends there. Empty for a king.
    crowning_row: u64,
    free: u64,
    enemy: u64,
    from: u64,
}

impl CaptureSearch<'_> {
    /// Goes on from `at`, with `victims` already taken.
    fn extend(&self, at: u64, victims: u64, visitor: &mut impl CaptureVisitor) {
        let mut is_finished = true;
        for &direction in self.directions {
            let mut victim = at.rotate_left(direction);
            while self.flies && victim & self.free != 0 {
                victim = victim.rotate_left(direction);
            }
            let mut landing = (victim & self.enemy & !victims).rotate_left(direction) & self.free;
            while landing != 0 {
                is_finished = false;
                visitor.jump(direction, victim, landing);
                self.extend(landing, victims | victim, visitor);
                visitor.backtrack();
                landing = if self.flies { landing.rotate_left(direction) & self.free } else { 0 };
            }
        }
        if is_finished {
            debug_assert!(victims != 0, "only a piece that can capture is searched");
            visitor.finish(Move { from: self.from, to: at, victims, crowns: at & self.crowning_row != 0 });
        }
    }
}

/// Keeps the captures that have priority, each once, from `first` on.
struct LegalCaptures<'a> {
    priority: CapturePriority,
    first: usize,
    moves: &'a mut Vec<Move>,
}

impl CaptureVisitor for LegalCaptures<'_> {
    fn finish(&mut self, capture: Move) {
        if let Some(best) = self.moves.get(self.first) {
            match self.priority.compare(&capture, best) {
                Ordering::Less => return,
                Ordering::Greater => self.moves.truncate(self.first),
                Ordering::Equal => {}
            }
        }
        if !self.moves[self.first..].contains(&capture) {
            self.moves.push(capture);
        }
    }
}

impl CapturePriority {
    /// The lesser of two captures may not be made.
    #[inline(always)]
    fn compare(self, one: &Move, other: &Move) -> Ordering {
        match self {
            CapturePriority::Any => Ordering::Equal,
            CapturePriority::MostPieces => one.victims.count_ones().cmp(&other.victims.count_ones()),
        }
    }
}
