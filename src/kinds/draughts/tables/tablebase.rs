//! The tables of one game, as all threads share them: which exist, and the blocks that have been decoded.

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

/// Decoded blocks take at most one part in so many of the memory.
pub const MEMORY_PARTS: usize = 3;

pub struct Tablebase {
    pub game: Game,
    pub index: Index,
    store: Option<Arc<dyn TableStore>>,
    /// A slice that is not here has not been looked for.
    known: Mutex<HashMap<Slice, State>>,
    changed: Condvar,
    open: Mutex<HashMap<Slice, Arc<Table>>>,
    decoded_bytes: AtomicUsize,
    /// Rises when readers are to let go of their tables, and look for them again.
    generation: AtomicUsize,
}

#[derive(Clone)]
enum State {
    Absent,
    Building,
    Stored,
    /// The store would not take its file.
    Held(Arc<(Vec<u8>, Lease)>),
}

/// An open table. Its blocks are decoded as they are needed.
pub struct Table {
    slice: Slice,
    name: String,
    held: Option<Arc<(Vec<u8>, Lease)>>,
    directory: Directory,
    blocks: Box<[OnceLock<Box<Block>>]>,
    lease: Mutex<Lease>,
}

/// The right to build a table. If it is dropped unused, another thread may.
pub struct Claim<'a> {
    tablebase: &'a Tablebase,
    pub slice: Slice,
    result: State,
}

impl Table {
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

    /// What the store calls a slice's table.
    pub fn name(&self, slice: Slice) -> String {
        format!("{}/{slice}", self.game.rules().name)
    }

    #[inline(always)]
    pub fn generation(&self) -> usize {
        self.generation.load(Relaxed)
    }

    pub fn bytes(&self) -> usize {
        let held = |state: &State| if let State::Held(file) = state { file.0.len() } else { 0 };
        self.decoded_bytes.load(Relaxed) + self.known.lock().values().map(held).sum::<usize>()
    }

    /// Another process may have built what was missing.
    pub fn look_again(&self) {
        self.known.lock().retain(|_, state| !matches!(state, State::Absent));
    }

    fn source<'a>(&'a self, name: &'a str, held: Option<&'a (Vec<u8>, Lease)>) -> impl Source + Copy {
        move |offset: usize, buffer: &mut [u8]| match held {
            Some((file, _)) => {
                file.get(offset..offset + buffer.len()).map(|bytes| buffer.copy_from_slice(bytes))
            }
            None => self.store.as_ref()?.read(name, offset as u64, buffer).ok(),
        }
    }

    /// The directory of a table in the store.
    pub fn directory(&self, slice: Slice) -> Option<Directory> {
        let name = self.name(slice);
        Directory::read(&name, self.index.entries(slice), self.source(&name, None))
    }

    /// Reads the whole of a stored table. One that is not sound counts as absent from now on.
    pub fn verify(&self, slice: Slice) -> bool {
        let name = self.name(slice);
        let is_sound = self.directory(slice).is_some_and(|directory| {
            (0..directory.blocks()).all(|block| directory.is_sound(block, self.source(&name, None)))
        });
        self.known.lock().insert(slice, if is_sound { State::Stored } else { State::Absent });
        is_sound
    }

    fn state(&self, slice: Slice) -> State {
        if let Some(state) = self.known.lock().get(&slice) {
            return state.clone();
        }
        let found = if self.directory(slice).is_some() { State::Stored } else { State::Absent };
        self.known.lock().entry(slice).or_insert(found).clone()
    }

    pub fn has(&self, slice: Slice) -> bool {
        matches!(self.state(slice), State::Stored | State::Held(_))
    }

    pub fn open(&self, slice: Slice, memory: &Memory) -> Result<Option<Arc<Table>>, Stop> {
        if let Some(table) = self.open.lock().get(&slice) {
            return Ok(Some(table.clone()));
        }
        let held = match self.state(slice) {
            State::Absent | State::Building => return Ok(None),
            State::Stored => None,
            State::Held(file) => Some(file),
        };
        let name = self.name(slice);
        let Some(directory) =
            Directory::read(&name, self.index.entries(slice), self.source(&name, held.as_deref()))
        else {
            self.lose(slice);
            return Ok(None);
        };
        // Its directory takes half as much as its empty blocks.
        let bytes = directory.blocks() * size_of::<OnceLock<Box<Block>>>() * 3 / 2;
        let lease = Mutex::new(Lease::new(memory, bytes).inspect_err(|_| self.flush())?);
        self.decoded_bytes.fetch_add(bytes, Relaxed);
        let blocks = (0..directory.blocks()).map(|_| OnceLock::new()).collect();
        let table = Arc::new(Table { slice, name, held, directory, blocks, lease });
        Ok(Some(self.open.lock().entry(slice).or_insert(table).clone()))
    }

    /// Fails if the entry's block is damaged.
    #[inline(always)]
    pub fn read(&self, table: &Table, entry: usize, memory: &Memory) -> Option<Value> {
        match table.decoded(entry / BLOCK) {
            Some(values) => Some(values[entry % BLOCK]),
            None => self.decode(table, entry / BLOCK, memory, |values| values[entry % BLOCK]),
        }
    }

    /// Shows `read` a block that is not yet decoded. Fails if it is damaged.
    #[cold]
    pub fn decode<T>(
        &self,
        table: &Table,
        block: usize,
        memory: &Memory,
        read: impl FnOnce(&Block) -> T,
    ) -> Option<T> {
        let Some(values) = table.directory.decode(block, self.source(&table.name, table.held.as_deref()))
        else {
            self.lose(table.slice);
            return None;
        };
        let result = read(&values);
        self.keep(table, block, values, memory);
        Some(result)
    }

    /// When there is no room for one more block, all make way: those still in use soon come back.
    fn keep(&self, table: &Table, block: usize, values: Box<Block>, memory: &Memory) -> bool {
        let has_room = self.decoded_bytes.fetch_add(BLOCK, Relaxed) < memory.limit() / MEMORY_PARTS && {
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

    /// Frees the decoded blocks, as soon as every reader has noticed.
    pub fn flush(&self) {
        self.open.lock().clear();
        self.decoded_bytes.store(0, Relaxed);
        self.generation.fetch_add(1, Relaxed);
    }

    fn lose(&self, slice: Slice) {
        if let Some(state @ State::Stored) = self.known.lock().get_mut(&slice) {
            *state = State::Absent;
        }
        self.open.lock().remove(&slice);
        self.generation.fetch_add(1, Relaxed);
    }

    /// Fails if the table exists, or another thread is building it.
    pub fn claim(&self, slice: Slice) -> Option<Claim<'_>> {
        let mut known = self.known.lock();
        let state = known.get_mut(&slice).filter(|state| matches!(state, State::Absent))?;
        *state = State::Building;
        Some(Claim { tablebase: self, slice, result: State::Absent })
    }

    pub fn is_building(&self) -> bool {
        self.known.lock().values().any(|state| matches!(state, State::Building))
    }

    /// Until a claim ends, or it is time to look at the clock.
    pub fn wait(&self) {
        self.changed.wait_for(&mut self.known.lock(), Duration::from_millis(10));
    }
}

impl Claim<'_> {
    /// Writes the table's file to the store.
    pub fn save(&mut self, file: &[u8]) -> std::io::Result<()> {
        let store = self.tablebase.store.as_ref().ok_or(std::io::ErrorKind::Unsupported)?;
        store.write(&self.tablebase.name(self.slice), file)?;
        self.result = State::Stored;
        Ok(())
    }

    /// Keeps it in memory instead.
    pub fn hold(&mut self, file: Vec<u8>, lease: Lease) {
        self.result = State::Held(Arc::new((file, lease)));
    }

    /// Hands over the values too, since the next tables will need them.
    pub fn finish(self, values: &[Value], memory: &Memory) {
        let Claim { tablebase, slice, .. } = self;
        drop(self);
        let Ok(Some(table)) = tablebase.open(slice, memory) else { return };
        for (block, chunk) in values.chunks(BLOCK).enumerate() {
            let mut values = Box::new([NO_POSITION; BLOCK]);
            values[..chunk.len()].copy_from_slice(chunk);
            if !tablebase.keep(&table, block, values, memory) {
                break;
            }
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.tablebase.known.lock().insert(self.slice, self.result.clone());
        self.tablebase.generation.fetch_add(1, Relaxed);
        self.tablebase.changed.notify_all();
    }
}
