//! One puzzle's iterative deepening, which can pause while its tables grow.

use std::time::{Duration, Instant};

use smallvec::SmallVec;

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::engine::search::solver::Solver;
use crate::kinds::rotation::engine::search::{Interruption, IterationLimits};
use crate::kinds::rotation::plain_problem::PlainRotation;
use crate::kinds::rotation::proof::{EXHAUSTED, LACKS_TILES};
use crate::layout::moves::Cells;
use crate::model::{Outcome, Query, Verdict};
use crate::search::{
    Budget, Cancel, Found, GaveUp, Label, Memory, Meter, Routes, Searched, Stop, Wanted, reaches_no_goal,
};

/// An iteration with more leaves than this gets every thread to itself.
const PARALLEL_LEAVES: f64 = 300_000.0;
/// The expected work of an iteration, for each of its leaves. A search ends early if it finds a solution.
const SEARCH_WEIGHT: f64 = 0.25;
/// Counting never ends early, and probes its leaves one at a time.
const COUNTING_WEIGHT: f64 = 4.0;
/// Between two looks at the clock, where a puzzle has many.
pub const TARGETS_PER_CHECK: usize = 8;
const NODES_BEFORE_BREADTH_FIRST: u64 = 2000;
const NODES_PER_BREADTH_FIRST_STATE: usize = 64;

/// The puzzle reduced to one of its targets. The puzzle's distance is the least of its subproblems'.
pub struct Subproblem {
    /// Its target's place in [`SharedTables::solvers`].
    pub solver: usize,
    pub board: Cells,
    /// No solution of it is shorter.
    pub bound: usize,
}

pub enum Progress {
    /// With the reason, in case there is no solution.
    Done(Searched, &'static str),
    Waiting(Wait),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// Its next iteration is worth several threads.
    ForThreads,
    /// Some of its tables should grow first.
    ForUpgrade,
}

/// What searches share while the tables stand still.
pub struct SharedTables<'a> {
    pub solvers: &'a [Box<dyn Solver>],
    /// For each solver, the cost of its next upgrade; infinite if it has none.
    pub upgrade_costs: &'a [f64],
    /// There is no time for an upgrade that costs more.
    pub affordable: f64,
    /// How many puzzles are still being searched.
    pub puzzles: usize,
    pub memory: &'a Memory,
}

impl SharedTables<'_> {
    /// The cost of a solver's next upgrade; infinite if it has none that there is time for.
    fn work_limit(&self, solver: usize) -> f64 {
        Some(self.upgrade_costs[solver]).filter(|&cost| cost <= self.affordable).unwrap_or(f64::INFINITY)
    }
}

pub struct PuzzleSearch<'a> {
    pub index: usize,
    rotation: &'a Rotation,
    query: &'a Query,
    pub cancel: &'a Cancel,
    pub subproblems: SmallVec<[Subproblem; 3]>,
    /// The cost, once some target has a solution.
    cost: Option<usize>,
    /// The first solution of them all, once only side questions are open.
    first: Option<Vec<Label>>,
    pub time_left: Duration,
    time: Duration,
    nodes: u64,
    /// The nodes that it has already put toward upgrades.
    nodes_claimed: u64,
    /// Its nodes at which the breadth-first search is tried next.
    breadth_first_at: u64,
}

impl<'a> PuzzleSearch<'a> {
    pub fn new(
        index: usize,
        rotation: &'a Rotation,
        query: &'a Query,
        cancel: &'a Cancel,
        time_left: Duration,
    ) -> Self {
        Self {
            index,
            rotation,
            query,
            cancel,
            subproblems: SmallVec::new(),
            cost: None,
            first: None,
            time_left,
            time: Duration::ZERO,
            nodes: 0,
            nodes_claimed: 0,
            breadth_first_at: NODES_BEFORE_BREADTH_FIRST,
        }
    }

    pub fn budget<'m>(&self, memory: &'m Memory, now: Instant) -> Budget<'m>
    where
        'a: 'm,
    {
        Budget { deadline: now + self.time_left, cancel: self.cancel, memory }
    }

    pub fn charge(&mut self, time: Duration) {
        self.time_left = self.time_left.saturating_sub(time);
        self.time += time;
    }

    pub fn outcome(&self, searched: Searched, proof: &'static str, table_bytes: usize) -> Outcome {
        Outcome {
            nodes: self.nodes,
            table_bytes,
            time: self.time,
            ..self.rotation.verdict(searched, proof).into()
        }
    }

    /// The outcome of a search that could not begin.
    pub fn unstarted(&self, stop: Stop) -> Outcome {
        Outcome { time: self.time, ..Verdict::stopped(stop).into() }
    }

    /// The solvers whose upgrades it waits for, each with the work that it puts toward that upgrade.
    pub fn claims(&mut self, shared: &SharedTables) -> Vec<(usize, f64)> {
        let due: Vec<_> =
            self.nearest().filter(|subproblem| self.is_upgrade_due(subproblem, shared)).collect();
        let done = (self.nodes - self.nodes_claimed) as f64 / due.len() as f64;
        let claim = |subproblem: &&Subproblem| {
            let (work, cost) =
                (done + self.expected_work(subproblem, shared), shared.upgrade_costs[subproblem.solver]);
            (subproblem.solver, work.min(cost).max(1.0))
        };
        let claims = due.iter().map(claim).collect();
        self.nodes_claimed = self.nodes;
        claims
    }

    /// `threads` is `None` while puzzles are searched side by side, each on one thread.
    pub fn advance(&mut self, shared: &SharedTables, threads: Option<usize>) -> Progress {
        let started = Instant::now();
        let progress = self.deepen(shared, threads, self.budget(shared.memory, started));
        self.charge(started.elapsed());
        progress.unwrap_or_else(|stop| {
            let bound = self.bound() as u128;
            let searched = match self.first.take() {
                Some(first) => Ok(Some(Found::stopped(bound, first, self.query.wanted, stop))),
                None => Err(GaveUp { bound, is_reached: self.cost.is_some(), stop }),
            };
            Progress::Done(searched, EXHAUSTED)
        })
    }

    fn bound(&self) -> usize {
        self.cost.or(self.subproblems.iter().map(|subproblem| subproblem.bound).min()).unwrap_or(0)
    }

    fn deepen(
        &mut self,
        shared: &SharedTables,
        threads: Option<usize>,
        budget: Budget,
    ) -> Result<Progress, Stop> {
        loop {
            let mut proof = LACKS_TILES;
            self.subproblems.retain(|subproblem| {
                let bound = shared.solvers[subproblem.solver].bound(&subproblem.board, subproblem.bound);
                bound.map(|bound| subproblem.bound = bound).map_err(|reason| proof = reason).is_ok()
            });
            if self.subproblems.is_empty() {
                return Ok(Progress::Done(Ok(None), proof));
            }
            let distance = self.bound();
            let size = self
                .nearest()
                .map(|subproblem| shared.solvers[subproblem.solver].iteration_size(distance))
                .fold(0.0, f64::max);
            if size > 0.0 {
                budget.check()?;
                if self.nearest().any(|subproblem| self.is_upgrade_due(subproblem, shared)) {
                    return Ok(Progress::Waiting(Wait::ForUpgrade));
                }
            }
            if self.first.is_some() {
                return Ok(Progress::Done(Ok(Some(self.count(shared, budget)?)), proof));
            }
            if size > PARALLEL_LEAVES && threads.is_none() {
                return Ok(Progress::Waiting(Wait::ForThreads));
            }
            let threads = threads.filter(|_| size > PARALLEL_LEAVES).unwrap_or(1);
            match self.iterate(shared, threads, budget) {
                Ok(Some(path)) if self.query.wanted == Wanted::FIRST => {
                    return Ok(Progress::Done(Ok(Some(Found::first(distance as u128, path))), proof));
                }
                Ok(first @ Some(_)) => self.first = first,
                Ok(None) if self.reaches_no_goal(shared, budget)? => {
                    return Ok(Progress::Done(Ok(None), EXHAUSTED));
                }
                Ok(None) => {}
                Err(Interruption::Stopped(stop)) => return Err(stop),
                Err(_) => return Ok(Progress::Waiting(Wait::ForUpgrade)),
            }
        }
    }

    /// The subproblems that may have a solution at the least distance not yet ruled out.
    fn nearest(&self) -> impl Iterator<Item = &Subproblem> {
        let distance = self.bound();
        self.subproblems.iter().filter(move |subproblem| subproblem.bound == distance)
    }

    /// The tables grow once
    ///
    /// ```text
    /// work done + expected work of this iteration × puzzles ≥ cost of the upgrade
    /// ```
    ///
    /// The second term assumes that the other puzzles will need such an iteration too. It saves starting one
    /// that would be interrupted, and is left out where it cannot be predicted.
    fn is_upgrade_due(&self, subproblem: &Subproblem, shared: &SharedTables) -> bool {
        let solver = &shared.solvers[subproblem.solver];
        let size = solver.iteration_size(subproblem.bound);
        // An iteration that is too deep can only wait, however short the time.
        if size == f64::MAX {
            return shared.upgrade_costs[subproblem.solver].is_finite();
        }
        let work =
            solver.unspent_work() as f64 + self.expected_work(subproblem, shared) * shared.puzzles as f64;
        let cost = shared.work_limit(subproblem.solver);
        size > 0.0 && cost.is_finite() && work >= cost
    }

    fn expected_work(&self, subproblem: &Subproblem, shared: &SharedTables) -> f64 {
        let solver = &shared.solvers[subproblem.solver];
        let size = solver.iteration_size(subproblem.bound);
        let weight = if self.first.is_some() { COUNTING_WEIGHT } else { SEARCH_WEIGHT };
        if solver.is_predictable() || size == f64::MAX { size * weight } else { 0.0 }
    }

    /// The first solution at the least distance.
    fn iterate(
        &mut self,
        shared: &SharedTables,
        threads: usize,
        budget: Budget,
    ) -> Result<Option<Vec<Label>>, Interruption> {
        let distance = self.bound();
        let mut first: Option<Vec<Label>> = None;
        let nearest = self.subproblems.iter_mut().filter(|subproblem| subproblem.bound == distance);
        for (searched, subproblem) in (1usize..).zip(nearest) {
            if searched.is_multiple_of(TARGETS_PER_CHECK) {
                budget.check()?;
            }
            let limits =
                IterationLimits { threads, work_limit: shared.work_limit(subproblem.solver), budget };
            let found = shared.solvers[subproblem.solver].search(
                &subproblem.board,
                distance,
                limits,
                &mut self.nodes,
            );
            match found? {
                Some(path) => {
                    debug_assert_eq!(path.len(), distance);
                    self.cost = Some(distance);
                    first = first.into_iter().chain([path]).min();
                }
                None => subproblem.bound += 1,
            }
        }
        Ok(first)
    }

    /// If the goal states are too many to store, there is no perimeter, and IDA* alone cannot prove that there is
    /// no solution. So a breadth-first search from the start, which can run out of states, gets a part of the work.
    fn reaches_no_goal(&mut self, shared: &SharedTables, budget: Budget) -> Result<bool, Stop> {
        if self.nodes < self.breadth_first_at
            || self.subproblems.iter().all(|subproblem| shared.solvers[subproblem.solver].has_perimeter())
        {
            return Ok(false);
        }
        self.breadth_first_at = 2 * self.nodes;
        reaches_no_goal(
            &PlainRotation::new(self.rotation),
            self.nodes as usize / NODES_PER_BREADTH_FIRST_STATE,
            budget,
        )
    }

    fn count(&mut self, shared: &SharedTables, budget: Budget) -> Result<Found, Stop> {
        let (mut meter, distance) = (Meter::new(budget), self.bound());
        let mut parts = Vec::new();
        for subproblem in self.nearest() {
            let (solver, before) = (&shared.solvers[subproblem.solver], meter.nodes);
            parts.extend(solver.routes(&subproblem.board, distance, &mut meter)?);
            solver.add_work(meter.nodes - before);
        }
        self.nodes += meter.nodes;
        let commute = |a, b| self.rotation.layout.moves.commute(a as usize, b as usize);
        Found::among(
            &Routes::union(parts, &mut meter)?,
            distance as u128,
            self.query.wanted,
            &commute,
            &mut meter,
        )
    }
}
