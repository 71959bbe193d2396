//! One iteration of IDA*: every sequence of one length that the automaton allows, in dictionary order, until one
//! ends in the perimeter.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::kinds::rotation::engine::parallel;
use crate::kinds::rotation::engine::tables::Tables;
use crate::kinds::rotation::engine::tables::automaton::{History, MoveAutomaton};
use crate::kinds::rotation::engine::tables::packing::State;
use crate::search::{Budget, Label, Stop};

/// Nodes between two looks at the clock.
const NODES_PER_CHECK: u64 = 8192;
/// A batch has about this many leaves, unless the search hardly branches.
const BATCH_LEAVES: f64 = 48.0;
const MAX_BATCH_HEIGHT: usize = 12;
/// A thread's subtree must be worth claiming, and they must be few enough for every thread to walk past them all.
const MIN_SUBTREE_LEAVES: f64 = 4000.0;
const MAX_SUBTREES: f64 = 100_000.0;

/// What an iteration may use.
#[derive(Clone, Copy)]
pub struct IterationLimits<'a> {
    pub threads: usize,
    /// The cost of the tables' next upgrade. The iteration ends once that much work is done.
    pub work_limit: f64,
    pub budget: Budget<'a>,
}

/// Why an iteration ended without its result.
#[derive(Clone, Copy, Debug)]
pub enum Interruption {
    Stopped(Stop),
    /// The work limit is reached, so the tables should grow first.
    UpgradeDue,
    /// Another thread has found an earlier solution.
    Overtaken,
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Interruption::Stopped(stop)
    }
}

pub struct Iteration<'a, const N: usize> {
    tables: &'a Tables<N>,
    budget: Budget<'a>,
    work_limit: f64,
    radius: usize,
    /// The leaves of a subtree this high are probed together, so that their cache misses overlap.
    batch_height: usize,
    /// Subtrees this high are what threads claim, in dictionary order.
    subtree_height: usize,
    next_subtree: AtomicUsize,
    /// The earliest subtree in which a thread has found a solution or been interrupted.
    first_ended: AtomicUsize,
    nodes: AtomicU64,
}

impl<'a, const N: usize> Iteration<'a, N> {
    /// The dictionary-first solution that is `ahead` moves longer than the perimeter's radius, given that there is
    /// no shorter one. Adds the nodes it took to `nodes`.
    pub fn run(
        tables: &'a Tables<N>,
        start: State<N>,
        ahead: usize,
        IterationLimits { threads, work_limit, budget }: IterationLimits<'a>,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Label>>, Interruption> {
        let length_with = |sequences| tables.automaton.length_with(sequences, ahead);
        let batch_height = length_with(BATCH_LEAVES).min(MAX_BATCH_HEIGHT);
        let subtree_height = match threads {
            1 => ahead,
            _ => length_with(MIN_SUBTREE_LEAVES).max(ahead - length_with(MAX_SUBTREES)).max(batch_height),
        };
        debug_assert!(batch_height <= subtree_height && subtree_height <= ahead);
        #[cfg(test)]
        if subtree_height < ahead {
            cov_mark::hit!(split_among_threads);
        }
        let (next_subtree, first_ended) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let radius = tables.perimeter.radius();
        let iteration = Self {
            tables,
            budget,
            work_limit,
            radius,
            batch_height,
            subtree_height,
            next_subtree,
            first_ended,
            nodes: 0.into(),
        };
        let work = |_, result: &mut _| *result = Worker::new(&iteration).run(&start, ahead);
        let mut results = vec![(0, Ok(None)); threads];
        parallel::for_each_mut(&mut results, work);
        *nodes += iteration.nodes.into_inner();
        // A success counts only if every earlier subtree was searched to its end.
        let first = results
            .into_iter()
            .filter(|(_, result)| !matches!(result, Ok(None)))
            .min_by_key(|(subtree, _)| *subtree);
        first.map_or(Ok(None), |(_, result)| result)
    }
}

struct Worker<'a, const N: usize> {
    iteration: &'a Iteration<'a, N>,
    tables: &'a Tables<N>,
    /// The subtree that it has claimed, and how many it has passed.
    subtree: usize,
    passed: usize,
    path: Vec<Label>,
    /// The batch is the first `leaf_count`. The rest is room for more.
    leaves: Vec<State<N>>,
    leaf_count: usize,
    unreported: u64,
}

impl<'a, const N: usize> Worker<'a, N> {
    fn new(iteration: &'a Iteration<'a, N>) -> Self {
        let subtree = iteration.next_subtree.fetch_add(1, Relaxed);
        Self {
            iteration,
            tables: iteration.tables,
            subtree,
            passed: 0,
            path: Vec::new(),
            leaves: Vec::new(),
            leaf_count: 0,
            unreported: 0,
        }
    }

    fn run(mut self, start: &State<N>, ahead: usize) -> (usize, Result<Option<Vec<Label>>, Interruption>) {
        let result = self.descend(start, MoveAutomaton::START, ahead);
        if !matches!(result, Ok(false)) {
            self.iteration.first_ended.fetch_min(self.subtree, Relaxed);
        }
        self.report();
        (self.subtree, result.map(|found| found.then_some(self.path)))
    }

    /// Every thread walks the same top of the tree, and enters only the subtrees that it claims.
    fn descend(&mut self, state: &State<N>, history: History, left: usize) -> Result<bool, Interruption> {
        if left != self.iteration.subtree_height {
            return self.expand(state, history, left);
        }
        self.passed += 1;
        if self.passed <= self.subtree {
            return Ok(false);
        }
        let found = self.expand(state, history, left)?;
        if !found {
            self.subtree = self.iteration.next_subtree.fetch_add(1, Relaxed);
        }
        Ok(found)
    }

    fn expand(&mut self, state: &State<N>, history: History, left: usize) -> Result<bool, Interruption> {
        let tables = self.tables;
        if self.unreported >= NODES_PER_CHECK {
            self.check_in()?;
        }
        if left <= self.iteration.batch_height {
            self.leaf_count = 0;
            self.collect_leaves(state, history, left);
            self.unreported += self.leaf_count as u64 + 1;
            let Some(leaf) = tables.perimeter.first_known(&tables.packing, &self.leaves[..self.leaf_count])
            else {
                return Ok(false);
            };
            let is_retraced = self.retrace(state, history, left, &leaf);
            debug_assert!(is_retraced);
            tables.perimeter.walk(&tables.packing, leaf, &mut self.path);
            return Ok(true);
        }
        if self.is_cut_off(state, left) {
            return Ok(false);
        }
        for &(number, history) in tables.automaton.allowed(history) {
            self.path.push(number.into());
            if self.descend(&tables.packing.forward.apply(number.into(), state), history, left - 1)? {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }

    #[inline]
    fn is_cut_off(&mut self, state: &State<N>, left: usize) -> bool {
        self.unreported += 1;
        self.tables.is_cut_off(state, left + self.iteration.radius, &mut self.unreported)
    }

    fn collect_leaves(&mut self, state: &State<N>, history: History, left: usize) {
        let Tables { packing, automaton, .. } = self.tables;
        match left {
            0 => self.next_leaves(1)[0] = *state,
            _ if self.is_cut_off(state, left) => {}
            // Plain loops: an adaptor's `fold` may be compiled in another codegen unit, and then not inlined.
            1 => {
                let allowed = automaton.allowed(history);
                for (leaf, &(number, _)) in self.next_leaves(allowed.len()).iter_mut().zip(allowed) {
                    *leaf = packing.forward.apply(number.into(), state);
                }
            }
            _ => {
                for &(number, history) in automaton.allowed(history) {
                    self.collect_leaves(&packing.forward.apply(number.into(), state), history, left - 1);
                }
            }
        }
    }

    /// Room for `count` more leaves of the batch.
    #[inline(always)]
    fn next_leaves(&mut self, count: usize) -> &mut [State<N>] {
        let first = self.leaf_count;
        self.leaf_count += count;
        if self.leaves.len() < self.leaf_count {
            self.leaves.resize(2 * self.leaf_count, [0; N]);
        }
        &mut self.leaves[first..self.leaf_count]
    }

    /// Adds the first way to a leaf. Finding it again is cheaper than keeping a path for every leaf.
    fn retrace(&mut self, state: &State<N>, history: History, left: usize, leaf: &State<N>) -> bool {
        if left == 0 {
            return state == leaf;
        }
        for &(number, history) in self.tables.automaton.allowed(history) {
            self.path.push(number.into());
            if self.retrace(&self.tables.packing.forward.apply(number.into(), state), history, left - 1, leaf)
            {
                return true;
            }
            self.path.pop();
        }
        false
    }

    fn report(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.unreported);
        self.iteration.nodes.fetch_add(nodes, Relaxed);
        self.tables.add_work(nodes)
    }

    fn check_in(&mut self) -> Result<(), Interruption> {
        self.iteration.budget.check()?;
        if self.iteration.first_ended.load(Relaxed) < self.subtree {
            return Err(Interruption::Overtaken);
        }
        if self.report() as f64 >= self.iteration.work_limit { Err(Interruption::UpgradeDue) } else { Ok(()) }
    }
}
