//! One iteration of IDA*: tries every sequence of one length that the automaton allows, in dictionary order,
//! until one ends in the perimeter.
//!
//! Threads claim subtrees in dictionary order. The solution in the earliest subtree wins, not the one that is
//! found first, so the answer does not depend on timing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::kinds::rotation::engine::parallel;
use crate::kinds::rotation::engine::tables::{BloomFilter, Tables};
use crate::kinds::rotation::engine::tree::{BoardBatch, MoveAutomaton, Sweep};
use crate::runtime::{Budget, Stop};
use crate::search::Label;

/// The work that a thread does between two checks of the budget and of the other threads.
const WORK_PER_CHECK: u64 = 32_768;
/// The fixed work of a batch, besides that of its boards. It dominates where the tree hardly branches.
pub(crate) const BATCH_COST: u64 = 8;
/// The work of one call to [`LeafTest::is_reached`].
const LEAF_TEST_COST: u64 = 12;
/// A subtree should have at least this many leaves, to be worth claiming.
const MIN_SUBTREE_LEAVES: f64 = 8000.0;
/// About the most subtrees that there should be, since every thread walks past the roots of them all.
const MAX_SUBTREES: f64 = 20_000.0;

/// What an iteration may use.
#[derive(Clone, Copy)]
pub(crate) struct IterationLimits<'a> {
    pub threads: usize,
    /// The iteration is interrupted for an upgrade once the tables' unspent work reaches this value.
    pub work_limit: f64,
    pub budget: Budget<'a>,
}

/// Why an iteration ended without its result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Interruption {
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

/// Says at which depth the tree ends, and which of the boards there end the search.
#[derive(Clone, Copy)]
pub(super) struct LeafTest<'a> {
    /// How many moves of a solution remain after a leaf.
    pub left: usize,
    /// Rejects most leaves before `is_reached` is called.
    pub filter: Option<&'a BloomFilter>,
    /// Whether the search should stop at this leaf.
    pub is_reached: &'a (dyn Fn(&[u8]) -> Result<bool, Stop> + Sync),
}

pub(super) struct Iteration<'a> {
    tables: &'a Tables,
    start: &'a [u8],
    length: usize,
    leaf_test: LeafTest<'a>,
    limits: IterationLimits<'a>,
    /// The subtrees at this depth are what threads claim, in dictionary order.
    split_depth: usize,
    next_subtree: AtomicUsize,
    /// The earliest subtree in which a thread has found a solution or been interrupted.
    first_ended: AtomicUsize,
    nodes: AtomicU64,
}

/// The moves to an accepted leaf, or `None` if there is no such leaf.
type IterationResult = Result<Option<Vec<Label>>, Interruption>;

impl<'a> Iteration<'a> {
    /// Searches for a solution of `length` moves, given that there is no shorter one, and returns the moves
    /// to the dictionary-first leaf that `leaf_test` accepts. Adds the nodes that it visits to `nodes`.
    pub(super) fn run(
        tables: &'a Tables,
        start: &'a [u8],
        length: usize,
        leaf_test: LeafTest<'a>,
        limits: IterationLimits<'a>,
        nodes: &mut u64,
    ) -> IterationResult {
        let ahead = length - tables.reach(length).max(leaf_test.left);
        let length_with = |sequences| tables.forward.automaton.length_with(sequences, ahead);
        let split_depth = match limits.threads {
            1 => 0,
            _ => (ahead - length_with(MIN_SUBTREE_LEAVES)).min(length_with(MAX_SUBTREES)),
        };
        #[cfg(test)]
        if split_depth > 0 {
            cov_mark::hit!(split_among_threads);
        }
        let (next_subtree, first_ended) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let iteration = Self {
            tables,
            start,
            length,
            leaf_test,
            limits,
            split_depth,
            next_subtree,
            first_ended,
            nodes: 0.into(),
        };
        let mut results = vec![(0, Ok(None)); if split_depth == 0 { 1 } else { limits.threads }];
        parallel::for_each_mut(&mut results, |_, result| *result = Worker::new(&iteration).run());
        *nodes += iteration.nodes.into_inner();
        // A success counts only if every earlier subtree was searched to its end.
        let first = results
            .into_iter()
            .filter(|(_, result)| !matches!(result, Ok(None)))
            .min_by_key(|(subtree, _)| *subtree);
        first.map_or(Ok(None), |(_, result)| result)
    }
}

struct Worker<'a> {
    iteration: &'a Iteration<'a>,
    /// The number of the subtree that this worker has claimed.
    subtree: usize,
    /// The nodes and the work since the last call to [`Self::report`].
    nodes: u64,
    work: u64,
}

impl<'a> Worker<'a> {
    fn new(iteration: &'a Iteration<'a>) -> Self {
        Self { iteration, subtree: iteration.next_subtree.fetch_add(1, Relaxed), nodes: 0, work: 0 }
    }

    fn run(mut self) -> (usize, IterationResult) {
        let result = self.search_claimed();
        if !matches!(result, Ok(None)) {
            self.iteration.first_ended.fetch_min(self.subtree, Relaxed);
        }
        self.report();
        (self.subtree, result)
    }

    /// Every thread walks the same top of the tree, and enters only the subtrees that it claims.
    fn search_claimed(&mut self) -> IterationResult {
        let &Iteration { tables, start, length, leaf_test, split_depth, .. } = self.iteration;
        let mut subtree = Sweep::new(&tables.forward, length - leaf_test.left - split_depth);
        if split_depth == 0 {
            subtree.start_at(start, MoveAutomaton::START);
            return self.search(&mut subtree);
        }
        let (mut top, mut passed) = (Sweep::new(&tables.forward, split_depth), 0);
        top.start_at(start, MoveAutomaton::START);
        while let Some((depth, batch)) = top.next_batch() {
            if depth < split_depth {
                self.prune(batch, length - depth)?;
                continue;
            }
            while let Some(index) = Some(self.subtree - passed).filter(|&index| index < top.batch().len()) {
                subtree.start_at(top.batch().board(index), top.batch().edge(index).history());
                if let Some(rest) = self.search(&mut subtree)? {
                    return Ok(Some([top.path(index), rest].concat()));
                }
                self.subtree = self.iteration.next_subtree.fetch_add(1, Relaxed);
            }
            passed += top.batch().len();
        }
        Ok(None)
    }

    fn search(&mut self, subtree: &mut Sweep) -> IterationResult {
        let &Iteration { length, leaf_test, split_depth, .. } = self.iteration;
        while let Some((depth, batch)) = subtree.next_batch() {
            let left = length - split_depth - depth;
            self.prune(batch, left)?;
            if left == leaf_test.left {
                leaf_test.filter.inspect(|filter| filter.retain_hits(batch));
                for index in 0..batch.len() {
                    self.work += LEAF_TEST_COST;
                    if (leaf_test.is_reached)(batch.board(index))? {
                        return Ok(Some(subtree.path(index)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Drops boards that cannot be exactly `left` moves from the goal.
    fn prune(&mut self, batch: &mut BoardBatch, left: usize) -> Result<(), Interruption> {
        let tables = self.iteration.tables;
        self.nodes += batch.len() as u64;
        self.work += batch.len() as u64 + BATCH_COST;
        match tables.filters.at(left) {
            Some(filter) => {
                filter.retain_hits(batch);
                #[cfg(test)]
                if batch.len() > 0 {
                    cov_mark::hit!(found_in_the_bloom_filter);
                }
            }
            None => self.work += tables.cut_off(batch, left),
        }
        if self.work >= WORK_PER_CHECK { self.check_for_interruption() } else { Ok(()) }
    }

    /// Adds this worker's counts to the shared totals, and returns the tables' unspent work.
    fn report(&mut self) -> u64 {
        self.iteration.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
        self.iteration.tables.add_work(std::mem::take(&mut self.work))
    }

    /// Fails if the budget is spent, an earlier subtree has ended the iteration, or an upgrade is due.
    fn check_for_interruption(&mut self) -> Result<(), Interruption> {
        let Iteration { limits, first_ended, .. } = self.iteration;
        limits.budget.check()?;
        if first_ended.load(Relaxed) < self.subtree {
            return Err(Interruption::Overtaken);
        }
        if self.report() as f64 >= limits.work_limit { Err(Interruption::UpgradeDue) } else { Ok(()) }
    }
}
