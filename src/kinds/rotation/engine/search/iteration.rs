//! One iteration of IDA*: every sequence of one length that the automaton allows, in dictionary order, until one
//! ends in the perimeter.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::kinds::rotation::engine::tables::Tables;
use crate::kinds::rotation::engine::tables::automaton::{History, MoveAutomaton};
use crate::kinds::rotation::engine::tables::packing::State;
use crate::search::{Budget, Label, Stop};

/// Nodes between two looks at the clock.
const NODES_PER_CHECK: u64 = 8192;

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
    /// The leaves of a subtree this deep are probed together, so that their cache misses overlap.
    batch_depth: usize,
    /// Subtrees this deep are what threads claim, in dictionary order.
    subtree_depth: usize,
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
        let batch_depth = length_with(48.0).min(12);
        let subtree_depth = match threads {
            1 => ahead,
            _ => length_with(4000.0).max(ahead - length_with(100_000.0)).max(batch_depth),
        };
        debug_assert!(batch_depth <= subtree_depth && subtree_depth <= ahead);
        let (next_subtree, first_ended) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let radius = tables.perimeter.radius();
        let iteration = Self {
            tables,
            budget,
            work_limit,
            radius,
            batch_depth,
            subtree_depth,
            next_subtree,
            first_ended,
            nodes: 0.into(),
        };
        let work = |_| Worker::new(&iteration).run(&start, ahead);
        let results: Vec<_> =
            if threads == 1 { vec![work(0)] } else { (0..threads).into_par_iter().map(work).collect() };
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
    leaves: Vec<State<N>>,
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
        if left != self.iteration.subtree_depth {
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
        if left <= self.iteration.batch_depth {
            self.leaves.clear();
            self.collect_leaves(state, history, left);
            self.unreported += self.leaves.len() as u64 + 1;
            let Some(leaf) = tables.perimeter.first_known(&tables.packing, &self.leaves) else {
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
        let successors = automaton
            .allowed(history)
            .iter()
            .map(|&(number, history)| (packing.forward.apply(number.into(), state), history));
        match left {
            0 => self.leaves.push(*state),
            _ if self.is_cut_off(state, left) => {}
            1 => self.leaves.extend(successors.map(|(next, _)| next)),
            _ => successors.for_each(|(next, history)| self.collect_leaves(&next, history, left - 1)),
        }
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
