//! A position and a move, as bitboards. Playing a move needs no rules, since the move says all that it does.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub own: u64,
    pub enemy: u64,
    /// Of both sides.
    pub kings: u64,
    pub white_to_move: bool,
}

/// Captures that differ only in their path are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u64,
    pub to: u64,
    pub victims: u64,
    /// A man becomes a king.
    pub crowns: bool,
}

impl Position {
    /// The same pieces, with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Position {
        Position { own: self.enemy, enemy: self.own, white_to_move: !self.white_to_move, ..*self }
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
