//! Outcomes for a variant of the game in which reaching one given position, the *avoided* one, is a draw. Play never
//! returns to a tile that it has left, so only the tile of that position is solved again.

use std::sync::OnceLock;

use super::block::Solved;
use super::tile::Tile;
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::placings::{Place, StripId};
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::kinds::draughts::tables::value::Wdl;
use crate::runtime::{Budget, Lease};

pub(crate) struct Avoidance {
    position: Position,
    /// The tile, computed on first use. The side that moves in the avoided position comes first. `None` if the tile
    /// could not be solved, for lack of time, memory or a table.
    tile: OnceLock<Option<(Tile, Lease)>>,
}

impl Avoidance {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, tile: OnceLock::new() }
    }

    /// Returns the outcome of `later` in the variant, given its ordinary outcome `tabled`. `later` must be reachable
    /// from the avoided position. Returns `None` if the tile is needed and could not be solved.
    pub(crate) fn outcome(
        &self,
        later: &Position,
        tabled: Wdl,
        tablebase: &Tablebase,
        budget: Budget,
    ) -> Option<Wdl> {
        if tabled == Wdl::Draw || !later.has_the_men_of(&self.position) {
            return Some(tabled);
        }
        let (tile, _) = self.tile.get_or_init(|| self.solve(tablebase, budget)).as_ref()?;
        Some(tile.outcome(
            usize::from(later.white_to_move != self.position.white_to_move),
            tablebase.places(later),
        ))
    }

    fn solve(&self, tablebase: &Tablebase, budget: Budget) -> Option<(Tile, Lease)> {
        let places = tablebase.places(&self.position);
        let bands = places.map(|Place { id, .. }| -> Vec<StripId> {
            tablebase.placings(id.pieces).band(id.strip).map(|strip| StripId { strip, ..id }).collect()
        });
        let solved = Solved::new(tablebase, budget, tablebase.capacity(budget.memory()));
        let (lease, mut tile) =
            (solved.lease(Tile::bytes(&bands.each_ref().map(Vec::len))).ok()?, Tile::default());
        tile.start(&bands, &solved).ok()?;
        tile.make_a_draw(places);
        tile.settle(&solved).ok()?;
        Some((tile, lease))
    }
}
