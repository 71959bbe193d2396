//! The moves of English and international draughts, on bitboards.
//!
//! The dark squares are numbered from the top left, with one unused bit after every two rows. Each diagonal
//! step is then one shift, and a step off the side lands on an unused bit.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    English,
    International,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub own: u64,
    pub enemy: u64,
    pub kings: u64,
    pub white_to_move: bool,
}

/// Captures with the same start, end and victims are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u64,
    pub to: u64,
    pub victims: u64,
}

/// A rotation to the left. A step off the top or the bottom lands on an unused high bit.
pub type Direction = u32;

/// Is shown every way of making a capture, hop by hop.
pub trait Trail {
    fn hop(&mut self, _direction: Direction, _victim: u64, _landing: u64) {}

    fn back(&mut self) {}

    /// The capture can go no further.
    fn end(&mut self, capture: Move);
}

pub fn bits(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

impl Game {
    /// Rows, and columns.
    pub const fn side(self) -> u32 {
        match self {
            Game::English => 8,
            Game::International => 10,
        }
    }

    pub const fn square_count(self) -> u32 {
        self.side() * self.side() / 2
    }

    /// The bit of a square, by its number from 1.
    pub const fn bit(self, number: u32) -> u64 {
        1 << (number - 1 + (number - 1) / self.side())
    }

    pub fn number(self, bit: u64) -> u32 {
        bit.trailing_zeros() - bit.trailing_zeros() / (self.side() + 1) + 1
    }

    #[inline(always)]
    fn squares(self) -> u64 {
        match self {
            Game::English => 0x7_FBFD_FEFF,
            Game::International => 0x3F_F7FE_FFDF_FBFF,
        }
    }

    #[inline(always)]
    pub fn crowning_row(self, white: bool) -> u64 {
        let top = (1 << (self.side() / 2)) - 1;
        if white { top } else { top * self.bit(self.square_count() - self.side() / 2 + 1) }
    }

    /// The two forward directions, then the two backward.
    #[inline(always)]
    fn directions(self, white: bool) -> [Direction; 4] {
        let (short, long) = (self.side() / 2, self.side() / 2 + 1);
        if white { [64 - short, 64 - long, short, long] } else { [short, long, 64 - short, 64 - long] }
    }

    #[inline(always)]
    fn free(self, position: &Position) -> u64 {
        self.squares() & !(position.own | position.enemy)
    }

    /// The pieces that can capture.
    #[inline(always)]
    pub fn capturers(self, position: &Position) -> u64 {
        let (free, kings, mut found) = (self.free(position), position.own & position.kings, 0);
        for (index, direction) in self.directions(position.white_to_move).into_iter().enumerate() {
            let mut line = (free.rotate_right(direction) & position.enemy).rotate_right(direction);
            found |= line & if index < 2 || self == Game::International { position.own } else { kings };
            while self == Game::International && kings != 0 && line & free != 0 {
                line = (line & free).rotate_right(direction);
                found |= line & kings;
            }
        }
        found
    }

    /// The free squares next to a piece that can step there.
    #[inline(always)]
    pub fn step_targets(self, position: &Position) -> u64 {
        let [left, right, back_left, back_right] = self.directions(position.white_to_move);
        let (own, kings) = (position.own, position.own & position.kings);
        (own.rotate_left(left)
            | own.rotate_left(right)
            | kings.rotate_left(back_left)
            | kings.rotate_left(back_right))
            & self.free(position)
    }

    #[inline(always)]
    pub fn can_move(self, position: &Position) -> bool {
        self.step_targets(position) != 0 || self.capturers(position) != 0
    }

    /// Adds the legal moves to `moves`.
    #[inline(always)]
    pub fn moves(self, position: &Position, moves: &mut Vec<Move>) {
        let capturers = self.capturers(position);
        if capturers != 0 {
            return self.captures(position, capturers, &mut Legal { game: self, first: moves.len(), moves });
        }
        let (free, kings) = (self.free(position), position.own & position.kings);
        for (index, direction) in self.directions(position.white_to_move).into_iter().enumerate() {
            let mut reached = if index < 2 { position.own } else { kings }.rotate_left(direction) & free;
            let (mut flying, mut travelled) =
                (if self == Game::International { kings.rotate_left(direction) } else { 0 }, direction);
            while reached != 0 {
                bits(reached)
                    .for_each(|to| moves.push(Move { from: to.rotate_right(travelled), to, victims: 0 }));
                flying = (flying & reached).rotate_left(direction);
                (reached, travelled) = (flying & free, travelled + direction);
            }
        }
    }

    /// Shows `trail` every capture that is carried to its end, whether or not it takes the most.
    pub fn captures(self, position: &Position, capturers: u64, trail: &mut impl Trail) {
        let directions = self.directions(position.white_to_move);
        for from in bits(capturers) {
            let is_king = position.kings & from != 0;
            // An English man stops on the far row, as it has no way on.
            let directions = &directions[..if is_king || self == Game::International { 4 } else { 2 }];
            let flies = is_king && self == Game::International;
            let hunt = Hunt { directions, flies, free: self.free(position) | from, enemy: position.enemy };
            hunt.go_on(Move { from, to: from, victims: 0 }, trail);
        }
    }

    #[inline(always)]
    pub fn play(self, position: &Position, played: Move) -> Position {
        let is_king =
            position.kings & played.from != 0 || self.crowning_row(position.white_to_move) & played.to != 0;
        Position {
            own: position.enemy & !played.victims,
            enemy: position.own & !played.from | played.to,
            kings: position.kings & !(played.from | played.victims) | if is_king { played.to } else { 0 },
            white_to_move: !position.white_to_move,
        }
    }

    pub fn legal_moves(self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves);
        moves
    }
}

/// One piece's captures. Its victims stay on the board until the move ends, so `free` never changes.
struct Hunt<'a> {
    directions: &'a [Direction],
    flies: bool,
    free: u64,
    enemy: u64,
}

impl Hunt<'_> {
    fn go_on(&self, so_far: Move, trail: &mut impl Trail) {
        let mut ended = true;
        for &direction in self.directions {
            let mut victim = so_far.to.rotate_left(direction);
            while self.flies && victim & self.free != 0 {
                victim = victim.rotate_left(direction);
            }
            let mut landing = (victim & self.enemy & !so_far.victims).rotate_left(direction) & self.free;
            while landing != 0 {
                ended = false;
                trail.hop(direction, victim, landing);
                self.go_on(Move { to: landing, victims: so_far.victims | victim, ..so_far }, trail);
                trail.back();
                landing = if self.flies { landing.rotate_left(direction) & self.free } else { 0 };
            }
        }
        if ended {
            trail.end(so_far);
        }
    }
}

/// Keeps the legal captures, each once, from `first` on.
struct Legal<'a> {
    game: Game,
    first: usize,
    moves: &'a mut Vec<Move>,
}

impl Trail for Legal<'_> {
    fn end(&mut self, capture: Move) {
        if let Some(best) = self.moves.get(self.first).filter(|_| self.game == Game::International) {
            match capture.victims.count_ones().cmp(&best.victims.count_ones()) {
                std::cmp::Ordering::Less => return,
                std::cmp::Ordering::Greater => self.moves.truncate(self.first),
                std::cmp::Ordering::Equal => {}
            }
        }
        if !self.moves[self.first..].contains(&capture) {
            self.moves.push(capture);
        }
    }
}
