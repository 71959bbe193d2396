//! One thread's access to the distance tables. A reader caches its open tables, so that probing a block that is already
//! decoded takes no lock.

use std::sync::Arc;

use foldhash::HashMap;

use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::failure::Miss;
use crate::kinds::draughts::tables::index::{HalfIndex, SideRanks};
use crate::kinds::draughts::tables::slice::{Force, Slice};
use crate::kinds::draughts::tables::table::Table;
use crate::kinds::draughts::tables::tablebase::{OpenTable, Tablebase};
use crate::kinds::draughts::tables::value::{BLOCK, Value, loss};
use crate::runtime::Memory;

pub(crate) struct Reader<'a> {
    pub tablebase: Arc<Tablebase>,
    memory: &'a Memory,
    /// The tablebase's generation when `tables` was last cleared. If the two differ, `tables` is out of date.
    generation: usize,
    /// The tables that have been asked for, keyed by the moving and the waiting force. `None` marks a missing table.
    tables: HashMap<u64, Option<(Arc<OpenTable>, HalfIndex)>>,
}

#[inline(always)]
fn key([a, b]: [Force; 2]) -> u64 {
    u64::from_le_bytes([a.men, a.kings, a.rear, b.men, b.kings, b.rear, 0, 0])
}

impl<'a> Reader<'a> {
    pub(crate) fn new(tablebase: Arc<Tablebase>, memory: &'a Memory) -> Self {
        Self { generation: tablebase.generation(), tablebase, memory, tables: HashMap::default() }
    }

    /// Drops this reader's references to open tables, so that their memory can be freed.
    pub(crate) fn release_tables(&mut self) {
        self.generation = self.tablebase.generation();
        self.tables.clear();
    }

    /// Probes the value of `position`, which must have no more pieces than the largest tables.
    #[inline(always)]
    pub(crate) fn value(&mut self, position: &Position) -> Result<Value, Miss> {
        if position.own == 0 {
            return Ok(loss(0));
        }
        let ranks = self.tablebase.index().ranks(position);
        self.with_table(ranks, |tablebase, table, half_index, memory| {
            tablebase.read(table, half_index.entry(ranks), memory)
        })
    }

    /// Reads down one column of a cell, starting at the entry for `ranks`, so that only the mover's kings vary. Calls
    /// `read` with each of `targets` and the next value.
    #[inline(always)]
    pub(crate) fn column<T>(
        &mut self,
        ranks: [SideRanks; 2],
        targets: &mut [T],
        read: impl Fn(&mut T, Value),
    ) -> Result<(), Miss> {
        self.with_table(ranks, |tablebase, table, half_index, memory| {
            for (target, entry) in
                targets.iter_mut().zip((half_index.entry(ranks)..).step_by(half_index.columns))
            {
                read(target, tablebase.read(table, entry, memory)?);
            }
            Some(())
        })
    }

    /// Reads the whole cell that has the men of `ranks`. Calls `read` once for each block that the cell overlaps,
    /// with an offset in the cell and the values from that offset on.
    pub(crate) fn cell(
        &mut self,
        ranks: [SideRanks; 2],
        mut read: impl FnMut(usize, &[Value]),
    ) -> Result<(), Miss> {
        self.with_table(ranks, |tablebase, table, half_index, memory| {
            let cell = half_index.cell(ranks);
            (cell.start / BLOCK..cell.end.div_ceil(BLOCK)).try_for_each(|block| {
                let (start, end) = (cell.start.max(block * BLOCK), cell.end.min((block + 1) * BLOCK));
                let mut read = |values: &[Value; BLOCK]| {
                    read(start - cell.start, &values[start % BLOCK..][..end - start])
                };
                table.decoded(block).map(&mut read).or_else(|| tablebase.decode(table, block, memory, read))
            })
        })
    }

    /// Calls `read` with the table for these two sides, which is opened if necessary.
    #[inline(always)]
    fn with_table<T>(
        &mut self,
        [moving, waiting]: [SideRanks; 2],
        read: impl FnOnce(&Tablebase, &OpenTable, &HalfIndex, &Memory) -> Option<T>,
    ) -> Result<T, Miss> {
        if self.generation != self.tablebase.generation() {
            self.release_tables();
        }
        let forces = [moving.force, waiting.force];
        let found = match self.tables.get(&key(forces)) {
            Some(found) => found,
            None => {
                self.open(forces)?;
                &self.tables[&key(forces)]
            }
        };
        let result = found
            .as_ref()
            .and_then(|(table, half_index)| read(&self.tablebase, table, half_index, self.memory));
        result.ok_or_else(|| Miss::Table(Table::Distances(Slice::new(moving.force, waiting.force))))
    }

    #[cold]
    fn open(&mut self, forces @ [moving, waiting]: [Force; 2]) -> Result<(), Miss> {
        let wanted = Table::Distances(Slice::new(moving, waiting));
        let table = self.tablebase.open(wanted, self.memory).or_else(|_| {
            self.release_tables();
            self.tablebase.open(wanted, self.memory).map_err(|_| Miss::Memory)
        })?;
        self.tables
            .insert(key(forces), table.map(|table| (table, self.tablebase.index().half_index(forces))));
        Ok(())
    }
}
