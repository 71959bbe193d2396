//! The tile of one position, for the questions that are answered by solving it again.

use super::block::Solved;
use super::tile::{Entry, Tile};
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::placings::{Place, StripId};
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::runtime::Lease;

/// A tile whose two sides have colours, so that it has two halves even if their bands are the same.
pub(super) struct LocalTile {
    pub tile: Tile,
    is_white_first: bool,
    _lease: Lease,
}

impl LocalTile {
    /// Starts on the tile of `position`, whose side to move comes first, with the `avoided` position as a draw.
    /// Returns `None` for lack of time, memory or a table.
    pub(super) fn start(position: &Position, avoided: Option<&Position>, solved: &Solved) -> Option<Self> {
        let bands = solved.tablebase.layout.places(position).map(|Place { id, .. }| -> Vec<StripId> {
            solved
                .tablebase
                .layout
                .placings(id.pieces)
                .band(id.strip)
                .map(|strip| StripId { strip, ..id })
                .collect()
        });
        let (lease, mut tile) =
            (solved.lease(Tile::bytes(&bands.each_ref().map(Vec::len))).ok()?, Tile::default());
        tile.start(&bands, solved).ok()?;
        let mut local = Self { tile, is_white_first: position.white_to_move, _lease: lease };
        if let Some(entry) = avoided.and_then(|avoided| local.entry(avoided, solved.tablebase)) {
            local.tile.make_a_draw(entry);
        }
        Some(local)
    }

    /// Where the tile has `position`, if it does.
    pub(super) fn entry(&self, position: &Position, tablebase: &Tablebase) -> Option<Entry> {
        let side = usize::from(position.white_to_move != self.is_white_first);
        self.tile.entry(side, tablebase.layout.places(position))
    }
}
