//! Computes one distance table, on one thread.

use std::sync::Arc;

use super::cell::{Cell, SolvedCells};
use super::reader::Reader;
use crate::kinds::draughts::tables::failure::BuildError;
use crate::kinds::draughts::tables::file::{self, Packer};
use crate::kinds::draughts::tables::slice::Slice;
use crate::kinds::draughts::tables::table::Table;
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::kinds::draughts::tables::value::{BLOCK, NO_POSITION, TOO_LONG, Value};
use crate::runtime::{Budget, Meter, Stop};

/// The peak memory of building one table: its values, plus the larger of the cell being solved and the file. A file
/// has at most about five eighths of a byte for each value, and is held twice while it is assembled.
pub(crate) fn working_bytes(tablebase: &Tablebase, slice: Slice) -> usize {
    let entries = tablebase.index().entries(slice);
    entries + (entries / 4 * 5).max(Cell::bytes(tablebase.game.rules(), tablebase.index(), slice.forces()))
}

/// Returns the file of the table of `slice`, and its values.
pub(crate) fn solve(
    tablebase: &Arc<Tablebase>,
    slice: Slice,
    budget: Budget,
) -> Result<(Vec<u8>, Vec<Value>), BuildError> {
    let values = values(tablebase, slice, budget)?;
    if memchr::memchr(TOO_LONG, &values).is_some() {
        return Err(Stop::Depth.into());
    }
    let mut packer = Packer::new();
    let blocks = values.chunks(BLOCK).map(|block| budget.check().map(|()| packer.pack(block)));
    Ok((file::assemble(&tablebase.name(Table::Distances(slice)), blocks.collect::<Result<_, _>>()?), values))
}

/// Computes all the values of a slice. The cells are solved in order of their men's ranks. A man's move lowers a
/// rank, so it always leads to a cell that is already solved.
fn values(tablebase: &Arc<Tablebase>, slice: Slice, budget: Budget) -> Result<Vec<Value>, BuildError> {
    let (rules, index) = (tablebase.game.rules(), tablebase.index());
    let forces @ [one, other] = slice.forces();
    let half_indices = [index.half_index([one, other]), index.half_index([other, one])];
    let (mut cell, mut values) = (Cell::new(rules, index, forces), vec![NO_POSITION; index.entries(slice)]);
    let mut reader = Reader::new(tablebase.clone(), budget.memory());
    let (mut meter, others) = (Meter::new(budget), index.sets_of_men(other));
    for (rank, men) in index.sets_of_men(one).into_iter().enumerate() {
        // Between equal forces, the cell with the two sets of men swapped is the same cell with its halves swapped,
        // so only one of the two is solved.
        let others = if one == other { &others[..=rank] } else { &others };
        for &other_men in others.iter().filter(|&&other_men| men & rules.geometry.turned(other_men) == 0) {
            let solved = &mut SolvedCells { reader: &mut reader, unfinished: Some((&values, half_indices)) };
            cell.solve([men, other_men], None, solved, &mut meter)?;
            for (mover, half_index) in half_indices.iter().enumerate() {
                values[half_index.cell(cell.ranks(mover))].copy_from_slice(cell.values(mover));
            }
        }
    }
    Ok(values)
}
