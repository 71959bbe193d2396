//! Every placing of one side's kings, and the steps from one to another.

use super::index::Index;
use super::slice::Force;
use super::value::{NO_POSITION, Value, before};
use crate::kinds::draughts::rules::{Rules, bits};

/// Marks a step that passes over the square of the one before it.
const FLIES_ON: u32 = 1 << 31;

pub struct Kings {
    /// By rank: each set as its side sees it, and as the other does.
    pub sets: Vec<[u64; 2]>,
    /// The ranks that each set can step to on an otherwise empty board, and where each set's steps start.
    steps: Vec<u32>,
    starts: Vec<u32>,
}

impl Kings {
    /// At most.
    pub fn bytes(rules: &Rules, index: &Index, force: Force) -> usize {
        index.king_sets(force) * (3 * size_of::<u64>() + (most_steps(rules, force) + 1) * size_of::<u32>())
    }

    pub fn new(rules: &Rules, index: &Index, force: Force) -> Self {
        let (geometry, sets) = (&rules.geometry, index.sets_of_kings(force));
        let (mut steps, mut starts) = (Vec::with_capacity(sets.len() * most_steps(rules, force)), vec![0]);
        for &set in &sets {
            for (king, &direction) in
                bits(set).flat_map(|king| geometry.directions(true).iter().map(move |d| (king, d)))
            {
                let (mut to, mut mark) = (king.rotate_left(direction), 0);
                while to & geometry.squares & !set != 0 && (mark == 0 || rules.kings_fly) {
                    steps.push(index.place(0, set ^ king ^ to).kings | mark);
                    (to, mark) = (to.rotate_left(direction), FLIES_ON);
                }
            }
            starts.push(steps.len() as u32);
        }
        Self { sets: sets.into_iter().map(|set| [set, geometry.turned(set)]).collect(), steps, starts }
    }

    /// The best step from the set with this `rank`, in `LANES` neighbouring positions at once. `afters` gives the
    /// values after a step to a rank. A piece in the way shows there as no position.
    #[inline(always)]
    pub fn best_steps<const LANES: usize, const FLY: bool>(
        &self,
        rank: usize,
        afters: impl Fn(usize) -> [Value; LANES],
    ) -> [Value; LANES] {
        let (mut best, mut last) = ([NO_POSITION; LANES], [NO_POSITION; LANES]);
        for &step in &self.steps[self.starts[rank] as usize..self.starts[rank + 1] as usize] {
            let afters = afters((step & !FLIES_ON) as usize);
            for lane in 0..LANES {
                let is_blocked = FLY & (step & FLIES_ON != 0) & (last[lane] == NO_POSITION);
                last[lane] = if is_blocked { NO_POSITION } else { before(afters[lane]) };
                best[lane] = best[lane].max(last[lane]);
            }
        }
        best
    }
}

fn most_steps(rules: &Rules, force: Force) -> usize {
    usize::from(force.kings) * if rules.kings_fly { 2 * rules.geometry.side as usize - 3 } else { 4 }
}
