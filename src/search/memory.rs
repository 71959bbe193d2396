//! The one memory budget that all searches share, and the table cache, where idle tables wait for reuse.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Stop, Store};

/// Keeps memory flat while an author tries one layout after another.
const MAX_CACHED_TABLES: usize = 24;

struct CachedTable {
    key: Vec<u8>,
    bytes: usize,
    table: Box<dyn Any + Send>,
}

pub struct Memory {
    limit: usize,
    used: Arc<AtomicUsize>,
    /// The table cache, oldest first. Its tables keep their leases.
    tables: Mutex<Vec<CachedTable>>,
    /// The tables that several searches use at once, by their keys.
    shared: Mutex<Vec<(Vec<u8>, Weak<SharedTable>)>>,
    /// Where tables outlast the process.
    pub store: Option<Arc<dyn Store>>,
}

type SharedTable = dyn Any + Send + Sync;

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: Arc::default(), tables: Mutex::default(), shared: Mutex::default(), store: None }
    }

    pub fn with_store(self, store: Option<Arc<dyn Store>>) -> Self {
        Self { store, ..self }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// What could be reserved now, if every idle table were dropped.
    pub fn available(&self) -> usize {
        let idle: usize = self.tables().iter().map(|cached| cached.bytes).sum();
        self.limit.saturating_sub(self.used.load(Ordering::Relaxed).saturating_sub(idle))
    }

    /// Takes a table out of the cache, so that its user can grow it without holding a lock.
    pub fn take_cached<T: Any>(&self, key: &[u8]) -> Option<T> {
        let mut tables = self.tables();
        let place = tables.iter().position(|cached| cached.key == key)?;
        tables.remove(place).table.downcast().ok().map(|table| *table)
    }

    /// Keeps a table until its memory is needed. Of two for the same key, the larger stays.
    pub fn cache(&self, key: Vec<u8>, bytes: usize, table: impl Any + Send) {
        let mut tables = self.tables();
        tables.retain(|other| other.key != key || other.bytes > bytes);
        if tables.iter().all(|other| other.key != key) {
            tables.push(CachedTable { key, bytes, table: Box::new(table) });
        }
        if tables.len() > MAX_CACHED_TABLES {
            tables.remove(0);
        }
    }

    /// The table for `key` that another search is using or has left in the cache, or else a new one.
    pub fn share<T: Any + Send + Sync>(&self, key: &[u8], new: impl FnOnce() -> T) -> Arc<T> {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let mut others = shared.iter().filter(|(other, _)| other == key);
        let table = others.find_map(|(_, table)| table.upgrade()?.downcast().ok()).unwrap_or_else(|| {
            let table = Arc::new(new());
            shared.retain(|(other, _)| other != key);
            shared.push((key.into(), Arc::downgrade(&table) as Weak<SharedTable>));
            table
        });
        self.take_cached::<Arc<T>>(key);
        table
    }

    pub fn has_cached(&self) -> bool {
        !self.tables().is_empty()
    }

    pub fn clear_cache(&self) {
        self.tables().clear();
    }

    fn tables(&self) -> MutexGuard<'_, Vec<CachedTable>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit);
        let fits = || self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok();
        if fits() {
            return Ok(());
        }
        // Tables are dropped under this lock, so a try that holds it sees the room that other threads have made.
        let mut tables = self.tables();
        while !fits() {
            if tables.is_empty() || bytes > self.limit {
                return Err(Stop::Memory);
            }
            tables.remove(0);
        }
        Ok(())
    }
}

/// Bytes reserved from a [`Memory`], given back when dropped.
#[derive(Debug, Default)]
pub struct Lease {
    bytes: usize,
    used: Option<Arc<AtomicUsize>>,
}

impl Lease {
    pub fn new(memory: &Memory, bytes: usize) -> Result<Self, Stop> {
        let mut lease = Self::default();
        lease.resize(memory, bytes)?;
        Ok(lease)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn resize(&mut self, memory: &Memory, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes {
            memory.reserve(bytes - self.bytes)?;
        } else {
            memory.used.fetch_sub(self.bytes - bytes, Ordering::Relaxed);
        }
        self.used.get_or_insert_with(|| memory.used.clone());
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(used) = &self.used {
            used.fetch_sub(self.bytes, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_idle_table_makes_way_for_a_search() {
        let memory = Memory::new(100);
        memory.cache(vec![1], 80, Lease::new(&memory, 80).unwrap());
        let held = Lease::new(&memory, 60).unwrap();
        assert!(memory.take_cached::<Lease>(&[1]).is_none());
        assert_eq!(Lease::new(&memory, 60).err(), Some(Stop::Memory));
        drop(held);
        assert_eq!(memory.available(), 100);
    }

    #[test]
    fn room_that_another_thread_makes_is_seen() {
        /// Slow to go, so that the other thread finds the memory full and then the cache empty.
        struct Table(#[expect(dead_code)] Lease);
        impl Drop for Table {
            fn drop(&mut self) {
                std::thread::sleep(std::time::Duration::from_millis(50));
            }
        }
        let memory = Memory::new(100);
        memory.cache(vec![1], 100, Table(Lease::new(&memory, 100).unwrap()));
        std::thread::scope(|scope| {
            let searches = [(); 2].map(|()| scope.spawn(|| Lease::new(&memory, 50)));
            assert!(searches.map(|search| search.join().unwrap()).iter().all(Result::is_ok));
        });
    }
}
