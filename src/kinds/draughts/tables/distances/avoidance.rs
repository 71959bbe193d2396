//! Distances for a variant of the game in which reaching one given position, the *avoided* one, is a draw. This
//! shows whether a move can win without coming back to the position that it was played from.
//!
//! Play never returns to a cell that it has left. So among the positions after the avoided one, only those in its own
//! cell can differ from the tables, and only that cell is solved again.

use std::sync::OnceLock;

use super::cell::{Cell, SolvedCells};
use super::reader::Reader;
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::index::{Index, SideRanks};
use crate::kinds::draughts::tables::value::Value;
use crate::runtime::{Budget, Lease, Meter};

pub(crate) struct Avoidance {
    position: Position,
    /// The values of the cell's two halves, computed on first use. The half with the avoided position comes first.
    /// `None` if the cell could not be solved, for lack of time, memory or a table.
    cell: OnceLock<Option<([Vec<Value>; 2], Lease)>>,
}

impl Avoidance {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, cell: OnceLock::new() }
    }

    /// Returns the value of `later` in the variant, given its ordinary value `tabled`. `later` must be reachable from
    /// the avoided position. Returns `None` if the cell is needed and could not be solved.
    pub(crate) fn value(
        &self,
        later: &Position,
        tabled: Value,
        reader: &mut Reader,
        budget: Budget,
    ) -> Option<Value> {
        if !later.has_the_men_of(&self.position) {
            return Some(tabled);
        }
        let (halves, _) = self.cell.get_or_init(|| self.solve(reader, budget)).as_ref()?;
        let (index, half) = (reader.tablebase.index(), later.white_to_move != self.position.white_to_move);
        Some(halves[usize::from(half)][entry(index, index.ranks(later))])
    }

    fn solve(&self, reader: &mut Reader, budget: Budget) -> Option<([Vec<Value>; 2], Lease)> {
        let tablebase = reader.tablebase.clone();
        let (rules, index, Position { own, enemy, kings, white_to_move }) =
            (tablebase.game.rules(), tablebase.index(), self.position);
        let ranks = index.ranks(&self.position);
        let forces = ranks.map(|side| side.force);
        let mut lease = Lease::new(budget.memory(), Cell::bytes(rules, index, forces)).ok()?;
        let men = [(own, white_to_move), (enemy, !white_to_move)].map(|(pieces, is_white)| {
            if is_white { pieces & !kings } else { rules.geometry.turned(pieces & !kings) }
        });
        let (mut cell, solved) =
            (Cell::new(rules, index, forces), &mut SolvedCells { reader, unfinished: None });
        cell.solve(men, Some(entry(index, ranks)), solved, &mut Meter::new(budget)).ok()?;
        let halves = cell.into_values();
        lease.resize(budget.memory(), 2 * halves[0].len()).ok()?;
        Some((halves, lease))
    }
}

/// The offset of a position within its half of a cell.
fn entry(index: &Index, [moving, waiting]: [SideRanks; 2]) -> usize {
    moving.kings as usize * index.king_sets(waiting.force) + waiting.kings as usize
}
