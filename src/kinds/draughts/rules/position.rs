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

    /// Whether this position occurs in `path`, the positions that lead to it.
    #[inline(always)]
    pub fn repeats(&self, path: &[Position]) -> bool {
        let men = |position: &Position| (position.own | position.enemy) & !position.kings;
        let earlier = path.iter().rev().skip(1).step_by(2);
        earlier.take_while(|earlier| men(earlier) == men(self)).any(|earlier| earlier == self)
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
