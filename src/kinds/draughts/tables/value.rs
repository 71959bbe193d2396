//! What a table holds for a position: its distance to the end, in one byte.

/// How the game ends for the side to move, with the moves that the winner needs against the longest defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Win(u16),
    Draw,
    /// After 0 moves if there is no legal one.
    Loss(u16),
}

/// A [`Distance`], in such an order that the side to move prefers the greater.
pub type Value = u8;

/// Of an entry that is no position, since two of its pieces share a square.
pub const NO_POSITION: Value = 0;
pub const DRAW: Value = 128;
/// A win in 127 moves. The loss before it would look like a draw, so a table that has one cannot be believed.
pub const TOO_LONG: Value = DRAW + 1;

pub const fn loss(moves: u8) -> Value {
    moves + 1
}

/// The value of a move, to the side that makes it, from that of the position after it. It has no branch, so that
/// whole rows of values are turned at once.
#[inline(always)]
pub fn before(after: Value) -> Value {
    after.wrapping_neg() + u8::from(after > DRAW)
}

impl Distance {
    pub fn wins_within(self, most: u16) -> bool {
        matches!(self, Distance::Win(moves) if moves <= most)
    }

    pub fn loses_within(self, most: u16) -> bool {
        matches!(self, Distance::Loss(moves) if moves <= most)
    }

    #[inline(always)]
    pub fn of(value: Value) -> Self {
        debug_assert!(value != NO_POSITION && value != TOO_LONG);
        match value {
            DRAW => Distance::Draw,
            ..DRAW => Distance::Loss(u16::from(value) - 1),
            _ => Distance::Win(value.wrapping_neg().into()),
        }
    }
}
