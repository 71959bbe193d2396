//! The positions that some thread is searching at the moment. As in the ABDADA parallel search, a thread defers a
//! move that leads to such a position, and searches its other moves first.
//!
//! The set is a small table of hashes, with no locks and no handling of collisions. A wrong answer changes only the
//! order of moves, so it costs only time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::kinds::draughts::engine::shared_table::Key;

const SLOTS: usize = 1024;

pub(super) struct BusyPositions([AtomicU64; SLOTS]);

impl BusyPositions {
    pub(super) fn new() -> Self {
        Self([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[(key.hash() >> (64 - SLOTS.ilog2())) as usize]
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.hash()
    }

    #[inline(always)]
    pub(super) fn enter(&self, key: Key) {
        self.slot(key).store(key.hash(), Relaxed);
    }

    #[inline(always)]
    pub(super) fn leave(&self, key: Key) {
        self.slot(key).store(0, Relaxed);
    }
}
