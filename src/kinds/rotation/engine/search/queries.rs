//! The questions that one target's tables answer about a board: a lower bound, the size of an iteration, and
//! the dictionary-first solution.

use super::iteration::{BATCH_COST, Interruption, Iteration, IterationLimits, LeafTest};
use crate::kinds::rotation::engine::tables::{MAX_RADIUS, Tables};
use crate::kinds::rotation::engine::tree::{BoardBatch, MoveAutomaton, Sweep};
use crate::kinds::rotation::refutation::Proof;
use crate::runtime::Stop;
use crate::search::Label;

/// The greatest depth of a search outside the perimeter. The search keeps a batch for each depth, so this
/// bounds its memory.
const MAX_SEARCH_DEPTH: usize = 5000;
/// An iteration with at most this many nodes before pruning is not worth sampling.
const SAMPLED_SIZE: f64 = 100_000.0;

impl Tables {
    /// Returns the best lower bound on a board's distance that needs no search, or a proof that there is no
    /// solution. `proved` is a lower bound that is already known.
    pub(crate) fn bound(&self, board: &[u8], proved: usize) -> Result<usize, Proof> {
        if let Some(to_goal) = self.perimeter().get(board) {
            return Ok(to_goal.distance());
        }
        let estimate = self.estimate(board);
        let is_unreachable = self.is_complete() || estimate == usize::MAX;
        let bound = if is_unreachable { 0 } else { proved.max(estimate).max(self.radius() + 1) };
        let bound = self.unique_tiles.round_up(&self.moves, board, bound).ok_or(Proof::WrongParity)?;
        if is_unreachable { Err(Proof::Exhausted) } else { Ok(bound) }
    }

    /// Estimates the work of a whole iteration for solutions of `distance` moves. Returns [`f64::MAX`] if the
    /// iteration would be too deep.
    pub(crate) fn iteration_size(&self, board: &[u8], distance: usize) -> f64 {
        let Ok(ahead) = self.moves_outside_perimeter(distance) else { return f64::MAX };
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
        let (mut weight, mut size, mut rng) = (1.0, 0.0, oorandom::Rand32::new(0));
        while let Some((depth, batch)) = sweep.next_batch() {
            size += weight * (batch.len() as u64 + self.cut_off(batch, distance - depth)) as f64;
            let (count, mut wanted) = (batch.len(), BoardBatch::most_parents(self.moves.len()));
            weight *= (count as f64 / wanted as f64).max(1.0);
            batch.retain(|_, index| {
                let is_drawn = (rng.rand_range(0..(count - index) as u32) as usize) < wanted;
                wanted -= usize::from(is_drawn);
                is_drawn
            });
        }
        size
    }

    /// The dictionary-first solution of `distance` moves, given that there is no shorter one.
    pub(crate) fn search(
        &self,
        board: &[u8],
        distance: usize,
        limits: IterationLimits,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Interruption> {
        let (perimeter, ahead) = (self.perimeter(), self.moves_outside_perimeter(distance)?);
        let mut path = Vec::with_capacity(distance);
        if ahead == 0 {
            perimeter.walk(board, &mut path);
            return Ok((path.len() == distance).then_some(path));
        }
        let is_reached = &|board: &[u8]| Ok(self.perimeter().get(board).is_some());
        let leaf_test = LeafTest { left: self.radius(), filter: None, is_reached };
        Ok(Iteration::run(self, board, distance, leaf_test, limits, nodes)?.map(|way| {
            let end = self.moves.play(way.iter().map(|&step| step as usize), board);
            path.extend(way);
            perimeter.walk(&end, &mut path);
            path
        }))
    }

    /// How many moves of a solution of `distance` moves lie outside the perimeter. Fails if they are too many
    /// to search.
    pub(super) fn moves_outside_perimeter(&self, distance: usize) -> Result<usize, Stop> {
        match distance.saturating_sub(self.radius()) {
            ahead @ ..=MAX_SEARCH_DEPTH => Ok(ahead),
            // Memory is reported as the limit only if the perimeter already covers more depth than the search
            // does, since only then would more memory reach much further.
            _ if (MAX_SEARCH_DEPTH..MAX_RADIUS).contains(&self.radius()) => Err(Stop::Memory),
            _ => Err(Stop::Depth),
        }
    }
}
