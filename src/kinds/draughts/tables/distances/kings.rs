//! The move graph of one side's kings: every set of squares that they can occupy, and the non-capturing moves between
//! those sets.

use crate::kinds::draughts::rules::{Rules, bits};
use crate::kinds::draughts::tables::index::Index;
use crate::kinds::draughts::tables::slice::Force;
use crate::kinds::draughts::tables::value::{NO_POSITION, Value, before};

/// Flags a flying king's move that goes one square further than the previous move in the list, and so is blocked
/// whenever that move is.
const FLIES_ON: u32 = 1 << 31;

pub(super) struct KingMoves {
    /// Each set of kings, indexed by rank: first as its own side sees it, then as the other side does.
    pub sets: Vec<[u64; 2]>,
    /// Adjacency lists, concatenated: the ranks that each set can reach in one move on an otherwise empty board.
    steps: Vec<u32>,
    /// Where each set's list starts in `steps`, indexed by rank.
    starts: Vec<u32>,
}

impl KingMoves {
    /// An upper bound on the memory that [`Self::new`] allocates.
    pub(super) fn bytes(rules: &Rules, index: &Index, force: Force) -> usize {
        index.king_sets(force) * (3 * size_of::<u64>() + (max_steps(rules, force) + 1) * size_of::<u32>())
    }

    pub(super) fn new(rules: &Rules, index: &Index, force: Force) -> Self {
        let (geometry, sets) = (&rules.geometry, index.sets_of_kings(force));
        let (mut steps, mut starts) = (Vec::with_capacity(sets.len() * max_steps(rules, force)), vec![0]);
        for &set in &sets {
            for (king, &direction) in
                bits(set).flat_map(|king| geometry.directions(true).iter().map(move |d| (king, d)))
            {
                let (mut to, mut mark) = (king.rotate_left(direction), 0);
                while to & geometry.squares & !set != 0 && (mark == 0 || rules.kings_fly) {
                    steps.push(index.side_ranks(0, set ^ king ^ to).kings | mark);
                    (to, mark) = (to.rotate_left(direction), FLIES_ON);
                }
            }
            starts.push(steps.len() as u32);
        }
        Self { sets: sets.into_iter().map(|set| [set, geometry.turned(set)]).collect(), steps, starts }
    }

    /// Returns the value of the best king move from the set with this `rank`, for `LANES` sets of enemy kings at
    /// once. `FLY` says whether kings fly.
    ///
    /// `values_after` maps the rank after a move to the values of the resulting positions. A move onto an occupied
    /// square has the value [`NO_POSITION`] there, which is how blocked moves are detected.
    #[inline(always)]
    pub(crate) fn best_steps<const LANES: usize, const FLY: bool>(
        &self,
        rank: usize,
        values_after: impl Fn(usize) -> [Value; LANES],
    ) -> [Value; LANES] {
        let (mut best, mut last) = ([NO_POSITION; LANES], [NO_POSITION; LANES]);
        for &step in &self.steps[self.starts[rank] as usize..self.starts[rank + 1] as usize] {
            let values_after = values_after((step & !FLIES_ON) as usize);
            for lane in 0..LANES {
                let is_blocked = FLY & (step & FLIES_ON != 0) & (last[lane] == NO_POSITION);
                last[lane] = if is_blocked { NO_POSITION } else { before(values_after[lane]) };
                best[lane] = best[lane].max(last[lane]);
            }
        }
        best
    }
}

/// An upper bound on the number of moves from one set of kings.
fn max_steps(rules: &Rules, force: Force) -> usize {
    usize::from(force.kings) * if rules.kings_fly { 2 * rules.geometry.side as usize - 3 } else { 4 }
}
