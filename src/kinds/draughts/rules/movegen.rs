//! The move generator. It serves every game, by reading the game's rules as data.

use std::cmp::Ordering;

use super::bitboard::{Direction, bits};
use super::game::Rules;
use super::position::{Move, Position};
use super::priority::{Capture, Criterion};

/// Observes the depth-first search for captures, jump by jump.
pub(crate) trait CaptureVisitor {
    fn jump(&mut self, _direction: Direction, _victim: u64, _landing: u64) {}

    /// Called when the search takes back the last jump.
    fn backtrack(&mut self) {}

    /// Called when the last jump of the piece on `from` is illegal, because the piece could have landed on another
    /// square from which it can go on capturing.
    fn dead_end(&mut self, _from: u64) {}

    /// Called with each complete capture.
    fn finish(&mut self, capture: Capture);
}

impl Rules {
    #[inline(always)]
    fn free(&self, position: &Position) -> u64 {
        self.geometry.squares & !(position.own | position.enemy)
    }

    /// The pieces of the side to move that can capture.
    #[inline(always)]
    pub(crate) fn capturers(&self, position: &Position) -> u64 {
        let (free, kings, mut found) = (self.free(position), position.own & position.kings, 0);
        let backward = if self.men_capture_backward { position.own } else { kings };
        let directions = self.geometry.directions(position.white_to_move);
        // Going backward from a free square over an enemy piece gives the square from which a short jump would start.
        let starts = |direction| (free.rotate_right(direction) & position.enemy).rotate_right(direction);
        for (index, &direction) in directions.iter().enumerate() {
            found |= starts(direction) & if index < 2 { position.own } else { backward };
        }
        if kings != 0 && self.kings_fly {
            for &direction in directions {
                let mut run_up = starts(direction);
                while run_up & free != 0 {
                    run_up = (run_up & free).rotate_right(direction);
                    found |= run_up & kings;
                }
            }
        }
        if !self.men_capture_kings && found != 0 {
            return found & (kings | self.capturers_of_men(position));
        }
        found
    }

    /// The pieces of the side to move that could capture an adjacent man if they were men.
    #[cold]
    fn capturers_of_men(&self, position: &Position) -> u64 {
        let (free, men) = (self.free(position), position.enemy & !position.kings);
        let starts = |&direction: &Direction| (free.rotate_right(direction) & men).rotate_right(direction);
        position.own
            & self.capturing_directions(position, false).iter().map(starts).fold(0, |all, some| all | some)
    }

    /// The directions in which a piece may capture. A man that captures only forward has no further jump on the far
    /// row, so it stops there.
    #[inline(always)]
    fn capturing_directions(&self, position: &Position, is_king: bool) -> &[Direction] {
        &self.geometry.directions(position.white_to_move)
            [..if is_king || self.men_capture_backward { 4 } else { 2 }]
    }

    /// The free squares that the side to move can reach by a step of one square.
    #[inline(always)]
    pub(crate) fn step_targets(&self, position: &Position) -> u64 {
        let [left, right, back_left, back_right] = *self.geometry.directions(position.white_to_move);
        let (own, kings) = (position.own, position.own & position.kings);
        (own.rotate_left(left)
            | own.rotate_left(right)
            | kings.rotate_left(back_left)
            | kings.rotate_left(back_right))
            & self.free(position)
    }

    #[inline(always)]
    pub(crate) fn can_move(&self, position: &Position) -> bool {
        self.step_targets(position) != 0 || self.capturers(position) != 0
    }

    /// Adds the legal moves to `moves`.
    #[inline(always)]
    pub fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let capturers = self.capturers(position);
        if capturers != 0 {
            let mut legal = LegalCaptures { priority: self.priority, best: 0, first: moves.len(), moves };
            return self.captures(position, capturers, &mut legal);
        }
        let (free, kings) = (self.free(position), position.own & position.kings);
        let directions = self.geometry.directions(position.white_to_move);
        let crowning_row = self.geometry.crowning_row(position.white_to_move);
        let mut add = |reached: u64, travelled: Direction, crowning: u64| {
            for to in bits(reached) {
                moves.push(Move {
                    from: to.rotate_right(travelled),
                    to,
                    victims: 0,
                    crowns: to & crowning != 0,
                });
            }
        };
        let crowning = |direction| (position.own & !kings).rotate_left(direction) & crowning_row;
        if kings != 0 && self.kings_fly {
            for (index, &direction) in directions.iter().enumerate() {
                let (movers, crowning) =
                    if index < 2 { (position.own, crowning(direction)) } else { (kings, 0) };
                add(movers.rotate_left(direction) & free, direction, crowning);
                let (mut reached, mut travelled) = (kings.rotate_left(direction) & free, direction);
                while reached != 0 {
                    (reached, travelled) = (reached.rotate_left(direction) & free, travelled + direction);
                    add(reached, travelled, 0);
                }
            }
            return;
        }
        for &direction in &directions[..2] {
            add(position.own.rotate_left(direction) & free, direction, crowning(direction));
        }
        if kings != 0 {
            for &direction in &directions[2..] {
                add(kings.rotate_left(direction) & free, direction, 0);
            }
        }
    }

    pub(crate) fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves);
        moves
    }

    /// Passes every complete capture by the `capturers` to `visitor`, whether or not it has priority.
    #[inline(always)]
    pub(crate) fn captures(&self, position: &Position, capturers: u64, visitor: &mut impl CaptureVisitor) {
        // Where most pieces must be taken, the rule on landing needs no test: a flying king that stops early takes
        // fewer.
        let is_plain = match self.priority {
            [] => !self.kings_fly,
            [Criterion::MostPieces] => true,
            _ => false,
        };
        if is_plain && self.men_capture_kings && !self.crowns_in_passing {
            self.search_captures::<true>(position, capturers, visitor);
        } else {
            self.search_captures::<false>(position, capturers, visitor);
        }
    }

    /// Searches the captures of each of the `capturers`. `PLAIN` compiles out the rules that many games do not need:
    /// where a flying king must land, crowning in passing, and everything that depends on whether a victim is a king.
    fn search_captures<const PLAIN: bool>(
        &self,
        position: &Position,
        capturers: u64,
        visitor: &mut impl CaptureVisitor,
    ) {
        for from in bits(capturers) {
            let is_king = position.kings & from != 0;
            let search = CaptureSearch {
                directions: self.capturing_directions(position, is_king),
                flies: is_king && self.kings_fly,
                crowning_row: if is_king { 0 } else { self.geometry.crowning_row(position.white_to_move) },
                free: self.free(position) | from,
                capturable: position.enemy
                    & if PLAIN || is_king || self.men_capture_kings { !0 } else { !position.kings },
                kings: position.kings,
                from,
                crowns_in_passing: self.crowns_in_passing,
            };
            search.extend::<PLAIN>(from, 0, 0, visitor);
        }
    }
}

/// A depth-first search of one piece's captures. Its victims stay on the board until the move ends, so `free`
/// never changes.
#[derive(Clone, Copy)]
struct CaptureSearch<'a> {
    directions: &'a [Direction],
    flies: bool,
    /// The squares on which the piece is crowned if the capture ends there: none for a king, and all once a man has
    /// been crowned in passing.
    crowning_row: u64,
    free: u64,
    /// The enemy pieces that this piece is allowed to capture.
    capturable: u64,
    kings: u64,
    from: u64,
    crowns_in_passing: bool,
}

impl CaptureSearch<'_> {
    /// Returns the square of the next victim in `direction`, and the first landing square behind it. The landing is 0
    /// if no jump is possible.
    #[inline(always)]
    fn jump(&self, at: u64, direction: Direction, victims: u64) -> (u64, u64) {
        let mut victim = at.rotate_left(direction);
        while self.flies && victim & self.free != 0 {
            victim = victim.rotate_left(direction);
        }
        (victim, (victim & self.capturable & !victims).rotate_left(direction) & self.free)
    }

    #[inline(always)]
    fn next_landing(&self, landing: u64, direction: Direction) -> u64 {
        if self.flies { landing.rotate_left(direction) & self.free } else { 0 }
    }

    /// The landing squares, from `first` onward in `direction`, from which the capture can continue.
    fn continuing_landings(&self, first: u64, direction: Direction, victims: u64) -> u64 {
        std::iter::successors(Some(first), |&landing| Some(self.next_landing(landing, direction)))
            .take_while(|&landing| landing != 0)
            .filter(|&landing| {
                self.directions.iter().any(|&onward| self.jump(landing, onward, victims).1 != 0)
            })
            .sum()
    }

    /// Searches every continuation of the capture from the square `at`, with `victims` already taken.
    fn extend<const PLAIN: bool>(
        &self,
        at: u64,
        victims: u64,
        kings_taken: u32,
        visitor: &mut impl CaptureVisitor,
    ) {
        if !PLAIN && self.crowns_in_passing && at & self.crowning_row != 0 {
            let king = Self { flies: true, crowning_row: !0, crowns_in_passing: false, ..*self };
            return king.extend::<PLAIN>(at, victims, kings_taken, visitor);
        }
        let mut is_finished = true;
        for &direction in self.directions {
            let (victim, mut landing) = self.jump(at, direction, victims);
            if landing == 0 {
                continue;
            }
            is_finished = false;
            let victims = victims | victim;
            let kings_taken = if PLAIN { 0 } else { kings_taken << 1 | u32::from(victim & self.kings != 0) };
            let continuing_landings =
                if !PLAIN && self.flies { self.continuing_landings(landing, direction, victims) } else { 0 };
            while landing != 0 {
                visitor.jump(direction, victim, landing);
                if continuing_landings == 0 || continuing_landings & landing != 0 {
                    self.extend::<PLAIN>(landing, victims, kings_taken, visitor);
                } else {
                    visitor.dead_end(self.from);
                }
                visitor.backtrack();
                landing = self.next_landing(landing, direction);
            }
        }
        if is_finished {
            debug_assert!(victims != 0, "only a piece that can capture is searched");
            let played = Move { from: self.from, to: at, victims, crowns: at & self.crowning_row != 0 };
            visitor.finish(Capture { played, is_by_king: self.from & self.kings != 0, kings_taken });
        }
    }
}

/// Collects the captures of the highest priority, without duplicates, in `moves` from the index `first` on.
struct LegalCaptures<'a> {
    priority: &'static [Criterion],
    /// The rank of the captures collected so far.
    best: u64,
    first: usize,
    moves: &'a mut Vec<Move>,
}

impl CaptureVisitor for LegalCaptures<'_> {
    #[inline(always)]
    fn finish(&mut self, capture: Capture) {
        let rank = match self.priority {
            // The two commonest priorities are written out, to avoid the loop over criteria.
            [] => 0,
            [Criterion::MostPieces] => capture.rank(&[Criterion::MostPieces]),
            priority => capture.rank(priority),
        };
        match rank.cmp(&self.best) {
            Ordering::Less => return,
            Ordering::Greater => self.moves.truncate(self.first),
            Ordering::Equal if self.moves[self.first..].contains(&capture.played) => return,
            Ordering::Equal => {}
        }
        self.best = rank;
        self.moves.push(capture.played);
    }
}
