//! What one target's tables can say of a board: a bound, the size of an iteration, and its first solution.

use super::iteration::{BATCH_COST, Finish, Interruption, Iteration, IterationLimits};
use crate::kinds::rotation::engine::tables::{MAX_RADIUS, Tables};
use crate::kinds::rotation::engine::tree::{Batch, MoveAutomaton, Sweep};
use crate::kinds::rotation::refutation::Proof;
use crate::runtime::Stop;
use crate::search::Label;

/// The search keeps a batch for each move, so this bounds its memory.
const MAX_AHEAD: usize = 5000;
/// A smaller iteration is not worth sampling.
const SAMPLED_SIZE: f64 = 100_000.0;

impl Tables {
    /// The best lower bound on a board's distance that needs no search, given one already proved; or a
    /// proof that there is no solution.
    pub fn bound(&self, board: &[u8], proved: usize) -> Result<usize, Proof> {
        if let Some(to_goal) = self.perimeter().get(board) {
            return Ok(to_goal.distance());
        }
        let estimate = self.estimate(board);
        let is_unreachable = self.is_complete() || estimate == usize::MAX;
        let bound = if is_unreachable { 0 } else { proved.max(estimate).max(self.radius() + 1) };
        let bound = self.pinned.round_up(&self.moves, board, bound).ok_or(Proof::WrongParity)?;
        if is_unreachable { Err(Proof::Exhausted) } else { Ok(bound) }
    }

    /// About the work of a whole iteration. It is [`f64::MAX`] if the iteration would be too deep.
    pub fn iteration_size(&self, board: &[u8], distance: usize) -> f64 {
        let Ok(ahead) = self.ahead(distance) else { return f64::MAX };
        if ahead == 0 {
            return 0.0;
        }
        let height = distance - self.reach(distance);
        let whole = self.forward.automaton.nodes(height).min(f64::MAX / 2.0);
        let is_cut = || (distance - height..=distance).any(|left| self.cuts_off_at(left));
        let nodes = if whole > SAMPLED_SIZE && is_cut() { self.sampled_size(board, distance) } else { whole };
        nodes.min(f64::MAX / 2.0) + (BATCH_COST as usize * ahead) as f64
    }

    /// Knuth's estimate of a pruned tree's size, with a few boards at each depth standing for all.
    fn sampled_size(&self, board: &[u8], distance: usize) -> f64 {
        let mut sweep = Sweep::new(&self.forward, distance - self.reach(distance));
        sweep.start_at(board, MoveAutomaton::START);
        let (mut weight, mut size, mut dice) = (1.0, 0.0, oorandom::Rand32::new(0));
        while let Some((depth, batch)) = sweep.next_batch() {
            size += weight * (batch.len() as u64 + self.cut_off(batch, distance - depth)) as f64;
            let (count, mut wanted) = (batch.len(), Batch::most_parents(self.moves.len()));
            weight *= (count as f64 / wanted as f64).max(1.0);
            batch.retain(|_, index| {
                let is_drawn = (dice.rand_range(0..(count - index) as u32) as usize) < wanted;
                wanted -= usize::from(is_drawn);
                is_drawn
            });
        }
        size
    }

    /// The first solution at `distance`, given that there is no shorter one.
    pub fn search(
        &self,
        board: &[u8],
        distance: usize,
        limits: IterationLimits,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Interruption> {
        let (perimeter, ahead) = (self.perimeter(), self.ahead(distance)?);
        let mut path = Vec::with_capacity(distance);
        if ahead == 0 {
            perimeter.walk(board, &mut path);
            return Ok((path.len() == distance).then_some(path));
        }
        let is_reached = &|board: &[u8]| Ok(self.perimeter().get(board).is_some());
        let finish = Finish { left: self.radius(), filter: None, is_reached };
        Ok(Iteration::run(self, board, distance, finish, limits, nodes)?.map(|way| {
            let end = self.moves.play(way.iter().map(|&step| step as usize), board);
            path.extend(way);
            perimeter.walk(&end, &mut path);
            path
        }))
    }

    /// How many moves of a solution of this length lie outside the perimeter.
    pub(super) fn ahead(&self, distance: usize) -> Result<usize, Stop> {
        match distance.saturating_sub(self.radius()) {
            ahead @ ..=MAX_AHEAD => Ok(ahead),
            // More memory reaches much further only where the perimeter is what carries the depth.
            _ if (MAX_AHEAD..MAX_RADIUS).contains(&self.radius()) => Err(Stop::Memory),
            _ => Err(Stop::Depth),
        }
    }
}
