//! Makes ever larger attempts on every thread, shortens the solutions that they find, and keeps the best.

use parking_lot::Mutex;

use oorandom::Rand64;
use rayon::prelude::*;

use super::commutators::Commutators;
use super::fallback::{Fallback, LazyCommutators};
use super::instance::Instance;
use super::pool_builder::{self, PoolBuilder};
use super::stage::{CellOrder, Stages};
use super::words::Words;
use super::{attempt, shortening, windows};
use crate::kinds::rotation::engine::ShortCuts;
use crate::kinds::rotation::layout::moves::Moves;
use crate::runtime::{Budget, Cancel, Instant, Stop};
use crate::text::sorting::SharedSort;

/// The pool size of each thread's first attempt.
const FIRST_POOL_SIZE: usize = 512;
/// The pool size doubles as long as there is time for this many attempts at the doubled size.
const ATTEMPTS_AT_FULL_SIZE: u32 = 3;
/// A solution is shortened only if its length is within this factor of the best one's.
const MAX_LENGTH_RATIO: f64 = 1.3;
/// The time spent on solving windows optimally after an attempt, as a fraction of the attempt's time.
const WINDOW_TIME_SHARE: f64 = 0.5;
/// The work allowed for an iteration of the search in one window, as a multiple of the pool size.
const WORK_PER_ENTRY: f64 = 100.0;
/// How many windows are tried where only the end of a solution can be replaced, which leaves few to choose
/// from.
const END_WINDOW_TRIES: usize = 4;

/// The index of an instance, and the moves that solve it.
type Solution = (usize, Vec<u8>);

pub(super) struct Improver<'a> {
    moves: &'a Moves,
    instances: &'a [Instance],
    /// For each instance, the engine's tables, if it has any.
    short_cuts: &'a [Option<ShortCuts>],
    shared_commutators: LazyCommutators<'a>,
    /// A solution of at most this many moves ends the search.
    bound: usize,
    budget: Budget<'a>,
    /// The memory that each thread may use for its pools.
    bytes: usize,
    /// Cancelled once a solution meets `bound`, which stops every thread.
    bound_met: Cancel,
    best: Mutex<Option<Solution>>,
}

impl<'a> Improver<'a> {
    pub(super) fn new(
        moves: &'a Moves,
        instances: &'a [Instance],
        short_cuts: &'a [Option<ShortCuts>],
        bound: usize,
        budget: Budget<'a>,
    ) -> Self {
        let share = budget.memory().available() / 4;
        let shared_commutators =
            LazyCommutators::new(Box::new(move || Commutators::new(moves, share, budget)));
        let bytes = 3 * share / rayon::current_num_threads();
        Self {
            moves,
            instances,
            short_cuts,
            shared_commutators,
            bound,
            budget,
            bytes,
            bound_met: Cancel::default(),
            best: Mutex::default(),
        }
    }

    pub(super) fn run(&self) -> Option<Vec<u8>> {
        let budget = Budget { cancel: &self.budget.cancel.or(&self.bound_met), ..self.budget };
        (0..rayon::current_num_threads()).into_par_iter().for_each(|thread| _ = self.improve(thread, budget));
        self.best.lock().take().map(|(_, steps)| steps)
    }

    /// Records a solution if it is the best so far, and returns whether it is worth shortening.
    fn offer(&self, index: usize, steps: &[u8]) -> bool {
        let mut best = self.best.lock();
        let least = best.as_ref().map_or(usize::MAX, |(_, best)| best.len());
        if steps.len() < least {
            *best = Some((index, steps.into()));
        }
        if steps.len() <= self.bound {
            self.bound_met.cancel();
        }
        steps.len() as f64 <= least as f64 * MAX_LENGTH_RATIO
    }

    /// One thread's loop, which runs until the budget stops it. After each attempt it optimises windows of
    /// the new solution or, if there is none, of the best one.
    fn improve(&self, thread: usize, budget: Budget) -> Result<(), Stop> {
        let mut max_size = pool_builder::max_pool_size(self.moves, self.bytes);
        let (rng, mut size) = (&mut Rand64::new(thread as u128), FIRST_POOL_SIZE.min(max_size));
        let mut orders = [(usize::MAX, CellOrder::MostFixed), (usize::MAX, CellOrder::Contiguous)];
        for (turn, index) in (thread..).zip((0..self.instances.len()).cycle()) {
            budget.check()?;
            let started = budget.clock().now();
            // The cell order that has given the shorter solution is used for two attempts in three.
            orders.sort_on(|&(length, _)| length);
            let (length, order) = &mut orders[usize::from(turn % 3 == 1)];
            let found = match self.attempt(index, size, *order, rng, budget) {
                // Pools that seemed to fit may not, since the sequence store's size is not known ahead.
                Err(Stop::Memory) if size / 2 > self.moves.len() => {
                    (max_size, size) = (size / 2, size / 2);
                    continue;
                }
                found => found?,
            };
            *length = found.iter().map(Vec::len).fold(*length, usize::min);
            if let Some(solution) = found.map(|steps| (index, steps)).or_else(|| self.best.lock().clone()) {
                let until = budget.clock().now() + budget.clock().elapsed(started).mul_f64(WINDOW_TIME_SHARE);
                self.optimise_windows(solution, size as f64 * WORK_PER_ENTRY, until, rng, budget)?;
            }
            if budget.clock().elapsed(started) * 2 * ATTEMPTS_AT_FULL_SIZE < budget.time_left() {
                size = (2 * size).min(max_size);
            }
        }
        Ok(())
    }

    /// Makes one attempt and shortens its solution for as long as that succeeds. Returns `None` if there is
    /// no solution, or it is too long to be worth more work.
    fn attempt(
        &self,
        index: usize,
        size: usize,
        order: CellOrder,
        rng: &mut Rand64,
        budget: Budget,
    ) -> Result<Option<Vec<u8>>, Stop> {
        let (instance, mut builder) = (&self.instances[index], PoolBuilder::new(self.moves, size, budget)?);
        let mut ball = Words::first(&mut builder)?;
        let (stages, fallback) = (
            Stages::new(instance, self.moves, order, rng),
            Fallback::new(&ball.all, &self.shared_commutators),
        );
        let mut found = attempt::solve(instance, &mut ball, stages, fallback, &mut builder)?;
        while let Some(steps) = found.filter(|steps| self.offer(index, steps)) {
            found = shortening::shortened(
                self.moves,
                &instance.start,
                &steps,
                (&ball.all, &builder.sequences),
                size,
                budget,
            )?;
            if found.is_none() {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    /// Replaces random windows of a solution by optimal ones, until the time `until`.
    fn optimise_windows(
        &self,
        (index, mut steps): Solution,
        work: f64,
        until: Instant,
        rng: &mut Rand64,
        budget: Budget,
    ) -> Result<(), Stop> {
        let (instance, Some(short_cuts)) = (&self.instances[index], &self.short_cuts[index]) else {
            return Ok(());
        };
        for _ in 0..if instance.has_like_tiles() { END_WINDOW_TRIES } else { usize::MAX } {
            budget.check()?;
            if budget.clock().now() >= until {
                break;
            }
            if let Some(shorter) =
                windows::shortened(self.moves, instance, short_cuts, &steps, work, rng, budget)?
            {
                steps = shorter;
                self.offer(index, &steps);
            }
        }
        Ok(())
    }
}
