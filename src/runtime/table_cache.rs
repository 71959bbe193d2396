//! The table cache, where tables that no search is using wait for the next puzzle that needs them.

use std::any::Any;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

/// How many idle tables are kept. The limit keeps memory use flat while an author tries one layout after another.
const MAX_IDLE_TABLES: usize = 24;

type SharedTable = dyn Any + Send + Sync;

struct IdleTable {
    key: Vec<u8>,
    bytes: usize,
    table: Box<dyn Any + Send>,
}

#[derive(Default)]
pub struct TableCache {
    /// The idle tables, oldest first. Each keeps its lease, so it stays charged to the memory budget until it is
    /// evicted.
    idle: Mutex<Vec<IdleTable>>,
    /// The tables that several searches can use at once, by their keys.
    shared: Mutex<Vec<(Vec<u8>, Weak<SharedTable>)>>,
}

impl TableCache {
    /// Takes a table out of the cache, so that its user can grow it without holding a lock.
    pub fn take<T: Any>(&self, key: &[u8]) -> Option<T> {
        let mut idle = self.idle.lock();
        let index = idle.iter().position(|cached| cached.key == key)?;
        idle.remove(index).table.downcast().ok().map(|table| *table)
    }

    /// Keeps a table until its memory is needed. Of two tables for the same key, the larger stays.
    pub fn put(&self, key: Vec<u8>, bytes: usize, table: impl Any + Send) {
        let mut idle = self.idle.lock();
        idle.retain(|other| other.key != key || other.bytes > bytes);
        if idle.iter().all(|other| other.key != key) {
            idle.push(IdleTable { key, bytes, table: Box::new(table) });
        }
        if idle.len() > MAX_IDLE_TABLES {
            idle.remove(0);
        }
    }

    /// The table for `key` that another search is using or has left in the cache, or else the one that `new` makes.
    pub fn share<T: Any + Send + Sync>(&self, key: &[u8], new: impl FnOnce() -> T) -> Arc<T> {
        let mut shared = self.shared.lock();
        let mut others = shared.iter().filter(|(other, _)| other == key);
        let table = others.find_map(|(_, table)| table.upgrade()?.downcast().ok()).unwrap_or_else(|| {
            let table = Arc::new(new());
            shared.retain(|(other, table)| other != key && table.strong_count() > 0);
            shared.push((key.into(), Arc::downgrade(&table) as Weak<SharedTable>));
            table
        });
        // The table is in use again, so evicting it would free nothing.
        self.take::<Arc<T>>(key);
        table
    }

    pub fn is_empty(&self) -> bool {
        self.idle.lock().is_empty()
    }

    pub fn clear(&self) {
        self.idle.lock().clear();
    }

    pub(super) fn idle_bytes(&self) -> usize {
        self.idle.lock().iter().map(|cached| cached.bytes).sum()
    }

    /// Drops idle tables, oldest first, until `try_reserve` succeeds. Returns whether it did.
    pub(super) fn evict_until(&self, try_reserve: impl Fn() -> bool) -> bool {
        // Tables are dropped under this lock, so an attempt that holds it sees the room that other threads have made.
        let mut idle = self.idle.lock();
        while !try_reserve() {
            if idle.is_empty() {
                return false;
            }
            idle.remove(0);
        }
        true
    }
}
