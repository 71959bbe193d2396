//! Builds tables on several threads, each after those that it leads to.

use parking_lot::Mutex;
use std::io;
use std::sync::Arc;

use super::cell::{Cell, Setback, Solved};
use super::file;
use super::reader::{Miss, Reader};
use super::slice::Slice;
use super::tablebase::{Claim, MEMORY_PARTS, Tablebase};
use super::value::{NO_POSITION, TOO_LONG, Value};
use crate::runtime::{Budget, Lease, Meter, Stop};

/// A thread looks for work among so many of the first missing tables.
const LOOKAHEAD: usize = 48;

#[derive(Debug)]
pub enum BuildError {
    Stop(Stop),
    /// A table that is needed has gone, or is damaged.
    Lost(Slice),
    Unsaved(Slice, io::Error),
}

pub struct Build<'a> {
    pub tablebase: &'a Arc<Tablebase>,
    pub budget: Budget<'a>,
    /// Whether to fail if the store does not take a table, rather than keep it in memory.
    pub must_save: bool,
    /// Is told of each table that has been built.
    pub built: &'a (dyn Fn(Slice) + Sync),
}

/// What the threads share.
struct Work {
    missing: Vec<Slice>,
    error: Option<BuildError>,
}

impl From<Stop> for BuildError {
    fn from(stop: Stop) -> Self {
        BuildError::Stop(stop)
    }
}

impl From<Setback> for BuildError {
    fn from(setback: Setback) -> Self {
        match setback {
            Setback::Stop(stop) => BuildError::Stop(stop),
            Setback::Miss(Miss::Memory) => BuildError::Stop(Stop::Memory),
            Setback::Miss(Miss::Table(slice)) => BuildError::Lost(slice),
        }
    }
}

/// The memory in which these tables can be built one by one, beside the blocks that they read.
pub fn least_memory(tablebase: &Tablebase, slices: &[Slice]) -> usize {
    let largest = slices.iter().map(|&slice| working_bytes(tablebase, slice)).max();
    largest.map_or(0, |bytes| bytes * MEMORY_PARTS / (MEMORY_PARTS - 1))
}

/// What building a table takes: its values, and a cell or its file, whichever is larger.
fn working_bytes(tablebase: &Tablebase, slice: Slice) -> usize {
    let entries = tablebase.index.entries(slice);
    entries + entries.max(Cell::bytes(tablebase.game.rules(), &tablebase.index, slice.forces()))
}

impl Build<'_> {
    /// `slices` must hold all that they lead to, in the order of [`Slice::all`]. One that turns out to be damaged is
    /// built again, once.
    pub fn run(&self, slices: &[Slice]) -> Result<(), BuildError> {
        let mut lost = Vec::new();
        loop {
            let missing: Vec<Slice> =
                slices.iter().copied().filter(|&slice| !self.tablebase.has(slice)).collect();
            let helpers = self.budget.runtime.workers.recruit(missing.len().saturating_sub(1));
            let work = Mutex::new(Work { missing, error: None });
            let build = || self.work(&work);
            helpers.run(std::iter::repeat_n(build, helpers.count()), build);
            match work.into_inner().error {
                Some(BuildError::Lost(slice)) if !lost.contains(&slice) => lost.push(slice),
                error => return error.map_or(Ok(()), Err),
            }
        }
    }

    fn work(&self, shared: &Mutex<Work>) {
        let (tablebase, rules) = (self.tablebase, self.tablebase.game.rules());
        let mut has_flushed = false;
        loop {
            let mut work = shared.lock();
            let Work { missing, error } = &mut *work;
            let mut place = 0;
            missing.retain(|&slice| {
                place += 1;
                place > LOOKAHEAD || !tablebase.has(slice)
            });
            if missing.is_empty() || error.is_some() {
                return;
            }
            let first = &missing[..missing.len().min(LOOKAHEAD)];
            let is_ready = |&(place, slice): &(usize, &Slice)| {
                !first[..place].iter().any(|&earlier| slice.leads_to(earlier, rules))
            };
            let claim =
                first.iter().enumerate().filter(is_ready).find_map(|(_, &slice)| tablebase.claim(slice));
            drop(work);
            let result = match claim {
                Some(claim) => self.build(claim).map(|()| true),
                None => Ok(false),
            };
            let result = match result {
                Ok(true) => {
                    has_flushed = false;
                    continue;
                }
                // Decoded blocks make way, and so does another table once it is built.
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

    fn build(&self, mut claim: Claim) -> Result<(), BuildError> {
        let (slice, memory) = (claim.slice, self.budget.memory());
        let mut lease = Lease::new(memory, working_bytes(self.tablebase, slice))?;
        let values = self.solve(slice)?;
        if memchr::memchr(TOO_LONG, &values).is_some() {
            return Err(Stop::Depth.into());
        }
        let mut file = file::encode(&self.tablebase.name(slice), &values, self.budget)?;
        match claim.save(&file) {
            Ok(()) => drop(file),
            Err(error) if self.must_save => return Err(BuildError::Unsaved(slice, error)),
            Err(_) => {
                file.shrink_to_fit();
                lease.resize(memory, values.len())?;
                let held = Lease::new(memory, file.len())?;
                claim.hold(file, held);
            }
        }
        lease.resize(memory, values.len())?;
        claim.finish(&values, memory);
        (self.built)(slice);
        Ok(())
    }

    /// Solves the cells in the order of their men's ranks, so that each comes after those that a step leads to.
    fn solve(&self, slice: Slice) -> Result<Vec<Value>, Setback> {
        let (rules, index) = (self.tablebase.game.rules(), &self.tablebase.index);
        let forces @ [one, other] = slice.forces();
        let layouts = [index.layout([one, other]), index.layout([other, one])];
        let (mut cell, mut values) =
            (Cell::new(rules, index, forces), vec![NO_POSITION; index.entries(slice)]);
        let mut reader = Reader::new(self.tablebase.clone(), self.budget.memory());
        let (mut meter, others) = (Meter::new(self.budget), index.sets_of_men(other));
        for (rank, men) in index.sets_of_men(one).into_iter().enumerate() {
            // Between equal forces, a cell's second half is the first of its mirror image.
            let others = if one == other { &others[..=rank] } else { &others };
            for &other_men in others.iter().filter(|&&other_men| men & rules.geometry.turned(other_men) == 0)
            {
                let solved = &mut Solved { reader: &mut reader, unfinished: Some((&values, layouts)) };
                cell.solve([men, other_men], None, solved, &mut meter)?;
                for (mover, layout) in layouts.iter().enumerate() {
                    values[layout.cell(cell.places(mover))].copy_from_slice(cell.values(mover));
                }
            }
        }
        Ok(values)
    }
}
