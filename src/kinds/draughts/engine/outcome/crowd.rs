//! Which positions other threads are searching, so that each takes another move first, as in ABDADA.
//! A wrong answer costs only time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::table::Key;

const SLOTS: usize = 1024;

pub struct Crowd([AtomicU64; SLOTS]);

impl Crowd {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[(key.hash() >> (64 - SLOTS.ilog2())) as usize]
    }

    #[inline(always)]
    pub fn is_at(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.hash()
    }

    #[inline(always)]
    pub fn enter(&self, key: Key) {
        self.slot(key).store(key.hash(), Relaxed);
    }

    #[inline(always)]
    pub fn leave(&self, key: Key) {
        self.slot(key).store(0, Relaxed);
    }
}
