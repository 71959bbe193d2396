//! The tables of one game, shared by all threads: which tables exist, and a cache of their decoded blocks.

use parking_lot::{Condvar, Mutex};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use foldhash::HashMap;

use super::file::{BLOCK, Block, Directory, Source};
use super::index::Index;
use super::slice::Slice;
use super::value::{NO_POSITION, Value};
use crate::kinds::draughts::rules::Game;
use crate::runtime::{Lease, Memory, Stop, TableStore};

/// The cache of decoded blocks may take the memory limit divided by this number.
pub(crate) const BLOCK_CACHE_DIVISOR: usize = 3;

pub struct Tablebase {
    pub game: Game,
    pub index: Index,
    store: Option<Arc<dyn TableStore>>,
    /// The state of each table that has been looked for.
    known: Mutex<HashMap<Slice, TableState>>,
    /// Signalled whenever a reservation ends.
    changed: Condvar,
    open: Mutex<HashMap<Slice, Arc<OpenTable>>>,
    decoded_bytes: AtomicUsize,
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

/// An open table. Its blocks are decoded as they are needed.
pub struct OpenTable {
    slice: Slice,
    name: String,
    /// The table's file, if it is in memory and not in the store.
    held: Option<Arc<(Vec<u8>, Lease)>>,
    directory: Directory,
    blocks: Box<[OnceLock<Box<Block>>]>,
    lease: Mutex<Lease>,
}

/// One thread's exclusive right to build a table. If it is dropped before the table is saved or held, another thread
/// may reserve the table.
pub struct Reservation<'a> {
    tablebase: &'a Tablebase,
    pub slice: Slice,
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
            index: Index::new(game.geometry()),
            store,
            known: Mutex::default(),
            changed: Condvar::new(),
            open: Mutex::default(),
            decoded_bytes: AtomicUsize::new(0),
            generation: AtomicUsize::new(0),
        }
    }

    /// The name of a slice's table in the store, such as `english/1k-1k`.
    pub fn name(&self, slice: Slice) -> String {
        format!("{}/{slice}", self.game.rules().name)
    }

    #[inline(always)]
    pub fn generation(&self) -> usize {
        self.generation.load(Relaxed)
    }

    /// The memory taken by decoded blocks and by the files that are held in memory.
    pub fn bytes(&self) -> usize {
        let held = |state: &TableState| if let TableState::Held(file) = state { file.0.len() } else { 0 };
        self.decoded_bytes.load(Relaxed) + self.known.lock().values().map(held).sum::<usize>()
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
    pub fn directory(&self, slice: Slice) -> Option<Directory> {
        let name = self.name(slice);
        Directory::read(&name, self.index.entries(slice), self.source(&name, None))
    }

    /// Checks every checksum of a stored table, and returns whether all are right. A table that fails counts as
    /// absent from now on.
    pub fn verify(&self, slice: Slice) -> bool {
        let name = self.name(slice);
        let is_sound = self.directory(slice).is_some_and(|directory| {
            (0..directory.blocks()).all(|block| directory.is_sound(block, self.source(&name, None)))
        });
        self.known.lock().insert(slice, if is_sound { TableState::Stored } else { TableState::Absent });
        is_sound
    }

    fn state(&self, slice: Slice) -> TableState {
        if let Some(state) = self.known.lock().get(&slice) {
            return state.clone();
        }
        let found = if self.directory(slice).is_some() { TableState::Stored } else { TableState::Absent };
        self.known.lock().entry(slice).or_insert(found).clone()
    }

    pub fn has(&self, slice: Slice) -> bool {
        matches!(self.state(slice), TableState::Stored | TableState::Held(_))
    }

    /// Opens a table, or returns `None` if it is unavailable. Fails if there is no memory for its directory.
    pub fn open(&self, slice: Slice, memory: &Memory) -> Result<Option<Arc<OpenTable>>, Stop> {
        if let Some(table) = self.open.lock().get(&slice) {
            return Ok(Some(table.clone()));
        }
        let held = match self.state(slice) {
            TableState::Absent | TableState::Building => return Ok(None),
            TableState::Stored => None,
            TableState::Held(file) => Some(file),
        };
        let name = self.name(slice);
        let Some(directory) =
            Directory::read(&name, self.index.entries(slice), self.source(&name, held.as_deref()))
        else {
            self.mark_lost(slice);
            return Ok(None);
        };
        // For each block, the directory takes half as many bytes as the slot that will point to its decoded values.
        let bytes = directory.blocks() * size_of::<OnceLock<Box<Block>>>() * 3 / 2;
        let lease = Mutex::new(Lease::new(memory, bytes).inspect_err(|_| self.flush())?);
        self.decoded_bytes.fetch_add(bytes, Relaxed);
        let blocks = (0..directory.blocks()).map(|_| OnceLock::new()).collect();
        let table = Arc::new(OpenTable { slice, name, held, directory, blocks, lease });
        Ok(Some(self.open.lock().entry(slice).or_insert(table).clone()))
    }

    /// Returns the value of one entry, and decodes its block if necessary. Returns `None` if that block is damaged.
    #[inline(always)]
    pub fn read(&self, table: &OpenTable, entry: usize, memory: &Memory) -> Option<Value> {
        match table.decoded(entry / BLOCK) {
            Some(values) => Some(values[entry % BLOCK]),
            None => self.decode(table, entry / BLOCK, memory, |values| values[entry % BLOCK]),
        }
    }

    /// Decodes a block, passes it to `read` and caches it. If the block is damaged, marks the table as lost and
    /// returns `None`.
    #[cold]
    pub fn decode<T>(
        &self,
        table: &OpenTable,
        block: usize,
        memory: &Memory,
        read: impl FnOnce(&Block) -> T,
    ) -> Option<T> {
        let Some(values) = table.directory.decode(block, self.source(&table.name, table.held.as_deref()))
        else {
            self.mark_lost(table.slice);
            return None;
        };
        let result = read(&values);
        self.cache_block(table, block, values, memory);
        Some(result)
    }

    /// Caches a decoded block, and returns whether there was room. If not, the whole cache is flushed: the blocks
    /// that are still in use will soon be decoded again.
    fn cache_block(&self, table: &OpenTable, block: usize, values: Box<Block>, memory: &Memory) -> bool {
        let capacity = memory.limit() / BLOCK_CACHE_DIVISOR;
        let has_room = self.decoded_bytes.fetch_add(BLOCK, Relaxed) < capacity && {
            let mut lease = table.lease.lock();
            let bytes = lease.bytes() + BLOCK;
            lease.resize(memory, bytes).is_ok()
        };
        if has_room {
            table.blocks[block].get_or_init(|| values);
        } else {
            self.flush();
        }
        has_room
    }

    /// Empties the cache of decoded blocks. Their memory is freed once every reader has noticed the new generation.
    pub fn flush(&self) {
        self.open.lock().clear();
        self.decoded_bytes.store(0, Relaxed);
        self.generation.fetch_add(1, Relaxed);
    }

    /// Closes a table that could not be read. If it was in the store, it now counts as absent and can be rebuilt.
    fn mark_lost(&self, slice: Slice) {
        if let Some(state @ TableState::Stored) = self.known.lock().get_mut(&slice) {
            *state = TableState::Absent;
        }
        self.open.lock().remove(&slice);
        self.generation.fetch_add(1, Relaxed);
    }

    /// Reserves a table for the calling thread to build. Returns `None` unless the table is known to be absent and no
    /// other thread is building it.
    pub fn reserve(&self, slice: Slice) -> Option<Reservation<'_>> {
        let mut known = self.known.lock();
        let state = known.get_mut(&slice).filter(|state| matches!(state, TableState::Absent))?;
        *state = TableState::Building;
        Some(Reservation { tablebase: self, slice, result: TableState::Absent })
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
        store.write(&self.tablebase.name(self.slice), file)?;
        self.result = TableState::Stored;
        Ok(())
    }

    /// Keeps the table's file in memory, for use when the store cannot save it.
    pub fn hold(&mut self, file: Vec<u8>, lease: Lease) {
        self.result = TableState::Held(Arc::new((file, lease)));
    }

    /// Makes the table available, and puts its `values` in the block cache, since the next tables to be built will
    /// read them.
    pub fn finish(self, values: &[Value], memory: &Memory) {
        let Reservation { tablebase, slice, .. } = self;
        drop(self);
        let Ok(Some(table)) = tablebase.open(slice, memory) else { return };
        for (block, chunk) in values.chunks(BLOCK).enumerate() {
            let mut values = Box::new([NO_POSITION; BLOCK]);
            values[..chunk.len()].copy_from_slice(chunk);
            if !tablebase.cache_block(&table, block, values, memory) {
                break;
            }
        }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.tablebase.known.lock().insert(self.slice, self.result.clone());
        self.tablebase.generation.fetch_add(1, Relaxed);
        self.tablebase.changed.notify_all();
    }
}
