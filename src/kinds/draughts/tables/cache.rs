//! A cache that threads share. It is bounded in bytes, and evicts what has gone unused for longest.

use std::any::Any;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use crate::runtime::{Lease, Memory};

/// The keys are spread over this many separate caches, so that threads seldom wait for each other.
const SHARDS: usize = 16;
/// The memory that an entry takes besides its value.
const ENTRY_BYTES: usize = 128;

type Value = Arc<dyn Any + Send + Sync>;

pub(super) struct Cache {
    shards: [Mutex<Shard>; SHARDS],
}

struct Shard {
    entries: LruCache<u64, (Value, Lease)>,
    bytes: usize,
}

impl Shard {
    fn evict(&mut self) -> bool {
        self.entries.pop_lru().map(|(_, (_, lease))| self.bytes -= lease.bytes()).is_some()
    }
}

impl Cache {
    pub(super) fn new() -> Self {
        Self {
            shards: std::array::from_fn(|_| Mutex::new(Shard { entries: LruCache::unbounded(), bytes: 0 })),
        }
    }

    fn shard(&self, key: u64) -> &Mutex<Shard> {
        &self.shards[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SHARDS.ilog2())) as usize]
    }

    pub(super) fn get<T: Any + Send + Sync>(&self, key: u64) -> Option<Arc<T>> {
        self.shard(key).lock().entries.get(&key)?.0.clone().downcast().ok()
    }

    /// Adds a value of `bytes` bytes, and evicts others so that the cache stays within `capacity` and within `memory`.
    /// A value that does not fit even then is left out.
    pub(super) fn put(&self, key: u64, value: Value, bytes: usize, capacity: usize, memory: &Memory) {
        let (mut shard, bytes) = (self.shard(key).lock(), bytes + ENTRY_BYTES);
        loop {
            if shard.bytes + bytes <= capacity / SHARDS
                && let Ok(lease) = Lease::new(memory, bytes)
            {
                let replaced = shard.entries.put(key, (value, lease));
                shard.bytes = shard.bytes + bytes - replaced.map_or(0, |(_, lease)| lease.bytes());
                return;
            } else if !shard.evict() {
                return;
            }
        }
    }

    pub(super) fn remove(&self, key: u64) {
        let mut shard = self.shard(key).lock();
        shard.bytes -= shard.entries.pop(&key).map_or(0, |(_, lease)| lease.bytes());
    }

    /// Evicts about `bytes` bytes, and returns whether there was anything to evict.
    pub(super) fn shrink(&self, bytes: usize) -> bool {
        let before = self.bytes();
        for shard in &self.shards {
            let mut shard = shard.lock();
            let target = shard.bytes.saturating_sub(bytes.div_ceil(SHARDS));
            while shard.bytes > target && shard.evict() {}
        }
        before > 0
    }

    pub(super) fn bytes(&self) -> usize {
        self.shards.iter().map(|shard| shard.lock().bytes).sum()
    }
}
