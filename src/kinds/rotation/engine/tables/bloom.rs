//! A set of boards as a blocked Bloom filter. A board takes two bytes and one probe, however many cells it
//! has.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use branches::{prefetch_read_data, prefetch_write_data};

use crate::kinds::rotation::engine::tree::BoardBatch;
use crate::runtime::{Memory, Pages, Stop};
use crate::search::hashing::index_below;

/// The size of a filter for each board in it, which gives about one false positive in two hundred.
pub(crate) const BYTES_PER_STATE: f64 = 2.0;

/// How many boards ahead a word is prefetched before an atomic write.
const WRITES_AHEAD: usize = 16;

pub(crate) struct BloomFilter(Pages);

/// How many low bits of a key select the board's mask. The high bits are the index of its word.
const MASK_BITS: u32 = 14;

/// Random words with four bits set, which are rotated to make masks. That is quicker than setting the bits
/// one by one.
const PATTERNS: [u64; 256] = {
    let (mut patterns, mut done, mut random) = ([0u64; 256], 0, 1u64);
    while done < patterns.len() {
        random = random.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        patterns[done] |= 1 << (random >> 58);
        done += (patterns[done].count_ones() == 4) as usize;
    }
    patterns
};

#[inline(always)]
fn word(key: u64) -> usize {
    (key >> MASK_BITS) as usize
}

#[inline(always)]
fn mask(key: u64) -> u64 {
    PATTERNS[usize::from((key >> 6) as u8)].rotate_left(key as u32)
}

/// Computes each board's key, and prefetches its word. The prefetch is to the L2 cache, which can have over
/// twice as many misses outstanding as L1.
#[inline(always)]
fn keys<'a, T>(batch: &'a mut BoardBatch, words: &[T]) -> &'a [u64] {
    batch.key_each(|hash| {
        let word = index_below(words.len(), hash);
        prefetch_read_data::<T, 1>(words.as_ptr().wrapping_add(word));
        (word as u64) << MASK_BITS | hash & ((1 << MASK_BITS) - 1)
    })
}

impl BloomFilter {
    pub(crate) fn new(bytes: usize, memory: &Memory) -> Result<Self, Stop> {
        Pages::new(bytes, memory).map(Self)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub(crate) fn add(&mut self, batch: &mut BoardBatch) {
        let words = self.0.view_mut::<u64>();
        for &key in keys(batch, words) {
            words[word(key)] |= mask(key);
        }
    }

    /// Returns a function like [`Self::add`] that several threads may call at once.
    pub(crate) fn shared_adder(&mut self) -> impl Fn(&mut BoardBatch) + Sync {
        let words = &*self.0.view_mut::<AtomicU64>();
        move |batch| {
            let keys = keys(batch, words);
            for (done, &key) in keys.iter().enumerate() {
                // An atomic write waits until its word is in the L1 cache, and stalls everything after it.
                let later = keys.get(done + WRITES_AHEAD).unwrap_or(&key);
                prefetch_write_data::<_, 0>(words.as_ptr().wrapping_add(word(*later)));
                words[word(key)].fetch_or(mask(key), Relaxed);
            }
        }
    }

    /// Drops nearly every board that was not added, and none that was.
    pub(crate) fn retain_hits(&self, batch: &mut BoardBatch) {
        let words = self.0.view::<u64>();
        keys(batch, words);
        batch.retain_by_key(|key| mask(key) & !words[word(key)] == 0);
    }
}
