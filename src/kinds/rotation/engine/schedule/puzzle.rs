//! One puzzle's iterative deepening, which can pause while its tables grow.

use std::time::Duration;

use smallvec::SmallVec;

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::engine::search::{Interruption, IterationLimits, routes};
use crate::kinds::rotation::engine::tables::{Stored, Tables};
use crate::kinds::rotation::group::Reachability;
use crate::kinds::rotation::layout::moves::Cells;
use crate::kinds::rotation::plain_problem::PlainRotation;
use crate::kinds::rotation::refutation::Proof;
use crate::model::{Outcome, Verdict};
use crate::runtime::{Budget, Cancel, Instant, Meter, Runtime, Stop};
use crate::search::{Bound, Cost, Found, Label, Routes, Searched, Wanted, reaches_no_goal};

/// An iteration of more work than this, in search nodes, is run on all the threads, while other puzzles wait.
const PARALLEL_SIZE: f64 = 1_000_000.0;
/// The fraction of an iteration that a search is expected to need, since it ends early if it finds a
/// solution.
const SEARCH_WEIGHT: f64 = 0.25;
/// The expected work of counting, in iterations. Counting never ends early, and walks the top of the tree
/// again.
const COUNTING_WEIGHT: f64 = 1.5;
/// Even an iteration that is large enough to justify an *upgrade*, which enlarges the tables, is first tried for this
/// fraction of the upgrade's cost, since it may have many solutions and find one early.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// How many of a puzzle's targets are handled between two checks of the budget.
pub(crate) const TARGETS_PER_CHECK: usize = 8;
/// The nodes of IDA* after which [`PuzzleSearch::reaches_no_goal`] first tries its breadth-first search.
const NODES_BEFORE_BREADTH_FIRST: u64 = 2000;
/// That search may visit one state for every this many nodes of IDA*.
const NODES_PER_BREADTH_FIRST_STATE: u64 = 64;

/// A puzzle reduced to one of its *targets*: one way to meet a goal, such as one colour in the centre of the classic
/// board. The puzzle's distance is the least of its subproblems' distances.
pub(super) struct Subproblem {
    /// The index of its target in [`SharedTables::tables`].
    pub target: usize,
    board: Cells,
    /// A lower bound on its distance.
    bound: usize,
    /// The estimated work of the iteration at `bound`. It is 0 if the perimeter already holds the board, and
    /// `f64::MAX` if the iteration is too deep to run. It is up to date only while `bound` is the puzzle's least.
    size: f64,
    /// Whether the board has been tested against the stabiliser chain, which need be done only once.
    is_chain_tested: bool,
}

impl Subproblem {
    pub(super) fn new(target: usize, board: Cells) -> Self {
        Self { target, board, bound: 0, size: 0.0, is_chain_tested: false }
    }

    /// Raises `bound` as far as the tables allow without a search. The error is a proof that there is no
    /// solution.
    fn raise_bound(&mut self, tables: &Tables) -> Result<(), Proof> {
        let bound = tables.bound(&self.board, self.bound);
        if let Some(chain) = &tables.chain
            && bound.map_or_else(|proof| proof == Proof::Exhausted, |bound| bound > tables.radius())
            && !std::mem::replace(&mut self.is_chain_tested, true)
            && chain.reach(&self.board) == Reachability::Never
        {
            return Err(Proof::OutsideGroup);
        }
        bound.map(|bound| self.bound = bound)
    }
}

pub(super) enum Progress {
    /// The search has ended. The proof is meaningful only if the result is that there is no solution.
    Done(Searched, Proof),
    Waiting(Wait),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// The puzzle's next iteration is large enough for several threads.
    ForThreads,
    /// Some of the puzzle's tables should grow first.
    ForUpgrade,
}

/// What the searches share between two rounds of upgrades.
pub(super) struct SharedTables<'a> {
    /// The tables of each target.
    pub tables: &'a [Tables],
    /// The memory that all the tables take.
    pub bytes: usize,
    /// For each target, the cost of its next upgrade, or infinity if it has none.
    pub upgrade_costs: &'a [f64],
    /// The cost of the largest upgrade that could be finished in the time left.
    pub max_upgrade_cost: f64,
    /// How many puzzles are still being searched.
    pub puzzles: usize,
    pub runtime: &'a Runtime,
}

impl SharedTables<'_> {
    /// How much work a target's searches may have done, beyond what has paid for earlier upgrades, before an iteration
    /// gives way to the next upgrade. It is infinite if there is no next upgrade, or no time for it.
    /// The tables grow once
    ///
    /// ```text
    /// work done + expected work of this iteration × puzzles ≥ cost of the upgrade
    /// ```
    ///
    /// The second term assumes that the other puzzles will need such an iteration too.
    fn work_limit(&self, subproblem: &Subproblem, weight: f64) -> f64 {
        let cost = self.upgrade_costs[subproblem.target];
        // An iteration that is too deep to run needs the upgrade, even if there seems to be no time for it.
        if subproblem.size == f64::MAX && cost.is_finite() {
            return 0.0;
        }
        if subproblem.size == 0.0 || cost > self.max_upgrade_cost {
            return f64::INFINITY;
        }
        (cost - subproblem.size * weight * self.puzzles as f64).max(cost * TRIAL_SHARE)
    }
}

pub(super) struct PuzzleSearch<'a> {
    pub index: usize,
    rotation: &'a Rotation,
    wanted: Wanted,
    pub cancel: &'a Cancel,
    pub subproblems: SmallVec<[Subproblem; 3]>,
    /// The puzzle's cost, once some target has a solution.
    cost: Option<usize>,
    /// The dictionary-first solution over all the targets, kept while the solutions are counted or listed.
    first: Option<Vec<Label>>,
    pub time_left: Duration,
    time: Duration,
    nodes: u64,
    /// How many of `nodes` were spent on counting and listing.
    counting_nodes: u64,
    /// How many of `nodes` have already been counted toward upgrades.
    nodes_contributed: u64,
    /// The value of `nodes` at which the breadth-first search is next tried.
    breadth_first_at: u64,
}

impl<'a> PuzzleSearch<'a> {
    pub(super) fn new(
        index: usize,
        rotation: &'a Rotation,
        wanted: Wanted,
        cancel: &'a Cancel,
        time_left: Duration,
    ) -> Self {
        Self {
            index,
            rotation,
            wanted,
            cancel,
            subproblems: SmallVec::new(),
            cost: None,
            first: None,
            time_left,
            time: Duration::ZERO,
            nodes: 0,
            counting_nodes: 0,
            nodes_contributed: 0,
            breadth_first_at: NODES_BEFORE_BREADTH_FIRST,
        }
    }

    pub(super) fn budget<'m>(&self, runtime: &'m Runtime, now: Instant) -> Budget<'m>
    where
        'a: 'm,
    {
        Budget { deadline: now + self.time_left, cancel: self.cancel, runtime }
    }

    pub(crate) fn charge(&mut self, time: Duration) {
        self.time_left = self.time_left.saturating_sub(time);
        self.time += time;
    }

    pub(super) fn outcome(&mut self, searched: Searched, proof: Proof, shared: &SharedTables) -> Outcome {
        let verdict = match searched {
            Ok(None) => {
                let started = shared.runtime.clock.now();
                let verdict = self.rotation.unsolvable(proof, self.budget(shared.runtime, started));
                self.charge(shared.runtime.clock.elapsed(started));
                verdict
            }
            _ => self.rotation.verdict(searched, proof),
        };
        let nodes = self.nodes - self.counting_nodes;
        Outcome { nodes, table_bytes: shared.bytes, time: self.time, ..verdict.into() }
    }

    /// The outcome of a search that could not begin.
    pub(crate) fn unstarted(&self, stop: Stop) -> Outcome {
        Outcome { time: self.time, ..Verdict::stopped(stop).into() }
    }

    /// Returns the index of each target whose upgrade this puzzle waits for, with the puzzle's contribution
    /// to that upgrade: its work since the last call, split among those targets, plus the expected work of
    /// its next iteration.
    pub(crate) fn contributions(&mut self, shared: &SharedTables) -> Vec<(usize, f64)> {
        let due: Vec<_> =
            self.nearest().filter(|subproblem| self.is_upgrade_due(subproblem, shared)).collect();
        let done = (self.nodes - self.nodes_contributed) as f64 / due.len() as f64;
        let contribution = |subproblem: &&Subproblem| {
            let (work, cost) =
                (done + subproblem.size * self.weight(), shared.upgrade_costs[subproblem.target]);
            (subproblem.target, work.min(cost).max(1.0))
        };
        let contributions = due.iter().map(contribution).collect();
        self.nodes_contributed = self.nodes;
        contributions
    }

    /// Searches until the puzzle is finished or has to wait. `threads` is `None` while puzzles are searched
    /// side by side, each on one thread.
    pub(crate) fn advance(&mut self, shared: &SharedTables, threads: Option<usize>) -> Progress {
        let started = shared.runtime.clock.now();
        let progress = self.deepen(shared, threads, self.budget(shared.runtime, started));
        self.charge(shared.runtime.clock.elapsed(started));
        progress.unwrap_or_else(|stop| {
            let cost = Cost::whole(self.bound() as u128);
            let searched = match self.first.take() {
                Some(first) => Ok(Some(Found::stopped(cost, first, self.wanted, stop))),
                None => Err(Bound { cost, is_reached: self.cost.is_some(), stop }),
            };
            Progress::Done(searched, Proof::Exhausted)
        })
    }

    /// The puzzle's cost if it is known, and otherwise the least distance that is not yet ruled out.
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
            let mut proof = Proof::LacksTiles;
            self.subproblems.retain(|subproblem| {
                subproblem
                    .raise_bound(&shared.tables[subproblem.target])
                    .map_err(|reason| proof = reason)
                    .is_ok()
            });
            if self.subproblems.is_empty() {
                return Ok(Progress::Done(Ok(None), proof));
            }
            let distance = self.bound();
            for subproblem in self.subproblems.iter_mut().filter(|subproblem| subproblem.bound == distance) {
                subproblem.size =
                    shared.tables[subproblem.target].iteration_size(&subproblem.board, distance);
            }
            let size = self.nearest().map(|subproblem| subproblem.size).fold(0.0, f64::max);
            if size > 0.0 {
                budget.check()?;
                if self.nearest().any(|subproblem| self.is_upgrade_due(subproblem, shared)) {
                    return Ok(Progress::Waiting(Wait::ForUpgrade));
                }
            }
            if size > PARALLEL_SIZE && threads.is_none() {
                return Ok(Progress::Waiting(Wait::ForThreads));
            }
            let threads = threads.filter(|_| size > PARALLEL_SIZE).unwrap_or(1);
            let searched = match self.first {
                Some(_) => self.count(shared, threads, budget).map(Some),
                None => self.iterate(shared, threads, budget).map(|first| {
                    self.first = first;
                    let first = self.first.take_if(|_| self.wanted == Wanted::FIRST);
                    first.map(|path| Found::first(Cost::whole(distance as u128), path))
                }),
            };
            match searched {
                Ok(found @ Some(_)) => return Ok(Progress::Done(Ok(found), proof)),
                Ok(None) if self.first.is_none() && self.reaches_no_goal(shared, budget)? => {
                    return Ok(Progress::Done(Ok(None), Proof::Exhausted));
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

    fn is_upgrade_due(&self, subproblem: &Subproblem, shared: &SharedTables) -> bool {
        shared.tables[subproblem.target].unspent_work() as f64 >= shared.work_limit(subproblem, self.weight())
    }

    fn weight(&self) -> f64 {
        if self.first.is_some() { COUNTING_WEIGHT } else { SEARCH_WEIGHT }
    }

    /// Runs one iteration of each nearest subproblem, and returns the dictionary-first solution that any of
    /// them finds.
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
                IterationLimits { threads, work_limit: shared.work_limit(subproblem, SEARCH_WEIGHT), budget };
            let found =
                shared.tables[subproblem.target].search(&subproblem.board, distance, limits, &mut self.nodes);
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

    /// Whether a breadth-first search from the start runs out of states without meeting a goal.
    ///
    /// If the goal states are too many to store, there is no perimeter, and IDA* alone cannot prove that
    /// there is no solution. So in that case this search gets a small part of the work.
    fn reaches_no_goal(&mut self, shared: &SharedTables, budget: Budget) -> Result<bool, Stop> {
        let has_no_perimeter =
            |subproblem: &Subproblem| matches!(shared.tables[subproblem.target].stored, Stored::GoalOnly);
        if self.nodes < self.breadth_first_at || !self.subproblems.iter().any(has_no_perimeter) {
            return Ok(false);
        }
        self.breadth_first_at = 2 * self.nodes;
        reaches_no_goal(
            &PlainRotation::new(self.rotation),
            self.nodes / NODES_PER_BREADTH_FIRST_STATE,
            budget,
        )
    }

    fn count(
        &mut self,
        shared: &SharedTables,
        threads: usize,
        budget: Budget,
    ) -> Result<Found, Interruption> {
        let (mut meter, distance) = (Meter::new(budget), self.bound());
        let part = |subproblem: &Subproblem| {
            let limits = IterationLimits {
                threads,
                work_limit: shared.work_limit(subproblem, COUNTING_WEIGHT),
                budget,
            };
            routes(&shared.tables[subproblem.target], &subproblem.board, distance, limits, &mut meter)
                .transpose()
        };
        let parts: Result<Vec<_>, _> = self.nearest().filter_map(part).collect();
        self.nodes += meter.nodes;
        self.counting_nodes += meter.nodes;
        let commute = |a, b| self.rotation.layout.moves.commute(a as usize, b as usize);
        let routes = Routes::union(parts?, &mut meter)?;
        Ok(Found::among(&routes, Cost::whole(distance as u128), self.wanted, &commute, &mut meter)?)
    }
}
