//! The whole of a small state space, indexed by a perfect hash, for batches with too many puzzles for
//! searching to pay.

use foldhash::{HashMap, HashMapExt};

use super::packing::{Packing, State};
use super::perimeter::{Packed, StateTable};
use super::to_goal::ToGoal;
use crate::kinds::rotation::layout::moves::Moves;
use crate::kinds::rotation::target::{Target, arrangements};
use crate::runtime::{Budget, Lease, Stop};

const UNSEEN: u16 = u16::MAX;
const MAX_STATES: f64 = 1e8;

pub(crate) struct DenseTable {
    low_bits: usize,
    /// A state's rank is the sum of two entries, one for each half of its bits. This is the low half's entry:
    /// its index among the low halves that have the same tiles.
    low_ranks: Vec<u32>,
    /// The high half's entry: the number of states with a smaller high half.
    high_ranks: Vec<u32>,
    /// For each rank, the distance in the high byte and the first move in the low byte, or `UNSEEN`.
    entries: Vec<u16>,
    lease: Lease,
}

impl DenseTable {
    /// The number of states, or `None` if they are too many or half of a state does not fit in 16 bits.
    pub(crate) fn size(target: &Target) -> Option<f64> {
        let fits = target.first.len().div_ceil(2) * target.bits_per_cell() <= 16;
        fits.then(|| arrangements(target.first.iter().copied())).filter(|&states| states <= MAX_STATES)
    }

    /// Builds the table by breadth-first search. The target must have a [`Self::size`]. Fails with
    /// [`Stop::Memory`] if the distances do not fit in a byte.
    pub(crate) fn new(moves: &Moves, target: &Target, budget: Budget) -> Result<Packed<Self, 1>, Stop> {
        debug_assert!(Self::size(target).is_some());
        let packing = Packing::new(moves, target, budget.memory())?;
        let states = arrangements(target.first.iter().copied()) as usize;
        let lease = Lease::new(budget.memory(), states * 2 + (1 << 19))?;
        let _queue = Lease::new(budget.memory(), states * 4)?;
        let (low_bits, low_ranks, high_ranks) = ranks(target);
        let mut dense = Self { low_bits, low_ranks, high_ranks, entries: vec![UNSEEN; states], lease };

        let mut queue = vec![0u32; states + 1];
        let mut layer = 0..0;
        for board in target.goal_boards(moves) {
            let state = packing.pack(&board)[0] as u32;
            let rank = dense.rank(state);
            (dense.entries[rank], queue[layer.end]) = (0, state);
            layer.end += 1;
            if layer.end % 4096 == 0 {
                budget.check()?;
            }
        }
        for distance in 1..u16::from(u8::MAX) {
            let (known, fresh) = queue.split_at_mut(layer.end);
            let mut added = 0;
            // One move at a time, so that the dictionary-first move is the one that finds a state.
            for number in 0..packing.move_count {
                for chunk in known[layer.clone()].chunks(1 << 16) {
                    budget.check()?;
                    added += dense.expand(
                        chunk,
                        &packing,
                        number,
                        distance << 8 | number as u16,
                        &mut fresh[added..],
                    );
                }
            }
            if added == 0 {
                return Ok(Packed { packing, table: dense });
            }
            layer = layer.end..layer.end + added;
        }
        Err(Stop::Memory)
    }

    /// Undoes the move `number` on each state of `chunk`. Each predecessor that was unseen gets `entry` and
    /// is written to `fresh`. Returns how many those are.
    fn expand(
        &mut self,
        chunk: &[u32],
        packing: &Packing<1>,
        number: usize,
        entry: u16,
        fresh: &mut [u32],
    ) -> usize {
        let mut added = 0;
        // Three loops without branches, so that the cache misses of a batch overlap. Fused into one, each store
        // would hold up the loads after it.
        for batch in chunk.chunks(256) {
            let (mut earlier, mut unseen) = ([0; 256], [false; 256]);
            for (earlier, &state) in earlier.iter_mut().zip(batch) {
                *earlier = packing.backward.apply(number, &[state.into()])[0] as u32;
            }
            for (unseen, &state) in unseen.iter_mut().zip(&earlier[..batch.len()]) {
                let rank = self.rank(state);
                *unseen = self.entries[rank] == UNSEEN;
                self.entries[rank] = self.entries[rank].min(entry);
            }
            for (&unseen, &state) in unseen.iter().zip(&earlier[..batch.len()]) {
                fresh[added] = state;
                added += usize::from(unseen);
            }
        }
        added
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline(always)]
    fn rank(&self, state: u32) -> usize {
        let (high, low) = (state >> self.low_bits, state & ((1 << self.low_bits) - 1));
        (self.high_ranks[high as usize] + self.low_ranks[low as usize]) as usize
    }
}

impl StateTable<1> for DenseTable {
    /// `None` if the state cannot reach the goal.
    #[inline(always)]
    fn get(&self, state: &State<1>) -> Option<ToGoal> {
        #[cfg(test)]
        cov_mark::hit!(found_in_the_dense_table);
        let entry = self.entries[self.rank(state[0] as u32)];
        (entry != UNSEEN).then(|| ToGoal::new(usize::from(entry >> 8), entry as u8))
    }
}

/// Computes the `low_bits`, `low_ranks` and `high_ranks` of a [`DenseTable`].
fn ranks(target: &Target) -> (usize, Vec<u32>, Vec<u32>) {
    let (bits, cells) = (target.bits_per_cell(), target.first.len());
    let (low_cells, high_cells) = (cells / 2, cells - cells / 2);
    // Counts the tiles of each class in one half of a state, with a byte for each class.
    let tally = |half: usize, cells: usize| {
        (0..cells).map(|cell| 1u128 << (8 * (half >> (cell * bits) & ((1 << bits) - 1)))).sum::<u128>()
    };
    let whole: u128 = target.first.iter().map(|&class| 1 << (8 * class)).sum();

    // How many low halves have each tally.
    let mut with_tally: HashMap<u128, u32> = HashMap::new();
    let count = |half| {
        let known = with_tally.entry(tally(half, low_cells)).or_default();
        std::mem::replace(known, *known + 1)
    };
    let low_ranks = (0..1 << (low_cells * bits)).map(count).collect();
    let mut total = 0;
    let skip = |half| {
        let next = total + with_tally.get(&whole.wrapping_sub(tally(half, high_cells))).unwrap_or(&0);
        std::mem::replace(&mut total, next)
    };
    (low_cells * bits, low_ranks, (0..1 << (high_cells * bits)).map(skip).collect())
}
