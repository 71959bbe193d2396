//! Makes ever larger attempts on every thread, shortens what they find, and keeps the best.

use parking_lot::Mutex;

use oorandom::Rand64;
use rayon::prelude::*;

use super::aim::Aim;
use super::commutators::Commutators;
use super::mixer::{self, Mixer};
use super::reserve::{Library, Reserve};
use super::stage::{Order, Stages};
use super::words::Words;
use super::{attempt, shortening, windows};
use crate::kinds::rotation::engine::ShortCuts;
use crate::kinds::rotation::layout::moves::Moves;
use crate::runtime::{Budget, Cancel, Instant, Stop};

/// The size of the first attempt's pools, which doubles while there is time for `ATTEMPTS_AT_FULL_SIZE`.
const FIRST_SIZE: usize = 512;
const ATTEMPTS_AT_FULL_SIZE: u32 = 3;
/// A solution is shortened only if it is within this factor of the best.
const PROMISING: f64 = 1.3;
/// The time for polishing, as a share of the attempt's.
const POLISHING: f64 = 0.5;
/// The work of an optimal search of one stretch, for each place in a pool.
const WORK_PER_PLACE: f64 = 100.0;
/// Where only the end of a solution can be replaced, there are few stretches to try.
const END_TRIES: usize = 4;

/// The place of an aim, and the moves to it.
type Solution = (usize, Vec<u8>);

pub struct Improver<'a> {
    moves: &'a Moves,
    aims: &'a [Aim],
    /// For each aim.
    short_cuts: &'a [Option<ShortCuts>],
    library: Library<'a>,
    bound: usize,
    budget: Budget<'a>,
    /// Each thread's memory for its pools.
    bytes: usize,
    /// Cancelled once the bound is met.
    enough: Cancel,
    best: Mutex<Option<Solution>>,
}

impl<'a> Improver<'a> {
    pub fn new(
        moves: &'a Moves,
        aims: &'a [Aim],
        short_cuts: &'a [Option<ShortCuts>],
        bound: usize,
        budget: Budget<'a>,
    ) -> Self {
        let share = budget.memory().available() / 4;
        let library = Library::new(Box::new(move || Commutators::new(moves, share, budget)));
        let bytes = 3 * share / rayon::current_num_threads();
        Self {
            moves,
            aims,
            short_cuts,
            library,
            bound,
            budget,
            bytes,
            enough: Cancel::default(),
            best: Mutex::default(),
        }
    }

    pub fn run(&self) -> Option<Vec<u8>> {
        let budget = Budget { cancel: &self.budget.cancel.or(&self.enough), ..self.budget };
        (0..rayon::current_num_threads()).into_par_iter().for_each(|thread| _ = self.improve(thread, budget));
        self.best.lock().take().map(|(_, steps)| steps)
    }

    /// Keeps it if it is the best, and says whether it is worth shortening.
    fn offer(&self, aim: usize, steps: &[u8]) -> bool {
        let mut best = self.best.lock();
        let least = best.as_ref().map_or(usize::MAX, |(_, best)| best.len());
        if steps.len() < least {
            *best = Some((aim, steps.into()));
        }
        if steps.len() <= self.bound {
            self.enough.cancel();
        }
        steps.len() as f64 <= least as f64 * PROMISING
    }

    /// After each attempt it polishes that solution, or else the best.
    fn improve(&self, thread: usize, budget: Budget) -> Result<(), Stop> {
        let mut most = mixer::most_size(self.moves, self.bytes);
        let (dice, mut size) = (&mut Rand64::new(thread as u128), FIRST_SIZE.min(most));
        let mut orders = [(usize::MAX, Order::Quietest), (usize::MAX, Order::Spreading)];
        for (turn, aim) in (thread..).zip((0..self.aims.len()).cycle()) {
            budget.check()?;
            let started = budget.clock().now();
            // The order that has done better gets two turns in three.
            orders.sort_by_key(|&(length, _)| length);
            let (length, order) = &mut orders[usize::from(turn % 3 == 1)];
            let found = match self.attempt(aim, size, *order, dice, budget) {
                // How much the recipes take is not known in advance.
                Err(Stop::Memory) if size / 2 > self.moves.len() => {
                    (most, size) = (size / 2, size / 2);
                    continue;
                }
                found => found?,
            };
            *length = found.iter().map(Vec::len).fold(*length, usize::min);
            if let Some(solution) = found.map(|steps| (aim, steps)).or_else(|| self.best.lock().clone()) {
                let polishing = budget.clock().now() + budget.clock().elapsed(started).mul_f64(POLISHING);
                self.polish(solution, size as f64 * WORK_PER_PLACE, polishing, dice, budget)?;
            }
            if budget.clock().elapsed(started) * 2 * ATTEMPTS_AT_FULL_SIZE < budget.time_left() {
                size = (2 * size).min(most);
            }
        }
        Ok(())
    }

    /// `None` if it finds no solution that is worth more work.
    fn attempt(
        &self,
        aim: usize,
        size: usize,
        order: Order,
        dice: &mut Rand64,
        budget: Budget,
    ) -> Result<Option<Vec<u8>>, Stop> {
        let (own, mut mixer) = (&self.aims[aim], Mixer::new(self.moves, size, budget)?);
        let mut ball = Words::first(&mut mixer)?;
        let (stages, reserve) =
            (Stages::new(own, self.moves, order, dice), Reserve::new(&ball.all, &self.library));
        let mut found = attempt::solve(own, &mut ball, stages, reserve, &mut mixer)?;
        while let Some(steps) = found.filter(|steps| self.offer(aim, steps)) {
            found = shortening::shortened(
                self.moves,
                &own.start,
                &steps,
                (&ball.all, &mixer.recipes),
                size,
                budget,
            )?;
            if found.is_none() {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    fn polish(
        &self,
        (aim, mut steps): Solution,
        work: f64,
        until: Instant,
        dice: &mut Rand64,
        budget: Budget,
    ) -> Result<(), Stop> {
        let (own, Some(short_cuts)) = (&self.aims[aim], &self.short_cuts[aim]) else { return Ok(()) };
        for _ in 0..if own.has_like_tiles() { END_TRIES } else { usize::MAX } {
            budget.check()?;
            if budget.clock().now() >= until {
                break;
            }
            if let Some(shorter) =
                windows::shortened(self.moves, own, short_cuts, &steps, work, dice, budget)?
            {
                steps = shorter;
                self.offer(aim, &steps);
            }
        }
        Ok(())
    }
}
