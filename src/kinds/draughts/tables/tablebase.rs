//! The tables of one game, shared by all threads: which tables exist, and caches of their decoded blocks.

use parking_lot::{Condvar, Mutex};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use foldhash::HashMap;

use super::cache::Cache;
use super::file::{DIRECTORY_ENTRY, Directory, Source};
use super::index::Index;
use super::layout::Layout;
use super::table::{Kind, Table};
use super::value::{BLOCK, Block, NO_POSITION, Value};
use crate::kinds::draughts::rules::{Game, Position};
use crate::runtime::{Lease, Memory, Stop, TableStore};

/// Each kind of table's cache of decoded blocks may take the memory limit divided by this number.
pub(crate) const BLOCK_CACHE_DIVISOR: usize = 3;

pub struct Tablebase {
    pub game: Game,
    pub(super) layout: Layout,
    store: Option<Arc<dyn TableStore>>,
    /// The state of each table that has been looked for.
    known: Mutex<HashMap<Table, TableState>>,
    /// The tables that have been found to be damaged since [`Self::take_damaged`] was last called.
    damaged: Mutex<Vec<Table>>,
    /// Signalled whenever a reservation ends.
    changed: Condvar,
    open: Mutex<HashMap<Table, Arc<OpenTable>>>,
    /// The memory of the open tables, with the decoded blocks of the distance tables among them.
    decoded_bytes: AtomicUsize,
    /// The blocks of outcome tables that probes have read, and what their analysis has worked out.
    pub(super) cache: Cache,
    /// Incremented when tables appear, disappear or are flushed, which tells each reader to drop the tables that it
    /// has cached.
    generation: AtomicUsize,
}

#[derive(Clone)]
enum TableState {
    Absent,
    Building,
    Stored,
    /// The store could not save the table's file, so the file is kept in memory.
    Held(Arc<(Vec<u8>, Lease)>),
}

/// An open table, whose directory is in memory.
pub struct OpenTable {
    table: Table,
    name: String,
    /// The table's file, if it is in memory and not in the store.
    held: Option<Arc<(Vec<u8>, Lease)>>,
    directory: Directory,
    /// How many values a distance table has.
    entries: usize,
    /// The blocks of a distance table, each decoded when it is first needed.
    blocks: Box<[OnceLock<Box<Block>>]>,
    lease: Mutex<Lease>,
}

/// One thread's exclusive right to build a table. If it is dropped before the table is saved or held, another thread
/// may reserve the table.
pub struct Reservation<'a> {
    tablebase: &'a Tablebase,
    pub table: Table,
    /// The state that the table gets when the reservation is dropped.
    result: TableState,
}

impl OpenTable {
    #[inline(always)]
    pub fn decoded(&self, block: usize) -> Option<&Block> {
        self.blocks[block].get().map(|block| &**block)
    }
}

impl Tablebase {
    pub fn new(game: Game, store: Option<Arc<dyn TableStore>>) -> Self {
        Self {
            game,
            layout: Layout::new(game.geometry()),
            store,
            known: Mutex::default(),
            damaged: Mutex::default(),
            changed: Condvar::new(),
            open: Mutex::default(),
            decoded_bytes: AtomicUsize::new(0),
            cache: Cache::new(),
            generation: AtomicUsize::new(0),
        }
    }

    #[inline(always)]
    pub(super) fn index(&self) -> &Index {
        &self.layout.index
    }

    /// The most bytes that each cache may hold while a search runs.
    pub(super) fn capacity(&self, memory: &Memory) -> usize {
        memory.limit() / BLOCK_CACHE_DIVISOR
    }

    /// How many blocks a table has.
    pub(crate) fn blocks(&self, table: Table) -> usize {
        match table {
            Table::Distances(slice) => self.index().entries(slice).div_ceil(BLOCK),
            Table::Outcomes(pairing) => self.layout.blocks(pairing),
        }
    }

    /// The table of this `kind` that has `position`.
    pub(crate) fn table(&self, kind: Kind, position: &Position) -> Table {
        match kind {
            Kind::Outcomes => Table::Outcomes(self.layout.pairing(position)),
            Kind::Distances => Table::Distances(self.index().slice(position)),
        }
    }

    /// The name of a table in the store, such as `english/1k-1k`.
    pub fn name(&self, table: Table) -> String {
        format!("{}/{table}", self.game.rules().name)
    }

    #[inline(always)]
    pub fn generation(&self) -> usize {
        self.generation.load(Relaxed)
    }

    /// The memory taken by decoded blocks and by the files that are held in memory.
    pub fn bytes(&self) -> usize {
        let held = |state: &TableState| if let TableState::Held(file) = state { file.0.len() } else { 0 };
        self.decoded_bytes.load(Relaxed)
            + self.cache.bytes()
            + self.known.lock().values().map(held).sum::<usize>()
    }

    /// Forgets which tables were found to be absent, since another process may have built them.
    pub(crate) fn forget_absent(&self) {
        self.known.lock().retain(|_, state| !matches!(state, TableState::Absent));
    }

    fn source<'a>(&'a self, name: &'a str, held: Option<&'a (Vec<u8>, Lease)>) -> impl Source + Copy {
        move |offset: usize, buffer: &mut [u8]| match held {
            Some((file, _)) => {
                file.get(offset..offset + buffer.len()).map(|bytes| buffer.copy_from_slice(bytes))
            }
            None => self.store.as_ref()?.read(name, offset as u64, buffer).ok(),
        }
    }

    /// Reads the directory of a table from the store. Returns `None` if the file is missing, outdated or damaged.
    pub fn directory(&self, table: Table) -> Option<Directory> {
        let name = self.name(table);
        Directory::read(&name, || self.blocks(table), self.source(&name, None))
    }

    /// Whether a table is in the store, and all its checksums are right.
    pub(super) fn has_right_checksums(&self, table: Table) -> bool {
        let name = self.name(table);
        self.directory(table).is_some_and(|directory| directory.is_sound(self.source(&name, None)))
    }

    fn state(&self, table: Table) -> TableState {
        if let Some(state) = self.known.lock().get(&table) {
            return state.clone();
        }
        let found = if self.directory(table).is_some() { TableState::Stored } else { TableState::Absent };
        self.known.lock().entry(table).or_insert(found).clone()
    }

    pub fn has(&self, table: Table) -> bool {
        matches!(self.state(table), TableState::Stored | TableState::Held(_))
    }

    /// Opens a table, or returns `None` if it is unavailable. Fails if there is no memory for its directory.
    pub fn open(&self, table: Table, memory: &Memory) -> Result<Option<Arc<OpenTable>>, Stop> {
        if let Some(open) = self.open.lock().get(&table) {
            return Ok(Some(open.clone()));
        }
        let held = match self.state(table) {
            TableState::Absent | TableState::Building => return Ok(None),
            TableState::Stored => None,
            TableState::Held(file) => Some(file),
        };
        let name = self.name(table);
        let Some(directory) =
            Directory::read(&name, || self.blocks(table), self.source(&name, held.as_deref()))
        else {
            self.mark_lost(table);
            return Ok(None);
        };
        let entries = if let Table::Distances(slice) = table { self.index().entries(slice) } else { 0 };
        let slots = entries.div_ceil(BLOCK);
        let bytes = directory.blocks() * DIRECTORY_ENTRY + slots * size_of::<OnceLock<Box<Block>>>();
        let lease = Mutex::new(Lease::new(memory, bytes).inspect_err(|_| self.flush())?);
        self.decoded_bytes.fetch_add(bytes, Relaxed);
        let blocks = (0..slots).map(|_| OnceLock::new()).collect();
        let open = Arc::new(OpenTable { table, name, held, directory, entries, blocks, lease });
        Ok(Some(self.open.lock().entry(table).or_insert(open).clone()))
    }

    /// Reads a block and decompresses it into `buffer`, and returns its length. If the block is damaged, marks the
    /// table as lost and returns `None`.
    pub(super) fn unpack(&self, open: &OpenTable, block: usize, buffer: &mut [u8]) -> Option<usize> {
        let length = open.directory.unpack(block, self.source(&open.name, open.held.as_deref()), buffer);
        if length.is_none() {
            self.mark_lost(open.table);
        }
        length
    }

    /// Returns one value of a distance table, and decodes its block if necessary. Returns `None` if that block is
    /// damaged.
    #[inline(always)]
    pub fn read(&self, open: &OpenTable, entry: usize, memory: &Memory) -> Option<Value> {
        match open.decoded(entry / BLOCK) {
            Some(values) => Some(values[entry % BLOCK]),
            None => self.decode(open, entry / BLOCK, memory, |values| values[entry % BLOCK]),
        }
    }

    /// Decodes a block of a distance table, passes it to `read` and caches it. Returns `None` if it is damaged.
    #[cold]
    pub fn decode<T>(
        &self,
        open: &OpenTable,
        block: usize,
        memory: &Memory,
        read: impl FnOnce(&Block) -> T,
    ) -> Option<T> {
        let mut values = Box::new([NO_POSITION; BLOCK]);
        let length = self.unpack(open, block, &mut values[..])?;
        if length != BLOCK.min(open.entries - block * BLOCK) {
            self.mark_lost(open.table);
            return None;
        }
        let result = read(&values);
        self.cache_block(open, block, values, memory);
        Some(result)
    }

    /// Caches a decoded block, and returns whether there was room. If not, the whole cache is flushed: the blocks
    /// that are still in use will soon be decoded again.
    fn cache_block(&self, open: &OpenTable, block: usize, values: Box<Block>, memory: &Memory) -> bool {
        let capacity = self.capacity(memory);
        let has_room = self.decoded_bytes.fetch_add(BLOCK, Relaxed) < capacity && {
            let mut lease = open.lease.lock();
            let bytes = lease.bytes() + BLOCK;
            lease.resize(memory, bytes).is_ok()
        };
        if has_room {
            open.blocks[block].get_or_init(|| values);
        } else {
            self.flush();
        }
        has_room
    }

    /// Closes all tables, which drops the decoded blocks of distances. Their memory is freed once every reader has
    /// noticed the new generation.
    pub fn flush(&self) {
        self.open.lock().clear();
        self.decoded_bytes.store(0, Relaxed);
        self.generation.fetch_add(1, Relaxed);
    }

    /// Closes a table that could not be read. If it was in the store, it now counts as absent and can be rebuilt.
    pub(super) fn mark_lost(&self, table: Table) {
        if let Some(state @ TableState::Stored) = self.known.lock().get_mut(&table) {
            *state = TableState::Absent;
            self.damaged.lock().push(table);
        }
        self.open.lock().remove(&table);
        self.generation.fetch_add(1, Relaxed);
    }

    pub(crate) fn take_damaged(&self) -> Vec<Table> {
        std::mem::take(&mut self.damaged.lock())
    }

    /// Reserves a table for the calling thread to build. Returns `None` unless the table is known to be absent and no
    /// other thread is building it.
    pub fn reserve(&self, table: Table) -> Option<Reservation<'_>> {
        let mut known = self.known.lock();
        let state = known.get_mut(&table).filter(|state| matches!(state, TableState::Absent))?;
        *state = TableState::Building;
        Some(Reservation { tablebase: self, table, result: TableState::Absent })
    }

    pub(crate) fn is_building(&self) -> bool {
        self.known.lock().values().any(|state| matches!(state, TableState::Building))
    }

    /// Blocks until a reservation ends, but for at most 10 ms, so that the caller can check its budget.
    pub fn wait(&self) {
        self.changed.wait_for(&mut self.known.lock(), Duration::from_millis(10));
    }
}

impl Reservation<'_> {
    /// Writes the table's file to the store.
    pub fn save(&mut self, file: &[u8]) -> std::io::Result<()> {
        let store = self.tablebase.store.as_ref().ok_or(std::io::ErrorKind::Unsupported)?;
        store.write(&self.tablebase.name(self.table), file)?;
        self.result = TableState::Stored;
        Ok(())
    }

    /// Keeps the table's file in memory, for use when the store cannot save it.
    pub fn hold(&mut self, file: Vec<u8>, lease: Lease) {
        self.result = TableState::Held(Arc::new((file, lease)));
    }

    /// Makes a distance table available, and puts its `values` in the block cache, since the next tables to be built
    /// will read them.
    pub fn finish(self, values: &[Value], memory: &Memory) {
        let Reservation { tablebase, table, .. } = self;
        drop(self);
        let Ok(Some(open)) = tablebase.open(table, memory) else { return };
        for (block, chunk) in values.chunks(BLOCK).enumerate() {
            let mut values = Box::new([NO_POSITION; BLOCK]);
            values[..chunk.len()].copy_from_slice(chunk);
            if !tablebase.cache_block(&open, block, values, memory) {
                break;
            }
        }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.tablebase.known.lock().insert(self.table, self.result.clone());
        self.tablebase.generation.fetch_add(1, Relaxed);
        self.tablebase.changed.notify_all();
    }
}
