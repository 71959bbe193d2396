//! A position as it is written, in rows or in a FEN.

use crate::kinds::draughts::{Board, Square};
use crate::model::Side;
use crate::text::source::Span;

pub(super) struct Setup {
    pub board: Board,
    /// The span of the keyword that introduces the position.
    pub origin: Span,
    /// The side to move, if the source names one, and the span where it does.
    pub turn: Option<(Side, Span)>,
    /// Where each piece is written.
    pub places: Vec<(Square, Span)>,
}

impl Setup {
    pub(super) fn side(&self) -> Side {
        self.turn.map_or(Side::White, |(side, _)| side)
    }
}
