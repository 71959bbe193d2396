//! Builds tables on several threads. A table is started only when all the tables that its positions can lead to
//! exist.

use parking_lot::Mutex;
use std::sync::Arc;

use super::failure::BuildError;
use super::table::{Kind, Table};
use super::tablebase::{BLOCK_CACHE_DIVISOR, Reservation, Tablebase};
use super::{distances, outcomes};
use crate::runtime::{Budget, Lease, Stop};

/// How many of the first missing tables a thread examines when it looks for one that is ready to be built.
const LOOKAHEAD: usize = 48;

pub struct Build<'a> {
    pub tablebase: &'a Arc<Tablebase>,
    pub budget: Budget<'a>,
    /// If the store cannot save a table, the build fails when this is set, and otherwise keeps the table in memory.
    pub must_save: bool,
    /// Called after each table is built.
    pub built: &'a (dyn Fn(Table) + Sync),
}

/// The work queue that the threads share, and the first error that any of them has met.
struct WorkQueue {
    missing: Vec<Table>,
    error: Option<BuildError>,
}

/// The most memory that building any one of `tables` takes, besides the cache of blocks.
fn working_bytes(tablebase: &Tablebase, tables: &[Table]) -> usize {
    let bytes = |&table: &Table| match table {
        Table::Distances(slice) => distances::working_bytes(tablebase, slice),
        Table::Outcomes(pairing) => outcomes::working_bytes(tablebase, pairing),
    };
    tables.iter().map(bytes).max().unwrap_or(0)
}

/// The smallest memory limit under which `tables` can be built one at a time, allowing for the cache of blocks.
pub fn least_memory(tablebase: &Tablebase, tables: &[Table]) -> usize {
    working_bytes(tablebase, tables) / (BLOCK_CACHE_DIVISOR - 1) * BLOCK_CACHE_DIVISOR
}

impl Build<'_> {
    /// Builds those of `tables` that are missing. `tables` must include every table that they lead to, in the order
    /// of [`Table::all`]. A table that turns out to be damaged is rebuilt, but only once.
    pub fn run(&self, tables: &[Table]) -> Result<(), BuildError> {
        let mut lost = Vec::new();
        loop {
            let missing: Vec<Table> =
                tables.iter().copied().filter(|&table| !self.tablebase.has(table)).collect();
            // Distance tables are built side by side, while each outcome table recruits its own helpers.
            let side_by_side = missing.iter().filter(|table| table.kind() == Kind::Distances).count();
            let helpers = self.budget.runtime.workers.recruit(side_by_side.saturating_sub(1));
            let capacity = self.cache_capacity(&missing);
            let work = Mutex::new(WorkQueue { missing, error: None });
            let build = || self.work(&work, capacity);
            helpers.run(std::iter::repeat_n(build, helpers.count()), build);
            match work.into_inner().error {
                Some(BuildError::Lost(table)) if !lost.contains(&table) => lost.push(table),
                error => return error.map_or(Ok(()), Err),
            }
        }
    }

    /// The most bytes that the blocks of outcomes may take while the `missing` tables are built.
    fn cache_capacity(&self, missing: &[Table]) -> usize {
        let memory = self.budget.memory();
        if self.must_save {
            // The allocator keeps the memory of evicted blocks, where no large tile can use it, and wastes some more.
            memory.limit().saturating_sub(working_bytes(self.tablebase, missing)) / 5 * 4
        } else {
            // A search that builds tables on demand needs memory of its own, and so may the searches beside it.
            self.tablebase.capacity(memory)
        }
    }

    /// One thread's loop: reserves and builds tables that are ready, until none is missing or some thread has failed.
    fn work(&self, shared: &Mutex<WorkQueue>, capacity: usize) {
        let (tablebase, rules) = (self.tablebase, self.tablebase.game.rules());
        let mut has_flushed = false;
        loop {
            let mut work = shared.lock();
            let WorkQueue { missing, error } = &mut *work;
            let mut index = 0;
            missing.retain(|&table| {
                index += 1;
                index > LOOKAHEAD || !tablebase.has(table)
            });
            if missing.is_empty() || error.is_some() {
                return;
            }
            let first = &missing[..missing.len().min(LOOKAHEAD)];
            let is_ready = |&(index, table): &(usize, &Table)| {
                !first[..index].iter().any(|&earlier| table.leads_to(earlier, rules))
            };
            let reservation =
                first.iter().enumerate().filter(is_ready).find_map(|(_, &table)| tablebase.reserve(table));
            drop(work);
            let result = match reservation {
                Some(reservation) => self.build(reservation, capacity).map(|()| true),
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
                        tablebase.cache.shrink(usize::MAX);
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
    fn build(&self, mut reservation: Reservation, capacity: usize) -> Result<(), BuildError> {
        let (tablebase, table, memory) = (self.tablebase, reservation.table, self.budget.memory());
        match table {
            Table::Distances(slice) => {
                let mut lease = Lease::new(memory, distances::working_bytes(tablebase, slice))?;
                let (file, values) = distances::solve(tablebase, slice, self.budget)?;
                lease.resize(memory, values.len())?;
                self.store(&mut reservation, file)?;
                reservation.finish(&values, memory);
            }
            Table::Outcomes(pairing) => {
                self.store(&mut reservation, outcomes::solve(tablebase, pairing, capacity, self.budget)?)?;
            }
        }
        (self.built)(table);
        Ok(())
    }

    fn store(&self, reservation: &mut Reservation, file: Vec<u8>) -> Result<(), BuildError> {
        match reservation.save(&file) {
            Ok(()) => {}
            Err(error) if self.must_save => return Err(BuildError::Unsaved(reservation.table, error)),
            Err(_) => {
                let lease = Lease::new(self.budget.memory(), file.len())?;
                reservation.hold(file, lease);
            }
        }
        Ok(())
    }
}
