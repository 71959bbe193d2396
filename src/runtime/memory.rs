//! The memory budget. Whatever can grow large reserves its bytes here before it allocates them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::stop::Stop;
use super::table_cache::TableCache;

pub struct Memory {
    limit: usize,
    used: Arc<AtomicUsize>,
    /// The cache whose idle tables are evicted when a reservation would not fit otherwise.
    evictable: Arc<TableCache>,
}

impl Memory {
    /// A budget of `limit` bytes, with no table cache to evict from.
    pub fn new(limit: usize) -> Self {
        Self::evicting(limit, Arc::default())
    }

    pub(super) fn evicting(limit: usize, evictable: Arc<TableCache>) -> Self {
        Self { limit, used: Arc::default(), evictable }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// How many bytes could be reserved now, if every idle table were evicted.
    pub fn available(&self) -> usize {
        let in_use = self.used.load(Ordering::Relaxed).saturating_sub(self.evictable.idle_bytes());
        self.limit.saturating_sub(in_use)
    }

    fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit);
        let try_reserve = || self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok();
        let is_reserved = try_reserve() || bytes <= self.limit && self.evictable.evict_until(try_reserve);
        if is_reserved { Ok(()) } else { Err(Stop::Memory) }
    }
}

/// Bytes that are reserved from a [`Memory`]. They are given back when the lease is dropped.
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
        memory.evictable.put(vec![1], 80, Lease::new(&memory, 80).unwrap());
        let held = Lease::new(&memory, 60).unwrap();
        assert!(memory.evictable.take::<Lease>(&[1]).is_none());
        assert_eq!(Lease::new(&memory, 60).err(), Some(Stop::Memory));
        drop(held);
        assert_eq!(memory.available(), 100);
    }

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it tests a race between threads")]
    fn room_that_another_thread_makes_is_seen() {
        /// A table that is slow to drop, so that the other thread finds the memory full and then the cache empty.
        struct Table(#[expect(dead_code)] Lease);
        impl Drop for Table {
            fn drop(&mut self) {
                std::thread::sleep(std::time::Duration::from_millis(50));
            }
        }
        let memory = Memory::new(100);
        memory.evictable.put(vec![1], 100, Table(Lease::new(&memory, 100).unwrap()));
        std::thread::scope(|scope| {
            let searches = [(); 2].map(|()| scope.spawn(|| Lease::new(&memory, 50)));
            assert!(searches.map(|search| search.join().unwrap()).iter().all(Result::is_ok));
        });
    }
}
