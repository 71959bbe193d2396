//! The transposition table. It stores whole positions, so a hash collision can cost time but never a proof.

use crate::kinds::draughts::rules::Position;
use crate::runtime::{Budget, Lease, Stop};

const FIRST_BUCKETS: usize = 1 << 9;

/// What is proved of the moves that the side to move needs to win.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub at_least: u16,
    pub at_most: u16,
    /// The place of the winning move among the legal ones.
    pub best_move: u16,
}

impl Bounds {
    pub const NEVER: u16 = u16::MAX;
    pub const UNKNOWN: Bounds = Bounds { at_least: 1, at_most: Self::NEVER, best_move: 0 };
}

#[derive(Clone, Copy)]
struct TableEntry {
    /// All zero in an empty entry, which no position with a move is.
    key: [u64; 3],
    bounds: Bounds,
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([TableEntry; 2]);

const EMPTY: Bucket =
    Bucket([TableEntry { key: [0; 3], bounds: Bounds { at_least: 0, ..Bounds::UNKNOWN } }; 2]);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// New positions since it last grew, or tried to.
    added: usize,
    lease: Lease,
}

/// The side to move, its enemy, and the kings. Bit 63 is no square, so the last word keeps the turn there.
#[inline(always)]
fn key(position: &Position) -> [u64; 3] {
    [position.own, position.enemy, position.kings | u64::from(position.white_to_move) << 63]
}

/// Of a key. Its high bits are the well-mixed ones.
#[inline(always)]
pub fn hash(key: &[u64; 3]) -> u64 {
    key.iter().fold(0, |mixed, word| (mixed.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

impl TranspositionTable {
    pub fn new(budget: Budget) -> Result<Self, Stop> {
        let lease = Lease::new(budget.memory(), FIRST_BUCKETS * size_of::<Bucket>())?;
        Ok(Self { buckets: vec![EMPTY; FIRST_BUCKETS], added: 0, lease })
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline(always)]
    fn place(&self, key: &[u64; 3]) -> usize {
        ((u128::from(hash(key)) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Starts to fetch a position's bucket from memory, so that several fetches overlap.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position) {
        std::hint::black_box(self.buckets[self.place(&key(position))].0[0].key[0]);
    }

    #[inline(always)]
    pub fn get(&self, position: &Position) -> Bounds {
        let key = key(position);
        self.buckets[self.place(&key)]
            .0
            .iter()
            .find(|entry| entry.key == key)
            .map_or(Bounds::UNKNOWN, |entry| entry.bounds)
    }

    pub fn put(&mut self, position: &Position, bounds: Bounds, budget: Budget) -> Result<(), Stop> {
        debug_assert!(bounds.at_least <= bounds.at_most);
        self.insert(TableEntry { key: key(position), bounds });
        if self.added > self.buckets.len() { self.grow(budget) } else { Ok(()) }
    }

    /// In a full bucket, the position that was searched less deeply is replaced.
    fn insert(&mut self, entry: TableEntry) {
        let place = self.place(&entry.key);
        let pair = &mut self.buckets[place].0;
        let own = pair.iter().position(|other| other.key == entry.key);
        self.added += usize::from(own.is_none());
        pair[own.unwrap_or(usize::from(pair[1].bounds.at_least < pair[0].bounds.at_least))] = entry;
    }

    /// Takes at most half of what is left, so that other searches can grow too. A full table only forgets.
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
            for piece in self.buckets.chunks(1 << 14) {
                budget.check()?;
                piece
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
