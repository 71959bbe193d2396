//! One puzzle's iterative deepening, which can pause while its tables grow.

use std::time::{Duration, Instant};

use smallvec::SmallVec;

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::engine::search::solver::Solver;
use crate::kinds::rotation::engine::search::{Interruption, IterationLimits};
use crate::kinds::rotation::plain_problem::PlainRotation;
use crate::kinds::rotation::proof::{EXHAUSTED, LACKS_TILES};
use crate::layout::moves::Cells;
use crate::model::{Outcome, Query};
use crate::search::{
    Budget, Cancel, Found, GaveUp, Label, Memory, Meter, Routes, Searched, Stop, Wanted, reaches_no_goal,
};

/// An iteration with more leaves than this gets every thread to itself.
const PARALLEL_LEAVES: f64 = 300_000.0;
/// The expected work of an iteration, for each of its leaves. A search ends early if it finds a solution.
const SEARCH_WEIGHT: f64 = 0.25;
/// Counting never ends early, and probes its leaves one at a time.
const COUNTING_WEIGHT: f64 = 4.0;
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
    /// The tables of this solver should grow first.
    ForUpgrade(usize),
}

/// What searches share while the tables stand still.
pub struct SharedTables<'a> {
    pub solvers: &'a [Box<dyn Solver>],
    /// For each solver, the cost of its next upgrade; infinite if it has none.
    pub upgrade_costs: &'a [f64],
    /// How many puzzles are still being searched.
    pub puzzles: usize,
    pub memory: &'a Memory,
}

pub struct PuzzleSearch<'a> {
    pub index: usize,
    rotation: &'a Rotation,
    query: &'a Query,
    cancel: &'a Cancel,
    pub subproblems: SmallVec<[Subproblem; 3]>,
    /// The cost, once it is proved and the count is still to come.
    cost: Option<usize>,
    pub time_left: Duration,
    time: Duration,
    nodes: u64,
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
            time_left,
            time: Duration::ZERO,
            nodes: 0,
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

    /// `threads` is `None` while puzzles are searched side by side, each on one thread.
    pub fn advance(&mut self, shared: &SharedTables, threads: Option<usize>) -> Progress {
        let started = Instant::now();
        let progress = self.deepen(shared, threads, self.budget(shared.memory, started));
        self.charge(started.elapsed());
        progress.unwrap_or_else(|stop| {
            Progress::Done(Err(GaveUp { bound: self.bound() as u128, stop }), EXHAUSTED)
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
                if let Some(subproblem) =
                    self.nearest().find(|subproblem| self.is_upgrade_due(subproblem, shared))
                {
                    return Ok(Progress::Waiting(Wait::ForUpgrade(subproblem.solver)));
                }
            }
            if self.cost.is_some() {
                return Ok(Progress::Done(Ok(Some(self.count(shared, budget)?)), proof));
            }
            if size > PARALLEL_LEAVES && threads.is_none() {
                return Ok(Progress::Waiting(Wait::ForThreads));
            }
            let threads = threads.filter(|_| size > PARALLEL_LEAVES).unwrap_or(1);
            match self.iterate(shared, threads, budget) {
                Ok(Some(path)) if self.query.wanted == Wanted::FIRST => {
                    return Ok(Progress::Done(
                        Ok(Some(Found { cost: distance as u128, paths: vec![path], count: None })),
                        proof,
                    ));
                }
                Ok(Some(_)) => self.cost = Some(distance),
                Ok(None) if self.reaches_no_goal(shared, budget)? => {
                    return Ok(Progress::Done(Ok(None), EXHAUSTED));
                }
                Ok(None) => {}
                Err((_, Interruption::Stopped(stop))) => return Err(stop),
                Err((solver, _)) => return Ok(Progress::Waiting(Wait::ForUpgrade(solver))),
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
        let (solver, cost) = (&shared.solvers[subproblem.solver], shared.upgrade_costs[subproblem.solver]);
        let size = solver.iteration_size(subproblem.bound);
        let weight = if self.cost.is_some() { COUNTING_WEIGHT } else { SEARCH_WEIGHT };
        let expected = if solver.is_predictable() { size * weight * shared.puzzles as f64 } else { 0.0 };
        size > 0.0 && cost.is_finite() && solver.unspent_work() as f64 + expected >= cost
    }

    /// The first solution at the least distance. An interruption comes with the solver that it happened in.
    fn iterate(
        &mut self,
        shared: &SharedTables,
        threads: usize,
        budget: Budget,
    ) -> Result<Option<Vec<Label>>, (usize, Interruption)> {
        let distance = self.bound();
        let mut first: Option<Vec<Label>> = None;
        for subproblem in self.subproblems.iter_mut().filter(|subproblem| subproblem.bound == distance) {
            let limits =
                IterationLimits { threads, work_limit: shared.upgrade_costs[subproblem.solver], budget };
            let found = shared.solvers[subproblem.solver].search(
                &subproblem.board,
                distance,
                limits,
                &mut self.nodes,
            );
            match found.map_err(|interruption| (subproblem.solver, interruption))? {
                Some(path) => {
                    debug_assert_eq!(path.len(), distance);
                    first = first.into_iter().chain([path]).min();
                }
                None => subproblem.bound += 1,
            }
        }
        Ok(first)
    }

    /// If the goal states are too many to store, there is no perimeter, and IDA* alone cannot prove that there is
    /// no solution. So a breadth-first search from the start, which can run out of states, gets a part of the work.
    fn reaches_no_goal(&self, shared: &SharedTables, budget: Budget) -> Result<bool, Stop> {
        if self.nodes < NODES_BEFORE_BREADTH_FIRST
            || self.subproblems.iter().all(|subproblem| shared.solvers[subproblem.solver].has_perimeter())
        {
            return Ok(false);
        }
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
        Routes::union(parts, &mut meter)?.summarize(distance as u128, self.query.wanted, &mut meter)
    }
}
