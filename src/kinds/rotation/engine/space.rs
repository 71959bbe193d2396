//! One target's tables behind an interface that hides how many words a state takes.

use std::sync::Arc;

use super::corridor;
use super::forward::{Halt, Round};
use super::group::{OUTSIDE_GROUP, WRONG_PARITY};
use super::near::Near;
use super::packing::words_needed;
use super::tables::{Step, Tables};
use crate::kinds::rotation::EXHAUSTED;
use crate::kinds::rotation::target::Target;
use crate::layout::moves::Moves;
use crate::search::{Budget, Label, Meter, Routes, Stop};

/// The forward search recurses, so its depth must fit a solver thread's stack.
const MAX_AHEAD: usize = 5000;

/// What a round may use.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub threads: usize,
    /// The credit at which the tables should grow instead.
    pub due: f64,
    pub budget: Budget<'a>,
}

pub trait Space: Send + Sync {
    /// The best lower bound on a board's distance that needs no search, given one already proved; or a
    /// proof that there is no solution.
    fn bound(&self, board: &[u8], proved: usize) -> Result<usize, &'static str>;

    /// The leaves of a whole round at this distance.
    fn round_size(&self, distance: usize) -> f64;

    /// Whether [`Self::round_size`] can be trusted.
    fn is_predictable(&self) -> bool;

    /// The first solution at `distance`, which must come from [`Self::bound`].
    fn search(
        &self,
        board: &[u8],
        distance: usize,
        means: Means,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Halt>;

    /// All the solutions at `distance`, which must come from [`Self::bound`].
    fn routes(&self, board: &[u8], distance: usize, meter: &mut Meter) -> Result<Option<Routes>, Stop>;

    /// Adds work searched, and gives the total not yet spent on tables.
    fn credit(&self, work: u64) -> u64;

    fn next_step(&self, crowd: usize, available: usize) -> Option<(Step, f64)>;

    fn take(&mut self, step: Step, cost: f64, budget: Budget) -> Result<(), Stop>;

    /// Lets steps be tried again for which there was no memory.
    fn forget_refusals(&mut self);

    /// Whether growing backward from the goal has begun, which alone can exhaust the space.
    fn has_ball(&self) -> bool;

    fn bytes(&self) -> usize;
}

pub fn new(moves: &Arc<Moves>, target: &Target) -> Box<dyn Space> {
    let (moves, target) = (moves.clone(), target.clone());
    match words_needed(&target) {
        1 => Box::new(Tables::<1>::new(moves, target)),
        2 => Box::new(Tables::<2>::new(moves, target)),
        3..=4 => Box::new(Tables::<4>::new(moves, target)),
        5..=12 => Box::new(Tables::<12>::new(moves, target)),
        _ => Box::new(Tables::<32>::new(moves, target)),
    }
}

impl<const N: usize> Tables<N> {
    fn ahead(&self, distance: usize) -> Result<usize, Stop> {
        Some(distance.saturating_sub(self.near.reach()))
            .filter(|&ahead| ahead <= MAX_AHEAD)
            .ok_or(Stop::Memory)
    }
}

impl<const N: usize> Space for Tables<N> {
    fn bound(&self, board: &[u8], proved: usize) -> Result<usize, &'static str> {
        if let Some(hop) = self.near.get(&self.packing, &self.packing.pack(board)) {
            return Ok(hop.distance());
        }
        let estimate = if self.patterns.is_empty() { 0 } else { self.patterns.estimate(board) };
        let endless = self.near.is_complete() || estimate == usize::MAX;
        let bound = if endless { 0 } else { proved.max(estimate).max(self.near.reach() + 1) };
        let bound = self.pins.round_up(&self.moves, board, bound).ok_or(WRONG_PARITY)?;
        if self.group.as_ref().is_some_and(|group| !group.allows(&self.moves, &self.pins, board)) {
            return Err(OUTSIDE_GROUP);
        }
        if endless { Err(EXHAUSTED) } else { Ok(bound) }
    }

    fn round_size(&self, distance: usize) -> f64 {
        match self.ahead(distance) {
            Ok(0) => 0.0,
            Ok(ahead) => self.pruner.sequences(ahead) + (8 * ahead) as f64,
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
        means: Means,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Halt> {
        let start = self.packing.pack(board);
        match self.ahead(distance)? {
            0 => {
                let mut path = Vec::with_capacity(distance);
                self.near.walk(&self.packing, start, &mut path);
                Ok(Some(path))
            }
            ahead => Round::run(self, start, ahead, means, nodes),
        }
    }

    fn routes(&self, board: &[u8], distance: usize, meter: &mut Meter) -> Result<Option<Routes>, Stop> {
        self.ahead(distance)?;
        corridor::routes(self, self.packing.pack(board), distance, meter)
    }

    fn credit(&self, work: u64) -> u64 {
        Tables::credit(self, work)
    }

    fn next_step(&self, crowd: usize, available: usize) -> Option<(Step, f64)> {
        Tables::next_step(self, crowd, available)
    }

    fn take(&mut self, step: Step, cost: f64, budget: Budget) -> Result<(), Stop> {
        Tables::take(self, step, cost, budget)
    }

    fn forget_refusals(&mut self) {
        Tables::forget_refusals(self);
    }

    fn has_ball(&self) -> bool {
        !matches!(self.near, Near::Nothing)
    }

    fn bytes(&self) -> usize {
        self.near.bytes() + self.patterns.bytes()
    }
}
