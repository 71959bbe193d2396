//! Positions and moves, as bitboards. Playing a move needs no rules, since a move records all its effects.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub own: u64,
    pub enemy: u64,
    /// The kings of both sides.
    pub kings: u64,
    pub white_to_move: bool,
}

/// A move, by its effect. Captures that differ only in their path are the same move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u64,
    pub to: u64,
    pub victims: u64,
    /// Whether the move turns a man into a king.
    pub crowns: bool,
}

impl Position {
    /// The position after a null move: the same pieces, with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Position {
        Position { own: self.enemy, enemy: self.own, white_to_move: !self.white_to_move, ..*self }
    }

    #[inline(always)]
    pub fn pieces(&self) -> u32 {
        (self.own | self.enemy).count_ones()
    }

    /// Whether the men stand as in `earlier`, a position that leads here, and nothing has been captured since.
    #[inline(always)]
    pub(crate) fn has_the_men_of(&self, earlier: &Position) -> bool {
        self.men() == earlier.men() && self.pieces() == earlier.pieces()
    }

    #[inline(always)]
    fn men(&self) -> u64 {
        (self.own | self.enemy) & !self.kings
    }

    /// Whether this position occurs in `path`, the positions that lead to it.
    #[inline(always)]
    pub fn repeats(&self, path: &[Position]) -> bool {
        let earlier = path.iter().rev().skip(1).step_by(2);
        earlier.take_while(|earlier| earlier.men() == self.men()).any(|earlier| earlier == self)
    }

    #[inline(always)]
    pub fn after(&self, played: Move) -> Position {
        debug_assert!(played.from & self.own != 0 && played.victims & !self.enemy == 0);
        debug_assert!(played.to & (self.own | self.enemy) & !played.from == 0);
        let is_king = played.crowns | (self.kings & played.from != 0);
        Position {
            own: self.enemy & !played.victims,
            enemy: self.own & !played.from | played.to,
            kings: self.kings & !(played.from | played.victims) | if is_king { played.to } else { 0 },
            white_to_move: !self.white_to_move,
        }
    }
}
