//! The transposition table of the bounded search. It stores whole positions as keys, so a hash collision can cost
//! time but cannot cause a false proof.

use crate::kinds::draughts::rules::Position;
use crate::runtime::{Budget, Lease, Stop};
use crate::search::hashing::index_below;

/// How many buckets a new table has.
const INITIAL_BUCKETS: usize = 1 << 9;

/// Proved bounds on the number of moves that the side to move needs to win.
#[derive(Clone, Copy)]
pub(super) struct WinBounds {
    pub at_least: u16,
    pub at_most: u16,
    /// The index, among the legal moves, of a move that wins within `at_most` moves. It means nothing if no win is
    /// known.
    pub best_move: u16,
}

impl WinBounds {
    /// An infinite number of moves. In `at_most` it means that no win is known, and in `at_least` that there is none.
    pub(crate) const NEVER: u16 = u16::MAX;
    pub(crate) const UNKNOWN: WinBounds = WinBounds { at_least: 1, at_most: Self::NEVER, best_move: 0 };
}

#[derive(Clone, Copy)]
struct TableEntry {
    /// The position's key, or all zeros in an empty entry. No position with a legal move has that key.
    key: [u64; 3],
    bounds: WinBounds,
}

/// Two entries, which fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([TableEntry; 2]);

const EMPTY: Bucket =
    Bucket([TableEntry { key: [0; 3], bounds: WinBounds { at_least: 0, ..WinBounds::UNKNOWN } }; 2]);

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// How many new positions have been stored since the table last grew or tried to grow.
    added: usize,
    lease: Lease,
}

/// Packs a position into three words: the mover's pieces, the enemy's pieces and the kings. Bit 63 is not a square,
/// so the last word holds the side to move there.
#[inline(always)]
fn key(position: &Position) -> [u64; 3] {
    [position.own, position.enemy, position.kings | u64::from(position.white_to_move) << 63]
}

/// A multiplicative hash of a key. Only its high bits are well mixed.
#[inline(always)]
pub(super) fn hash(key: &[u64; 3]) -> u64 {
    key.iter().fold(0, |mixed, word| (mixed.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

impl TranspositionTable {
    pub(super) fn new(budget: Budget) -> Result<Self, Stop> {
        let lease = Lease::new(budget.memory(), INITIAL_BUCKETS * size_of::<Bucket>())?;
        Ok(Self { buckets: vec![EMPTY; INITIAL_BUCKETS], added: 0, lease })
    }

    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline(always)]
    fn bucket_index(&self, key: &[u64; 3]) -> usize {
        index_below(self.buckets.len(), hash(key))
    }

    /// Starts to fetch a position's bucket from memory, so that several fetches overlap.
    #[inline(always)]
    pub(crate) fn prefetch(&self, position: &Position) {
        std::hint::black_box(self.buckets[self.bucket_index(&key(position))].0[0].key[0]);
    }

    #[inline(always)]
    pub(super) fn get(&self, position: &Position) -> WinBounds {
        let key = key(position);
        self.buckets[self.bucket_index(&key)]
            .0
            .iter()
            .find(|entry| entry.key == key)
            .map_or(WinBounds::UNKNOWN, |entry| entry.bounds)
    }

    pub(super) fn put(&mut self, position: &Position, bounds: WinBounds, budget: Budget) -> Result<(), Stop> {
        debug_assert!(bounds.at_least <= bounds.at_most);
        self.insert(TableEntry { key: key(position), bounds });
        if self.added > self.buckets.len() { self.grow(budget) } else { Ok(()) }
    }

    /// Stores an entry. In a full bucket, it replaces the entry with the smaller `at_least`, which was searched less
    /// deeply.
    fn insert(&mut self, entry: TableEntry) {
        let bucket_index = self.bucket_index(&entry.key);
        let pair = &mut self.buckets[bucket_index].0;
        let own = pair.iter().position(|other| other.key == entry.key);
        self.added += usize::from(own.is_none());
        pair[own.unwrap_or(usize::from(pair[1].bounds.at_least < pair[0].bounds.at_least))] = entry;
    }

    /// Grows the table up to fourfold, but takes at most half of the available memory, so that other searches can
    /// grow too. A table that cannot grow goes on working by replacing entries.
    fn grow(&mut self, budget: Budget) -> Result<(), Stop> {
        let length = (self.buckets.len() * 4).min(budget.memory().available() / 2 / size_of::<Bucket>());
        if length > self.buckets.len() * 3 / 2
            && let Ok(lease) = Lease::new(budget.memory(), length * size_of::<Bucket>())
        {
            let mut larger = Self { buckets: Vec::with_capacity(length), added: 0, lease };
            while larger.buckets.len() < length {
                budget.check()?;
                larger.buckets.resize(length.min(larger.buckets.len() + (1 << 16)), EMPTY);
            }
            for chunk in self.buckets.chunks(1 << 14) {
                budget.check()?;
                chunk
                    .iter()
                    .flat_map(|bucket| bucket.0)
                    .filter(|entry| entry.key != [0; 3])
                    .for_each(|entry| larger.insert(entry));
            }
            *self = larger;
        } else {
            self.added = 0;
        }
        Ok(())
    }
}
