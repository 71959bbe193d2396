//! One target's tables and searches, behind an interface that hides how many words a state takes.

use std::sync::Arc;

use super::iteration::{Interruption, Iteration, IterationLimits};
use super::solution_dag;
use crate::kinds::rotation::engine::tables::Tables;
use crate::kinds::rotation::engine::tables::packing::words_needed;
use crate::kinds::rotation::engine::tables::perimeter::Perimeter;
use crate::kinds::rotation::engine::tables::to_goal::MAX_RADIUS;
use crate::kinds::rotation::engine::tables::upgrade::Upgrade;
use crate::kinds::rotation::proof::{EXHAUSTED, OUTSIDE_GROUP, WRONG_PARITY};
use crate::kinds::rotation::target::Target;
use crate::layout::moves::Moves;
use crate::search::{Budget, Label, Memory, Meter, Routes, Stop};

/// The forward search recurses, so its depth must fit a solver thread's stack.
const MAX_AHEAD: usize = 5000;
/// The work of going one move deeper, in leaves. It is what counts where the search hardly branches.
const DESCENT_COST: usize = 8;

pub trait Solver: Send + Sync {
    /// The best lower bound on a board's distance that needs no search, given one already proved; or a
    /// proof that there is no solution.
    fn bound(&self, board: &[u8], proved: usize) -> Result<usize, &'static str>;

    /// The work of a whole iteration at this distance: its leaves, and the path down to them. It is
    /// [`f64::MAX`] if the iteration would be too deep.
    fn iteration_size(&self, distance: usize) -> f64;

    /// Whether [`Self::iteration_size`] is near the truth, which it is not once pattern databases cut subtrees off.
    fn is_predictable(&self) -> bool;

    /// The first solution at `distance`, which must come from [`Self::bound`].
    fn search(
        &self,
        board: &[u8],
        distance: usize,
        limits: IterationLimits,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Interruption>;

    /// All the solutions at `distance`, which must come from [`Self::bound`].
    fn routes(&self, board: &[u8], distance: usize, meter: &mut Meter) -> Result<Option<Routes>, Stop>;

    fn add_work(&self, work: u64);

    /// The work done that is not yet spent on upgrades.
    fn unspent_work(&self) -> u64;

    fn next_upgrade(&self, puzzles: usize, available: usize) -> Option<(Upgrade, f64)>;

    fn upgrade(&mut self, upgrade: Upgrade, cost: f64, budget: Budget) -> Result<(), Stop>;

    /// Offers again the upgrades for which there was no memory.
    fn forget_refusals(&mut self);

    /// Whether the search backward from the goal has begun. Only that can exhaust the state space.
    fn has_perimeter(&self) -> bool;

    fn bytes(&self) -> usize;
}

pub fn new(moves: &Arc<Moves>, target: &Target, memory: &Memory) -> Result<Box<dyn Solver>, Stop> {
    let (moves, target) = (moves.clone(), target.clone());
    Ok(match words_needed(&target) {
        1 => Box::new(Tables::<1>::new(moves, target, memory)?),
        2 => Box::new(Tables::<2>::new(moves, target, memory)?),
        3..=4 => Box::new(Tables::<4>::new(moves, target, memory)?),
        5..=12 => Box::new(Tables::<12>::new(moves, target, memory)?),
        _ => Box::new(Tables::<32>::new(moves, target, memory)?),
    })
}

impl<const N: usize> Tables<N> {
    /// How many moves of a solution of this length lie outside the perimeter.
    fn ahead(&self, distance: usize) -> Result<usize, Stop> {
        let radius = self.perimeter.radius();
        match distance.saturating_sub(radius) {
            ahead @ ..=MAX_AHEAD => Ok(ahead),
            // More memory reaches much further only where the perimeter is what carries the depth.
            _ if (MAX_AHEAD..MAX_RADIUS).contains(&radius) => Err(Stop::Memory),
            _ => Err(Stop::Depth),
        }
    }
}

impl<const N: usize> Solver for Tables<N> {
    fn bound(&self, board: &[u8], proved: usize) -> Result<usize, &'static str> {
        if let Some(to_goal) = self.perimeter.get(&self.packing, &self.packing.pack(board)) {
            return Ok(to_goal.distance());
        }
        let estimate = if self.patterns.is_empty() { 0 } else { self.patterns.estimate(board) };
        let is_unreachable = self.perimeter.is_complete() || estimate == usize::MAX;
        let bound = if is_unreachable { 0 } else { proved.max(estimate).max(self.perimeter.radius() + 1) };
        let bound = self.pinned.round_up(&self.moves, board, bound).ok_or(WRONG_PARITY)?;
        if self.chain.as_ref().is_some_and(|chain| !chain.allows(&self.moves, &self.pinned, board)) {
            return Err(OUTSIDE_GROUP);
        }
        if is_unreachable { Err(EXHAUSTED) } else { Ok(bound) }
    }

    fn iteration_size(&self, distance: usize) -> f64 {
        match self.ahead(distance) {
            Ok(0) => 0.0,
            Ok(ahead) => self.automaton.sequences(ahead) + (DESCENT_COST * ahead) as f64,
            Err(_) => f64::MAX,
        }
    }

    fn is_predictable(&self) -> bool {
        self.patterns.horizon == 0
    }

    fn search(
        &self,
        board: &[u8],
        distance: usize,
        limits: IterationLimits,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Interruption> {
        let start = self.packing.pack(board);
        match self.ahead(distance)? {
            0 => {
                let mut path = Vec::with_capacity(distance);
                self.perimeter.walk(&self.packing, start, &mut path);
                debug_assert_eq!(path.len(), distance);
                Ok(Some(path))
            }
            ahead => Iteration::run(self, start, ahead, limits, nodes),
        }
    }

    fn routes(&self, board: &[u8], distance: usize, meter: &mut Meter) -> Result<Option<Routes>, Stop> {
        self.ahead(distance)?;
        solution_dag::routes(self, self.packing.pack(board), distance, meter)
    }

    fn add_work(&self, work: u64) {
        Tables::add_work(self, work);
    }

    fn unspent_work(&self) -> u64 {
        Tables::add_work(self, 0)
    }

    fn next_upgrade(&self, puzzles: usize, available: usize) -> Option<(Upgrade, f64)> {
        Tables::next_upgrade(self, puzzles, available)
    }

    fn upgrade(&mut self, upgrade: Upgrade, cost: f64, budget: Budget) -> Result<(), Stop> {
        Tables::upgrade(self, upgrade, cost, budget)
    }

    fn forget_refusals(&mut self) {
        Tables::forget_refusals(self);
    }

    fn has_perimeter(&self) -> bool {
        !matches!(self.perimeter, Perimeter::GoalOnly)
    }

    fn bytes(&self) -> usize {
        self.lease.bytes() + self.perimeter.bytes() + self.patterns.bytes()
    }
}
