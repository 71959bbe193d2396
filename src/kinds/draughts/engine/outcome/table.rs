//! The transposition table that all threads of a proof share. It stores whole positions, and an entry is believed only
//! if no thread wrote to it while it was read, so nothing rests on a hash.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::score::{Score, is_proof};
use crate::kinds::draughts::engine::transposition;
use crate::kinds::draughts::rules::Position;
use crate::runtime::{Budget, Pages, Stop};

const FIRST_BYTES: usize = 64 << 10;

/// Three words of key, and one of data.
type Slot = [AtomicU64; 4];
/// One cache line.
type Bucket = [Slot; 2];

/// From this bit up, a slot's data counts its writes, twice each. The count is odd during one.
const WRITE: u64 = 1 << 34;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: Score,
    /// Of a guess.
    pub bound: Bound,
    pub depth: i32,
    /// The place of the best move among the legal ones.
    pub best_move: usize,
}

/// A position, and whether its side to move is the attacker. Bits 62 and 63 are no squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key([u64; 3]);

pub struct Table {
    pages: Pages,
}

/// A [`Table`], while threads use it.
#[derive(Clone, Copy)]
pub struct Shared<'a>(&'a [Bucket]);

impl Key {
    #[inline(always)]
    pub fn new(position: &Position, attacks: bool) -> Self {
        let marks = u64::from(position.white_to_move) << 63 | u64::from(attacks) << 62;
        Key([position.own, position.enemy, position.kings | marks])
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        transposition::hash(&self.0)
    }
}

impl Entry {
    const MAX_DEPTH: i32 = 255;

    /// A proof, which is worth as much as a search to this `depth`.
    pub fn proof(score: Score, depth: i32) -> Self {
        Self { score, bound: Bound::Exact, depth, best_move: 0 }
    }

    #[inline(always)]
    fn packed(self) -> u64 {
        let depth = self.depth.clamp(0, Self::MAX_DEPTH) as u64;
        u64::from(self.score as u16)
            | (self.bound as u64) << 16
            | depth << 18
            | u64::from(self.best_move as u8) << 26
    }

    #[inline(always)]
    fn unpacked(data: u64) -> Self {
        Self {
            score: (data as i16).into(),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::Exact][(data >> 16) as usize & 3],
            depth: (data >> 18) as i32 & Self::MAX_DEPTH,
            best_move: (data >> 26) as u8 as usize,
        }
    }

    /// Of two that want one slot, the lesser goes.
    #[inline(always)]
    fn worth(self) -> i32 {
        self.depth + if is_proof(self.score) { 4 } else { 0 }
    }
}

impl Table {
    pub fn new(budget: Budget) -> Result<Self, Stop> {
        Ok(Self { pages: Pages::new(FIRST_BYTES, budget.memory())? })
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    pub fn shared(&mut self) -> Shared<'_> {
        Shared(self.pages.view_mut())
    }

    /// Grows to about so many entries, but takes at most a third of the memory that is left. A full table only forgets.
    pub fn make_room(&mut self, entries: u64, budget: Budget) -> Result<(), Stop> {
        let wanted = (entries as usize).saturating_mul(size_of::<Slot>());
        let bytes = wanted.saturating_mul(2).min(budget.memory().available() / 3) / FIRST_BYTES * FIRST_BYTES;
        if wanted < 2 * self.bytes() || bytes < 2 * self.bytes() {
            return Ok(());
        }
        let Ok(pages) = Pages::new(bytes, budget.memory()) else { return Ok(()) };
        let mut larger = Self { pages };
        let shared = larger.shared();
        for piece in self.pages.view::<[u64; 4]>().chunks(1 << 15) {
            budget.check()?;
            for &[own, enemy, kings, data] in piece.iter().filter(|slot| slot[0] != 0) {
                shared.put(Key([own, enemy, kings]), Entry::unpacked(data));
            }
        }
        *self = larger;
        Ok(())
    }
}

impl Shared<'_> {
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.0[((u128::from(key.hash()) * self.0.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch a key's bucket from memory, so that several fetches overlap.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        std::hint::black_box(self.bucket(key)[0][3].load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.bucket(key).iter().find_map(|slot| {
            let (found, data) = read(slot)?;
            (found == key).then(|| Entry::unpacked(data))
        })
    }

    /// A proof is replaced only by a shorter one, so that to follow the shortest always comes to an end.
    #[inline]
    pub fn put(&self, key: Key, entry: Entry) {
        let bucket = self.bucket(key);
        let [Some(first), Some(second)] = [read(&bucket[0]), read(&bucket[1])] else { return };
        let worth = |(found, data): (Key, u64)| if found == key { -1 } else { Entry::unpacked(data).worth() };
        let (slot, (found, data)) =
            if worth(first) <= worth(second) { (&bucket[0], first) } else { (&bucket[1], second) };
        let old = Entry::unpacked(data).score;
        if found == key && is_proof(old) && old.abs() >= entry.score.abs()
            || slot[3].compare_exchange(data, data.wrapping_add(WRITE), Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        slot.iter().zip(key.0).for_each(|(word, value)| word.store(value, Relaxed));
        slot[3].store((data & !(WRITE - 1)).wrapping_add(2 * WRITE) | entry.packed(), Release);
    }
}

/// A sequence lock: fails if the slot is being written.
#[inline(always)]
fn read([own, enemy, kings, data]: &Slot) -> Option<(Key, u64)> {
    let before = data.load(Acquire);
    let key = Key([own.load(Relaxed), enemy.load(Relaxed), kings.load(Relaxed)]);
    fence(Acquire);
    (before & WRITE == 0 && data.load(Relaxed) == before).then_some((key, before))
}
