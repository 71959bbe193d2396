//! The transposition table of the alpha-beta searches, which all threads of a proof share.
//!
//! It stores whole positions as keys, and guards each slot with a sequence lock, so that a read is accepted only if
//! no thread wrote to the slot meanwhile. Neither a hash collision nor a torn write can therefore cause a false
//! proof.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::score::{Score, is_proof};
use super::transposition;
use crate::kinds::draughts::rules::Position;
use crate::runtime::{Budget, Pages, Stop};
use crate::search::hashing::index_below;

/// A table is sized to have about one entry for this many searched nodes.
pub(super) const NODES_PER_ENTRY: u64 = 4;
/// The size of a new table. Every later size is a multiple of it.
const INITIAL_BYTES: usize = 64 << 10;

/// The bit of a key that marks the position's second entry, which shares a bucket with its first.
const ALTERNATE: u64 = 1 << 61;

/// Three words of key, and one word that holds the packed [`Entry`] and the sequence counter.
type Slot = [AtomicU64; 4];
/// Two slots, which fill one cache line.
type Bucket = [Slot; 2];

/// The lowest bit of the sequence counter in a slot's data word. A write increments the counter when it starts and
/// again when it ends, so the counter is odd during a write.
const SEQUENCE_BIT: u64 = 1 << 34;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScoreBound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: Score,
    /// Whether a heuristic score is exact, a lower bound or an upper bound. It is ignored for a proved score.
    pub bound: ScoreBound,
    pub depth: i32,
    /// The index of the best move among the legal moves.
    pub best_move: usize,
}

/// A position, and whether its side to move is the attacker. The three highest bits are not squares, so the word of the
/// kings holds that flag, the side to move and [`ALTERNATE`] there.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 3]);

pub(super) struct SharedTable {
    pages: Pages,
}

/// A view of a [`SharedTable`] through which several threads can read and write at once.
#[derive(Clone, Copy)]
pub(super) struct TableView<'a>(&'a [Bucket]);

impl Key {
    #[inline(always)]
    pub(super) fn new(position: &Position, attacks: bool) -> Self {
        let flags = u64::from(position.white_to_move) << 63 | u64::from(attacks) << 62;
        Key([position.own, position.enemy, position.kings | flags])
    }

    /// The key of a second entry for the same position.
    #[inline(always)]
    pub(super) fn alternate(self) -> Self {
        Key([self.0[0], self.0[1], self.0[2] | ALTERNATE])
    }

    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        transposition::hash(&[self.0[0], self.0[1], self.0[2] & !ALTERNATE])
    }
}

/// The words are compared one by one, because a vector load of words that have just been stored would stall.
impl PartialEq for Key {
    #[inline(always)]
    fn eq(&self, other: &Key) -> bool {
        self.0[0] == other.0[0] && self.0[1] == other.0[1] && self.0[2] == other.0[2]
    }
}

impl ScoreBound {
    /// What a fail-soft search with the window from `alpha` to `beta` has shown by returning `score`.
    #[inline(always)]
    pub(super) fn of(score: Score, alpha: Score, beta: Score) -> Self {
        if score >= beta {
            Self::Lower
        } else if score <= alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

impl Entry {
    const MAX_DEPTH: i32 = 255;

    /// Whether the score may stand for that of a search with the window from `alpha` to `beta`.
    #[inline(always)]
    pub(super) fn decides(self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            ScoreBound::Exact => true,
            ScoreBound::Lower => self.score >= beta,
            ScoreBound::Upper => self.score <= alpha,
        }
    }

    /// An entry for a proved `score`. `depth` decides only how readily the entry is replaced.
    pub(super) fn proof(score: Score, depth: i32) -> Self {
        Self { score, bound: ScoreBound::Exact, depth, best_move: 0 }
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
            bound: [ScoreBound::Exact, ScoreBound::Lower, ScoreBound::Upper, ScoreBound::Exact]
                [(data >> 16) as usize & 3],
            depth: (data >> 18) as i32 & Self::MAX_DEPTH,
            best_move: (data >> 26) as u8 as usize,
        }
    }

    /// The replacement priority: of the two entries in a bucket, the one with the lower priority is overwritten.
    #[inline(always)]
    fn priority(self) -> i32 {
        self.depth + if is_proof(self.score) { 4 } else { 0 }
    }
}

impl SharedTable {
    pub(super) fn new(budget: Budget) -> Result<Self, Stop> {
        Ok(Self { pages: Pages::new(INITIAL_BYTES, budget.memory())? })
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    pub(super) fn view(&mut self) -> TableView<'_> {
        TableView(self.pages.view_mut())
    }

    /// Grows the table if it has room for at most half of `entries`. The new table has room for twice `entries`, but
    /// takes at most a third of the available memory. A table that cannot grow goes on working by replacing entries.
    pub(super) fn make_room(&mut self, entries: u64, budget: Budget) -> Result<(), Stop> {
        let wanted = usize::try_from(entries).unwrap_or(usize::MAX).saturating_mul(size_of::<Slot>());
        let bytes =
            wanted.saturating_mul(2).min(budget.memory().available() / 3) / INITIAL_BYTES * INITIAL_BYTES;
        if wanted < 2 * self.bytes() || bytes < 2 * self.bytes() {
            return Ok(());
        }
        let Ok(pages) = Pages::new(bytes, budget.memory()) else { return Ok(()) };
        let mut larger = Self { pages };
        let view = larger.view();
        for chunk in self.pages.view::<[u64; 4]>().chunks(1 << 15) {
            budget.check()?;
            for &[own, enemy, kings, data] in chunk.iter().filter(|slot| slot[0] != 0) {
                view.put(Key([own, enemy, kings]), Entry::unpacked(data));
            }
        }
        *self = larger;
        Ok(())
    }
}

impl TableView<'_> {
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.0[index_below(self.0.len(), key.hash())]
    }

    /// Starts to fetch a key's bucket from memory, so that several fetches overlap.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        branches::prefetch_read_data::<_, 0>(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        self.bucket(key).iter().find_map(|slot| {
            let (found, data) = read(slot)?;
            (found == key).then(|| Entry::unpacked(data))
        })
    }

    /// Stores an entry, unless another thread is writing to the bucket. A position's proof is replaced only by a
    /// shorter proof, so that following the shortest proofs from move to move always terminates.
    #[inline]
    pub(super) fn put(&self, key: Key, entry: Entry) {
        let bucket = self.bucket(key);
        let [Some(first), Some(second)] = [read(&bucket[0]), read(&bucket[1])] else { return };
        let priority =
            |(found, data): (Key, u64)| if found == key { -1 } else { Entry::unpacked(data).priority() };
        let (slot, (found, data)) =
            if priority(first) <= priority(second) { (&bucket[0], first) } else { (&bucket[1], second) };
        let old = Entry::unpacked(data).score;
        if found == key && is_proof(old) && old.abs() >= entry.score.abs()
            || slot[3].compare_exchange(data, data.wrapping_add(SEQUENCE_BIT), Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        slot.iter().zip(key.0).for_each(|(word, value)| word.store(value, Relaxed));
        slot[3].store((data & !(SEQUENCE_BIT - 1)).wrapping_add(2 * SEQUENCE_BIT) | entry.packed(), Release);
    }
}

/// Reads a slot's key and data under its sequence lock. Returns `None` if a write overlapped the read.
#[inline(always)]
fn read([own, enemy, kings, data]: &Slot) -> Option<(Key, u64)> {
    let before = data.load(Acquire);
    let key = Key([own.load(Relaxed), enemy.load(Relaxed), kings.load(Relaxed)]);
    fence(Acquire);
    (before & SEQUENCE_BIT == 0 && data.load(Relaxed) == before).then_some((key, before))
}
