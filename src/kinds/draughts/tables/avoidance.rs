//! Distances in a game where it is a draw to come to one position. Only the values of its own cell differ from the
//! tables', since no move leads back into a cell.

use std::sync::OnceLock;

use super::cell::{Cell, Solved};
use super::index::{Index, Place};
use super::reader::Reader;
use super::value::Value;
use crate::kinds::draughts::rules::Position;
use crate::runtime::{Budget, Lease, Meter};

pub struct Avoidance {
    pub position: Position,
    /// The cell's halves, with the position's side to move first. `None` if they could not be had.
    cell: OnceLock<Option<([Vec<Value>; 2], Lease)>>,
}

impl Avoidance {
    pub fn new(position: Position) -> Self {
        Self { position, cell: OnceLock::new() }
    }

    /// Corrects the `tabled` value of a position that the avoided one leads to.
    pub fn value(
        &self,
        later: &Position,
        tabled: Value,
        reader: &mut Reader,
        budget: Budget,
    ) -> Option<Value> {
        let pieces = |position: &Position| (position.own | position.enemy).count_ones();
        let men = |position: &Position| (position.own | position.enemy) & !position.kings;
        if pieces(later) != pieces(&self.position) || men(later) != men(&self.position) {
            return Some(tabled);
        }
        let (halves, _) = self.cell.get_or_init(|| self.solve(reader, budget)).as_ref()?;
        let (index, half) = (&reader.tablebase.index, later.white_to_move != self.position.white_to_move);
        Some(halves[usize::from(half)][entry(index, index.places(later))])
    }

    fn solve(&self, reader: &mut Reader, budget: Budget) -> Option<([Vec<Value>; 2], Lease)> {
        let tablebase = reader.tablebase.clone();
        let (rules, index, Position { own, enemy, kings, white_to_move }) =
            (tablebase.game.rules(), &tablebase.index, self.position);
        let places = index.places(&self.position);
        let forces = places.map(|place| place.force);
        let mut lease = Lease::new(budget.memory(), Cell::bytes(rules, index, forces)).ok()?;
        let men = [(own, white_to_move), (enemy, !white_to_move)].map(|(pieces, is_white)| {
            if is_white { pieces & !kings } else { rules.geometry.turned(pieces & !kings) }
        });
        let (mut cell, solved) = (Cell::new(rules, index, forces), &mut Solved { reader, unfinished: None });
        cell.solve(men, Some(entry(index, places)), solved, &mut Meter::new(budget)).ok()?;
        let halves = cell.into_values();
        lease.resize(budget.memory(), 2 * halves[0].len()).ok()?;
        Some((halves, lease))
    }
}

/// Within a half.
fn entry(index: &Index, [moving, waiting]: [Place; 2]) -> usize {
    moving.kings as usize * index.king_sets(waiting.force) + waiting.kings as usize
}
