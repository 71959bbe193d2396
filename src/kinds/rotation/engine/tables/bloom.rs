//! The perimeter's outermost layer, as a blocked Bloom filter: a tenth of the memory, and one probe a state.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layers::{LayerState, Layers, Predecessors};
use super::packing::hash;
use crate::kinds::rotation::engine::parallel;
use crate::search::{Budget, Pages, Stop};

/// About one false hit in two hundred.
pub const BYTES_PER_STATE: f64 = 2.0;
/// Hashes are gathered in batches, so that their cache misses overlap.
const BATCH: usize = 256;

pub struct BloomFilter(Pages);

/// The word that a hash's high bits choose, and the four bits there that its lowest 24 choose, six for each.
#[inline(always)]
fn bits(hash: u64, words: usize) -> (usize, u64) {
    let bit = |shift: u32| 1u64.wrapping_shl((hash >> shift) as u32);
    (((u128::from(hash) * words as u128) >> 64) as usize, bit(0) | bit(6) | bit(12) | bit(18))
}

impl BloomFilter {
    pub fn new<const N: usize>(
        layers: &Layers<N>,
        predecessors: &Predecessors<N>,
        bytes: usize,
        budget: Budget,
    ) -> Result<Self, Stop> {
        let mut pages = Pages::new(bytes, budget.memory)?;
        let pieces: Vec<_> = layers.frontier((1 << 16) / predecessors.move_count()).collect();
        if rayon::current_num_threads() == 1 || layers.frontier_size * predecessors.move_count() < 100_000 {
            let words = pages.view_mut::<u64>();
            for piece in pieces {
                each_batch(piece, predecessors, budget, |hashes| {
                    prefetch(hashes, words.len(), |word| words[word]);
                    for &hash in hashes {
                        let (word, mask) = bits(hash, words.len());
                        words[word] |= mask;
                    }
                })?;
            }
        } else {
            let words = &*pages.view_mut::<AtomicU64>();
            parallel::try_for_each_index(pieces.len(), &|index| {
                each_batch(pieces[index], predecessors, budget, |hashes| add_shared(words, hashes))
            })?;
        }
        Ok(Self(pages))
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// Says whether a hash may be in the layer; it never misses one that is. Quickest for those `expected`.
    #[inline]
    pub fn probe(&self, expected: &[u64]) -> impl Fn(u64) -> bool + use<'_> {
        let words = self.0.view::<u64>();
        prefetch(expected, words.len(), |word| words[word]);
        move |hash| {
            let (word, mask) = bits(hash, words.len());
            words[word] & mask == mask
        }
    }
}

fn each_batch<const N: usize>(
    piece: &[LayerState<N>],
    predecessors: &Predecessors<N>,
    budget: Budget,
    mut add: impl FnMut(&[u64]),
) -> Result<(), Stop> {
    budget.check()?;
    let (mut hashes, mut length) = ([0; 2 * BATCH], 0);
    for entry in piece {
        predecessors.each(entry, |state, _| {
            hashes[length % (2 * BATCH)] = hash(&state);
            length += 1;
        });
        if length >= BATCH {
            add(&hashes[..std::mem::take(&mut length)]);
        }
    }
    add(&hashes[..length]);
    Ok(())
}

/// Brings the hashes' words into the cache. A loop that does nothing else has many misses under way at once.
#[inline(always)]
fn prefetch(hashes: &[u64], words: usize, load: impl Fn(usize) -> u64) {
    std::hint::black_box(hashes.iter().fold(0, |all, &hash| all | load(bits(hash, words).0)));
}

fn add_shared(words: &[AtomicU64], hashes: &[u64]) {
    prefetch(hashes, words.len(), |word| words[word].load(Relaxed));
    for &hash in hashes {
        let (word, mask) = bits(hash, words.len());
        words[word].fetch_or(mask, Relaxed);
    }
}
