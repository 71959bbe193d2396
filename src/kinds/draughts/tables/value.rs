//! What the tables hold for a position: its outcome, or its distance to the end.

/// The outcome for the side to move, which prefers the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss,
    Draw,
    Win,
}

/// The outcome for the side to move, with the number of moves that the winner needs against the longest defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distance {
    Win(u16),
    Draw,
    /// `Loss(0)` means that the side to move has no legal move.
    Loss(u16),
}

/// A [`Distance`] in one byte, encoded so that the side to move prefers the greater value. A loss in `n` moves is
/// `n + 1`, a draw is 128, and a win in `n` moves is `256 - n`.
pub(super) type Value = u8;

/// How many values a block of a distance table holds.
pub(super) const BLOCK: usize = 4096;
pub(super) type Block = [Value; BLOCK];

/// The value of an entry that is not a position, because two of its pieces share a square. It is less than every real
/// value.
pub(crate) const NO_POSITION: Value = 0;
pub(crate) const DRAW: Value = 128;
/// A win in 127 moves. The loss one ply earlier would have the same byte as a draw, so a table that contains this
/// value is rejected.
pub(crate) const TOO_LONG: Value = DRAW + 1;

pub(super) const fn loss(moves: u8) -> Value {
    moves + 1
}

/// The negamax step: converts the value of the position after a move into the value of that move for the side that
/// makes it. [`NO_POSITION`] stays as it is. There is no branch, so loops over rows of values can be vectorised.
#[inline(always)]
pub(super) fn before(after: Value) -> Value {
    after.wrapping_neg() + u8::from(after > DRAW)
}

impl Wdl {
    /// The same outcome for the other side.
    pub(crate) fn opposite(self) -> Wdl {
        match self {
            Wdl::Loss => Wdl::Win,
            Wdl::Draw => Wdl::Draw,
            Wdl::Win => Wdl::Loss,
        }
    }
}

impl Distance {
    pub(crate) fn outcome(self) -> Wdl {
        match self {
            Distance::Win(_) => Wdl::Win,
            Distance::Draw => Wdl::Draw,
            Distance::Loss(_) => Wdl::Loss,
        }
    }

    pub(crate) fn wins_within(self, max_moves: u16) -> bool {
        matches!(self, Distance::Win(moves) if moves <= max_moves)
    }

    pub(crate) fn loses_within(self, max_moves: u16) -> bool {
        matches!(self, Distance::Loss(moves) if moves <= max_moves)
    }

    #[inline(always)]
    pub(crate) fn of(value: Value) -> Self {
        debug_assert!(value != NO_POSITION && value != TOO_LONG);
        match value {
            DRAW => Distance::Draw,
            ..DRAW => Distance::Loss(u16::from(value) - 1),
            _ => Distance::Win(value.wrapping_neg().into()),
        }
    }
}
