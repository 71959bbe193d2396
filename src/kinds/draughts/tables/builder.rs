//! Builds tables on several threads. A table is started only when all the tables that its positions can lead to
//! exist.

use parking_lot::Mutex;
use std::io;
use std::sync::Arc;

use super::cell::{Cell, CellError, SolvedCells};
use super::file;
use super::reader::{Miss, Reader};
use super::slice::Slice;
use super::tablebase::{BLOCK_CACHE_DIVISOR, Reservation, Tablebase};
use super::value::{NO_POSITION, TOO_LONG, Value};
use crate::runtime::{Budget, Lease, Meter, Stop};

/// How many of the first missing tables a thread examines when it looks for one that is ready to be built.
const LOOKAHEAD: usize = 48;

#[derive(Debug)]
pub enum BuildError {
    Stop(Stop),
    /// A table that the build depends on has disappeared or is damaged.
    Lost(Slice),
    /// The table was built, but the store could not save it.
    Unsaved(Slice, io::Error),
}

pub struct Build<'a> {
    pub tablebase: &'a Arc<Tablebase>,
    pub budget: Budget<'a>,
    /// If the store cannot save a table, the build fails when this is set, and otherwise keeps the table in memory.
    pub must_save: bool,
    /// Called after each table is built.
    pub built: &'a (dyn Fn(Slice) + Sync),
}

/// The work queue that the threads share, and the first error that any of them has met.
struct WorkQueue {
    missing: Vec<Slice>,
    error: Option<BuildError>,
}

impl From<Stop> for BuildError {
    fn from(stop: Stop) -> Self {
        BuildError::Stop(stop)
    }
}

impl From<CellError> for BuildError {
    fn from(error: CellError) -> Self {
        match error {
            CellError::Stop(stop) => BuildError::Stop(stop),
            CellError::Miss(Miss::Memory) => BuildError::Stop(Stop::Memory),
            CellError::Miss(Miss::Table(slice)) => BuildError::Lost(slice),
        }
    }
}

/// The smallest memory limit under which `slices` can be built one at a time, allowing for the cache of decoded
/// blocks.
pub fn least_memory(tablebase: &Tablebase, slices: &[Slice]) -> usize {
    let largest = slices.iter().map(|&slice| working_bytes(tablebase, slice)).max();
    largest.map_or(0, |bytes| bytes * BLOCK_CACHE_DIVISOR / (BLOCK_CACHE_DIVISOR - 1))
}

/// The peak memory of building one table: its values, plus the larger of the cell being solved and the encoded file.
fn working_bytes(tablebase: &Tablebase, slice: Slice) -> usize {
    let entries = tablebase.index.entries(slice);
    entries + entries.max(Cell::bytes(tablebase.game.rules(), &tablebase.index, slice.forces()))
}

impl Build<'_> {
    /// Builds those of `slices` that are missing. `slices` must include every slice that they lead to, in the order
    /// of [`Slice::all`]. A table that turns out to be damaged is rebuilt, but only once.
    pub fn run(&self, slices: &[Slice]) -> Result<(), BuildError> {
        let mut lost = Vec::new();
        loop {
            let missing: Vec<Slice> =
                slices.iter().copied().filter(|&slice| !self.tablebase.has(slice)).collect();
            let helpers = self.budget.runtime.workers.recruit(missing.len().saturating_sub(1));
            let work = Mutex::new(WorkQueue { missing, error: None });
            let build = || self.work(&work);
            helpers.run(std::iter::repeat_n(build, helpers.count()), build);
            match work.into_inner().error {
                Some(BuildError::Lost(slice)) if !lost.contains(&slice) => lost.push(slice),
                error => return error.map_or(Ok(()), Err),
            }
        }
    }

    /// One thread's loop: reserves and builds tables that are ready, until none is missing or some thread has failed.
    fn work(&self, shared: &Mutex<WorkQueue>) {
        let (tablebase, rules) = (self.tablebase, self.tablebase.game.rules());
        let mut has_flushed = false;
        loop {
            let mut work = shared.lock();
            let WorkQueue { missing, error } = &mut *work;
            let mut index = 0;
            missing.retain(|&slice| {
                index += 1;
                index > LOOKAHEAD || !tablebase.has(slice)
            });
            if missing.is_empty() || error.is_some() {
                return;
            }
            let first = &missing[..missing.len().min(LOOKAHEAD)];
            let is_ready = |&(index, slice): &(usize, &Slice)| {
                !first[..index].iter().any(|&earlier| slice.leads_to(earlier, rules))
            };
            let reservation =
                first.iter().enumerate().filter(is_ready).find_map(|(_, &slice)| tablebase.reserve(slice));
            drop(work);
            let result = match reservation {
                Some(reservation) => self.build(reservation).map(|()| true),
                None => Ok(false),
            };
            let result = match result {
                Ok(true) => {
                    has_flushed = false;
                    continue;
                }
                // Memory may yet become free: by dropping the decoded blocks, or when another thread finishes its
                // table. So wait, and try again.
                Err(BuildError::Stop(Stop::Memory)) if !has_flushed || tablebase.is_building() => {
                    if !has_flushed || !tablebase.is_building() {
                        tablebase.flush();
                    }
                    has_flushed = true;
                    Ok(())
                }
                result => result.map(drop),
            };
            match result.and_then(|()| Ok(self.budget.check()?)) {
                Ok(()) => tablebase.wait(),
                Err(error) => drop(shared.lock().error.get_or_insert(error)),
            }
        }
    }

    /// Solves, encodes and stores the reserved table.
    fn build(&self, mut reservation: Reservation) -> Result<(), BuildError> {
        let (slice, memory) = (reservation.slice, self.budget.memory());
        let mut lease = Lease::new(memory, working_bytes(self.tablebase, slice))?;
        let values = self.solve(slice)?;
        if memchr::memchr(TOO_LONG, &values).is_some() {
            return Err(Stop::Depth.into());
        }
        let mut file = file::encode(&self.tablebase.name(slice), &values, self.budget)?;
        match reservation.save(&file) {
            Ok(()) => drop(file),
            Err(error) if self.must_save => return Err(BuildError::Unsaved(slice, error)),
            Err(_) => {
                file.shrink_to_fit();
                lease.resize(memory, values.len())?;
                let held = Lease::new(memory, file.len())?;
                reservation.hold(file, held);
            }
        }
        lease.resize(memory, values.len())?;
        reservation.finish(&values, memory);
        (self.built)(slice);
        Ok(())
    }

    /// Computes all the values of a slice. The cells are solved in order of their men's ranks. A man's move lowers a
    /// rank, so it always leads to a cell that is already solved.
    fn solve(&self, slice: Slice) -> Result<Vec<Value>, CellError> {
        let (rules, index) = (self.tablebase.game.rules(), &self.tablebase.index);
        let forces @ [one, other] = slice.forces();
        let half_indices = [index.half_index([one, other]), index.half_index([other, one])];
        let (mut cell, mut values) =
            (Cell::new(rules, index, forces), vec![NO_POSITION; index.entries(slice)]);
        let mut reader = Reader::new(self.tablebase.clone(), self.budget.memory());
        let (mut meter, others) = (Meter::new(self.budget), index.sets_of_men(other));
        for (rank, men) in index.sets_of_men(one).into_iter().enumerate() {
            // Between equal forces, the cell with the two sets of men swapped is the same cell with its halves
            // swapped, so only one of the two is solved.
            let others = if one == other { &others[..=rank] } else { &others };
            for &other_men in others.iter().filter(|&&other_men| men & rules.geometry.turned(other_men) == 0)
            {
                let solved =
                    &mut SolvedCells { reader: &mut reader, unfinished: Some((&values, half_indices)) };
                cell.solve([men, other_men], None, solved, &mut meter)?;
                for (mover, half_index) in half_indices.iter().enumerate() {
                    values[half_index.cell(cell.ranks(mover))].copy_from_slice(cell.values(mover));
                }
            }
        }
        Ok(values)
    }
}
