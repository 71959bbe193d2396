//! One iteration of IDA*: every sequence of one length that the automaton allows, in dictionary order, until one
//! ends in the perimeter.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::kinds::rotation::engine::parallel;
use crate::kinds::rotation::engine::tables::{BloomFilter, Tables};
use crate::kinds::rotation::engine::tree::{Batch, MoveAutomaton, Sweep};
use crate::runtime::{Budget, Stop};
use crate::search::Label;

/// Work between two looks at the clock.
const WORK_PER_CHECK: u64 = 32_768;
/// The work of a batch, besides its boards. It is what counts where the search hardly branches.
pub const BATCH_COST: u64 = 8;
/// The work of showing a board to [`Finish::is_reached`].
const FINISH_COST: u64 = 12;
/// A thread's subtree must be worth claiming, and they must be few enough for every thread to walk past them all.
const MIN_SUBTREE_LEAVES: f64 = 8000.0;
const MAX_SUBTREES: f64 = 20_000.0;

/// What an iteration may use.
#[derive(Clone, Copy)]
pub struct IterationLimits<'a> {
    pub threads: usize,
    /// The iteration ends for an upgrade once the tables have this much unspent work.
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

/// Where the sequences end.
#[derive(Clone, Copy)]
pub struct Finish<'a> {
    /// The moves that a solution still has from there.
    pub left: usize,
    /// Spares `is_reached` most boards.
    pub filter: Option<&'a BloomFilter>,
    pub is_reached: &'a (dyn Fn(&[u8]) -> Result<bool, Stop> + Sync),
}

pub struct Iteration<'a> {
    tables: &'a Tables,
    start: &'a [u8],
    length: usize,
    finish: Finish<'a>,
    limits: IterationLimits<'a>,
    /// The subtrees at this depth are what threads claim, in dictionary order.
    split: usize,
    next_subtree: AtomicUsize,
    /// The earliest subtree in which a thread has found a solution or been interrupted.
    first_ended: AtomicUsize,
    nodes: AtomicU64,
}

type Ending = Result<Option<Vec<Label>>, Interruption>;

impl<'a> Iteration<'a> {
    /// The way to `finish` of the dictionary-first solution of this `length`, given that there is no shorter
    /// one. Adds the nodes it took to `nodes`.
    pub fn run(
        tables: &'a Tables,
        start: &'a [u8],
        length: usize,
        finish: Finish<'a>,
        limits: IterationLimits<'a>,
        nodes: &mut u64,
    ) -> Ending {
        let ahead = length - tables.reach(length).max(finish.left);
        let length_with = |sequences| tables.forward.automaton.length_with(sequences, ahead);
        let split = match limits.threads {
            1 => 0,
            _ => (ahead - length_with(MIN_SUBTREE_LEAVES)).min(length_with(MAX_SUBTREES)),
        };
        #[cfg(test)]
        if split > 0 {
            cov_mark::hit!(split_among_threads);
        }
        let (next_subtree, first_ended) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let iteration =
            Self { tables, start, length, finish, limits, split, next_subtree, first_ended, nodes: 0.into() };
        let mut results = vec![(0, Ok(None)); if split == 0 { 1 } else { limits.threads }];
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
    /// The subtree that it has claimed.
    subtree: usize,
    /// Not yet reported.
    nodes: u64,
    work: u64,
}

impl<'a> Worker<'a> {
    fn new(iteration: &'a Iteration<'a>) -> Self {
        Self { iteration, subtree: iteration.next_subtree.fetch_add(1, Relaxed), nodes: 0, work: 0 }
    }

    fn run(mut self) -> (usize, Ending) {
        let result = self.search_claimed();
        if !matches!(result, Ok(None)) {
            self.iteration.first_ended.fetch_min(self.subtree, Relaxed);
        }
        self.report();
        (self.subtree, result)
    }

    /// Every thread walks the same top of the tree, and enters only the subtrees that it claims.
    fn search_claimed(&mut self) -> Ending {
        let &Iteration { tables, start, length, finish, split, .. } = self.iteration;
        let mut subtree = Sweep::new(&tables.forward, length - finish.left - split);
        if split == 0 {
            subtree.start_at(start, MoveAutomaton::START);
            return self.search(&mut subtree);
        }
        let (mut top, mut passed) = (Sweep::new(&tables.forward, split), 0);
        top.start_at(start, MoveAutomaton::START);
        while let Some((depth, batch)) = top.next_batch() {
            if depth < split {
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

    fn search(&mut self, subtree: &mut Sweep) -> Ending {
        let &Iteration { length, finish, split, .. } = self.iteration;
        while let Some((depth, batch)) = subtree.next_batch() {
            let left = length - split - depth;
            self.prune(batch, left)?;
            if left == finish.left {
                finish.filter.inspect(|filter| filter.sift(batch));
                for index in 0..batch.len() {
                    self.work += FINISH_COST;
                    if (finish.is_reached)(batch.board(index))? {
                        return Ok(Some(subtree.path(index)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Drops boards that cannot be just `left` moves from the goal.
    fn prune(&mut self, batch: &mut Batch, left: usize) -> Result<(), Interruption> {
        let tables = self.iteration.tables;
        self.nodes += batch.len() as u64;
        self.work += batch.len() as u64 + BATCH_COST;
        match tables.filters.at(left) {
            Some(filter) => {
                filter.sift(batch);
                #[cfg(test)]
                if batch.len() > 0 {
                    cov_mark::hit!(found_in_the_bloom_filter);
                }
            }
            None => self.work += tables.cut_off(batch, left),
        }
        if self.work >= WORK_PER_CHECK { self.check_in() } else { Ok(()) }
    }

    fn report(&mut self) -> u64 {
        self.iteration.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
        self.iteration.tables.add_work(std::mem::take(&mut self.work))
    }

    fn check_in(&mut self) -> Result<(), Interruption> {
        let Iteration { limits, first_ended, .. } = self.iteration;
        limits.budget.check()?;
        if first_ended.load(Relaxed) < self.subtree {
            return Err(Interruption::Overtaken);
        }
        if self.report() as f64 >= limits.work_limit { Err(Interruption::UpgradeDue) } else { Ok(()) }
    }
}
