//! One thread's way into a [`Tablebase`], which takes no lock for a block that is decoded.

use std::sync::Arc;

use foldhash::HashMap;

use super::file::BLOCK;
use super::index::{Layout, Place};
use super::slice::{Force, Slice};
use super::tablebase::{Table, Tablebase};
use super::value::{Value, loss};
use crate::kinds::draughts::rules::Position;
use crate::runtime::Memory;

pub struct Reader<'a> {
    pub tablebase: Arc<Tablebase>,
    memory: &'a Memory,
    generation: usize,
    /// By the force to move and the other.
    tables: HashMap<u64, Option<(Arc<Table>, Layout)>>,
}

/// Why a look-up has no answer.
#[derive(Clone, Copy)]
pub enum Miss {
    /// The table is not there, or is damaged.
    Table(Slice),
    Memory,
}

#[inline(always)]
fn key([a, b]: [Force; 2]) -> u64 {
    u64::from_le_bytes([a.men, a.kings, a.rear, b.men, b.kings, b.rear, 0, 0])
}

impl<'a> Reader<'a> {
    pub fn new(tablebase: Arc<Tablebase>, memory: &'a Memory) -> Self {
        Self { generation: tablebase.generation(), tablebase, memory, tables: HashMap::default() }
    }

    /// So that their memory can be freed.
    pub fn release_tables(&mut self) {
        self.generation = self.tablebase.generation();
        self.tables.clear();
    }

    /// The position must have few enough pieces for a table.
    #[inline(always)]
    pub fn value(&mut self, position: &Position) -> Result<Value, Miss> {
        if position.own == 0 {
            return Ok(loss(0));
        }
        let places = self.tablebase.index.places(position);
        self.with_table(places, |tablebase, table, layout, memory| {
            tablebase.read(table, layout.entry(places), memory)
        })
    }

    /// Whether a block would have to be decoded for its value.
    #[inline(always)]
    pub fn is_encoded(&mut self, position: &Position) -> bool {
        let places = self.tablebase.index.places(position);
        self.with_table(places, |_, table, layout, _| {
            Some(table.decoded(layout.entry(places) / BLOCK).is_none())
        })
        .unwrap_or(false)
    }

    /// Shows `read` each of `targets` with the value for one set of the mover's kings, from that of `places` on.
    #[inline(always)]
    pub fn column<T>(
        &mut self,
        places: [Place; 2],
        targets: &mut [T],
        read: impl Fn(&mut T, Value),
    ) -> Result<(), Miss> {
        self.with_table(places, |tablebase, table, layout, memory| {
            for (target, entry) in targets.iter_mut().zip((layout.entry(places)..).step_by(layout.columns)) {
                read(target, tablebase.read(table, entry, memory)?);
            }
            Some(())
        })
    }

    /// Shows `read` the cell with the men of these places, in pieces, each with its offset.
    pub fn cell(&mut self, places: [Place; 2], mut read: impl FnMut(usize, &[Value])) -> Result<(), Miss> {
        self.with_table(places, |tablebase, table, layout, memory| {
            let cell = layout.cell(places);
            (cell.start / BLOCK..cell.end.div_ceil(BLOCK)).try_for_each(|block| {
                let (start, end) = (cell.start.max(block * BLOCK), cell.end.min((block + 1) * BLOCK));
                let mut read = |values: &[Value; BLOCK]| {
                    read(start - cell.start, &values[start % BLOCK..][..end - start])
                };
                table.decoded(block).map(&mut read).or_else(|| tablebase.decode(table, block, memory, read))
            })
        })
    }

    #[inline(always)]
    fn with_table<T>(
        &mut self,
        [moving, waiting]: [Place; 2],
        read: impl FnOnce(&Tablebase, &Table, &Layout, &Memory) -> Option<T>,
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
        let result =
            found.as_ref().and_then(|(table, layout)| read(&self.tablebase, table, layout, self.memory));
        result.ok_or_else(|| Miss::Table(Slice::new(moving.force, waiting.force)))
    }

    #[cold]
    fn open(&mut self, forces @ [moving, waiting]: [Force; 2]) -> Result<(), Miss> {
        let slice = Slice::new(moving, waiting);
        let table = self.tablebase.open(slice, self.memory).or_else(|_| {
            self.release_tables();
            self.tablebase.open(slice, self.memory).map_err(|_| Miss::Memory)
        })?;
        self.tables.insert(key(forces), table.map(|table| (table, self.tablebase.index.layout(forces))));
        Ok(())
    }
}
