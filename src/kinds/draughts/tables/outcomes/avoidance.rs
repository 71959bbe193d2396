//! Outcomes for a variant of the game in which reaching one given position, the *avoided* one, is a draw. Play never
//! returns to a tile that it has left, so only the tile of that position is solved again.

use std::sync::OnceLock;

use super::block::Solved;
use super::local::LocalTile;
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::kinds::draughts::tables::value::Wdl;
use crate::runtime::Budget;

pub(crate) struct Avoidance {
    position: Position,
    /// The tile, computed on first use. `None` if it could not be solved, for lack of time, memory or a table.
    tile: OnceLock<Option<LocalTile>>,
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
        let local = self.tile.get_or_init(|| self.solve(tablebase, budget)).as_ref()?;
        Some(local.tile.outcome(local.entry(later, tablebase)?))
    }

    fn solve(&self, tablebase: &Tablebase, budget: Budget) -> Option<LocalTile> {
        let solved = Solved::new(tablebase, budget, tablebase.capacity(budget.memory()));
        let mut local = LocalTile::start(&self.position, Some(&self.position), &solved)?;
        local.tile.settle(&solved).ok()?;
        Some(local)
    }
}
