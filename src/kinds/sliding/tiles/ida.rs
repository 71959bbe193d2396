//! IDA* with additive pattern databases. It finds the dictionary-first of the shortest solutions.
//!
//! An iteration expands the top of its tree breadth first, and then searches below each *stretch* of the last level in
//! turn. Idle workers take stretches too.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use parking_lot::Mutex;

use super::board::Board;
use super::tables::Tables;
use super::tree::{Level, MAX_BATCH, Scratch, Tree};
use crate::kinds::sliding::frame::{Square, first};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{Bound, Cost};

/// The top of the tree ends at the first level that has this many nodes.
const TOP_WIDTH: usize = 512;
/// How many nodes of that level a stretch has.
const STRETCH: usize = 32;
/// The nodes that are expanded at once take at most this much memory, so that they stay in the CPU's cache.
const BATCH_BYTES: usize = 24 << 10;
/// How many nodes are expanded between two checks of the budget.
const NODES_PER_POLL: u64 = 2048;
/// An iteration asks for help once it has expanded this many nodes.
const NODES_BEFORE_HELP: u64 = 8192;

pub(crate) struct TileSolver<'a> {
    tables: Arc<Tables>,
    key: Vec<u8>,
    budget: Budget<'a>,
    pub nodes: u64,
}

/// Why a search has ended before it had tried everything.
enum Break {
    Stopped(Stop),
    /// Better tables are paid for, with which the iteration is to start again.
    Outgrown,
    /// Another thread has ended the iteration in an earlier stretch.
    Overtaken,
}

impl From<Stop> for Break {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// The index of a node in its level, and the way from there to a goal, last square first.
type Way = (usize, Vec<Square>);

impl<'a> TileSolver<'a> {
    /// A solver for the boards that have the frame and the goal of `board`.
    pub(crate) fn new(board: &Board, budget: Budget<'a>) -> Self {
        let key = Tables::key(board);
        Self { tables: budget.runtime.tables.share(&key, || Tables::new(board)), key, budget, nodes: 0 }
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.tables.bytes()
    }

    /// Finds the first of the shortest solutions. If a `length` is given, it must be known that none is shorter, and no
    /// longer one is sought.
    pub(crate) fn solve(&mut self, board: &Board, length: Option<u32>) -> Result<Option<Vec<Square>>, Bound> {
        // If the gap has only one place in the goal, the lengths of all solutions have one parity.
        let last_gap = Some(board.last_gaps()).filter(|gaps| gaps.is_power_of_two()).map(first);
        let parity = last_gap.map(|square| u32::from(board.frame.distance(board.gap, square)) % 2);
        let possible = |least: u32| least + u32::from(parity.is_some_and(|parity| parity != least % 2));
        let (Self { tables, budget, nodes, .. }, mut bound) = (self, length.unwrap_or(0));
        let stopped = |bound: u32, stop| Bound::at_least(Cost::whole(bound.into()), stop);
        loop {
            let (rank, databases, automaton) = tables.best(*budget).map_err(|stop| stopped(bound, stop))?;
            let Some(tree) = Tree::new(board, &databases, automaton) else { return Ok(None) };
            loop {
                bound = possible(bound.max(tree.root.nodes[0].estimate()));
                if length.is_some_and(|length| bound > length) {
                    return Ok(None);
                }
                let iteration = Iteration::new(&tree, tables, rank, *budget);
                let ended = iteration.run(bound);
                *nodes += iteration.nodes.into_inner();
                match ended {
                    Ok(None) => bound += 1,
                    Ok(found) => return Ok(found),
                    Err(Break::Stopped(stop)) => return Err(stopped(bound, stop)),
                    Err(Break::Outgrown | Break::Overtaken) => break,
                }
            }
        }
    }
}

impl Drop for TileSolver<'_> {
    fn drop(&mut self) {
        self.budget.runtime.tables.put(
            std::mem::take(&mut self.key),
            self.tables.bytes(),
            self.tables.clone(),
        );
    }
}

/// What the threads of one iteration share.
struct Iteration<'a> {
    tree: &'a Tree<'a>,
    tables: &'a Tables,
    rank: usize,
    budget: Budget<'a>,
    nodes: AtomicU64,
    next_stretch: AtomicUsize,
    /// The first stretch that has ended with a solution or a break, and that ending.
    last_stretch: AtomicUsize,
    ending: Mutex<Result<Option<Way>, Break>>,
}

impl<'a> Iteration<'a> {
    fn new(tree: &'a Tree, tables: &'a Tables, rank: usize, budget: Budget<'a>) -> Self {
        let (nodes, next_stretch) = Default::default();
        Self {
            tree,
            tables,
            rank,
            budget,
            nodes,
            next_stretch,
            last_stretch: usize::MAX.into(),
            ending: Mutex::new(Ok(None)),
        }
    }

    /// Finds the first solution of exactly `moves` moves.
    fn run(&self, moves: u32) -> Result<Option<Vec<Square>>, Break> {
        let (mut searcher, mut top) = (Searcher::new(self), Vec::<Level>::new());
        let mut left = moves;
        while let level = top.last().unwrap_or(&self.tree.root)
            && left > 0
            && (1..TOP_WIDTH).contains(&level.nodes.len())
        {
            let mut children = Level::default();
            left -= 1;
            for parents in searcher.batches(0..level.nodes.len()) {
                searcher.expand(level, parents, left, &mut children)?;
            }
            top.push(children);
        }
        let level = top.last().unwrap_or(&self.tree.root);
        while searcher.take_stretch(level, left) {
            let is_long = self.nodes.load(Relaxed) > NODES_BEFORE_HELP;
            let helpers = self.budget.runtime.workers.recruit(if is_long { usize::MAX } else { 0 });
            if helpers.count() > 0 {
                let job = || Searcher::new(self).take_all(level, left);
                helpers.run(std::iter::repeat_n(job, helpers.count()), || searcher.take_all(level, left));
            }
        }
        drop(searcher);
        let Some((mut index, mut way)) = std::mem::replace(&mut *self.ending.lock(), Ok(None))? else {
            return self.budget.check().map(|()| None).map_err(Break::from);
        };
        for level in top.iter().rev() {
            way.push(level.nodes[index].gap);
            index = level.nodes[index].parent as usize;
        }
        way.reverse();
        Ok(Some(way))
    }
}

/// One thread's part in an iteration.
struct Searcher<'a> {
    iteration: &'a Iteration<'a>,
    stretch: usize,
    /// The levels that are not in use, which are kept for their capacity.
    spare: Vec<Level>,
    scratch: Box<Scratch>,
    meter: Meter<'a>,
    unpaid: u64,
}

impl<'a> Searcher<'a> {
    fn new(iteration: &'a Iteration) -> Self {
        Self {
            iteration,
            stretch: 0,
            spare: Vec::new(),
            scratch: Scratch::new(),
            meter: Meter::new(iteration.budget),
            unpaid: 0,
        }
    }

    fn take_all(&mut self, level: &Level, moves: u32) {
        while self.take_stretch(level, moves) {}
    }

    /// Searches the next stretch of `level`, and returns whether there was one that still matters.
    fn take_stretch(&mut self, level: &Level, moves: u32) -> bool {
        let Iteration { next_stretch, last_stretch, ending, .. } = self.iteration;
        self.stretch = next_stretch.fetch_add(1, Relaxed);
        let nodes = self.stretch * STRETCH..level.nodes.len().min((self.stretch + 1) * STRETCH);
        if nodes.is_empty() || self.stretch > last_stretch.load(Relaxed) {
            return false;
        }
        let ended = self.descend(level, nodes, moves);
        if !matches!(ended, Ok(None)) {
            let mut ending = ending.lock();
            if self.stretch < last_stretch.fetch_min(self.stretch, Relaxed) {
                *ending = ended;
            }
        }
        true
    }

    /// Finds the first goal that lies `moves` below one of the `nodes` of `level`.
    fn descend(&mut self, level: &Level, nodes: Range<usize>, moves: u32) -> Result<Option<Way>, Break> {
        if moves == 0 || nodes.is_empty() {
            return Ok(nodes.min().map(|index| (index, Vec::new())));
        }
        let mut children = self.spare.pop().unwrap_or_default();
        for parents in self.batches(nodes) {
            children.nodes.clear();
            self.expand(level, parents, moves - 1, &mut children)?;
            if let Some((index, mut way)) = self.descend(&children, 0..children.nodes.len(), moves - 1)? {
                way.push(children.nodes[index].gap);
                return Ok(Some((children.nodes[index].parent as usize, way)));
            }
        }
        self.spare.push(children);
        Ok(None)
    }

    fn batches(&self, nodes: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = (BATCH_BYTES / self.iteration.tree.node_bytes()).clamp(1, MAX_BATCH);
        nodes.clone().step_by(size).map(move |start| start..nodes.end.min(start + size))
    }

    fn expand(
        &mut self,
        level: &Level,
        parents: Range<usize>,
        bound: u32,
        children: &mut Level,
    ) -> Result<(), Break> {
        self.unpaid += parents.len() as u64;
        if self.unpaid >= NODES_PER_POLL {
            self.iteration.budget.check()?;
            if self.pay() {
                return Err(Break::Outgrown);
            } else if self.stretch > self.iteration.last_stretch.load(Relaxed) {
                return Err(Break::Overtaken);
            }
        }
        Ok(self.iteration.tree.expand(
            (level, parents),
            bound,
            children,
            &mut self.scratch,
            &mut self.meter,
        )?)
    }

    /// Counts the nodes since the last payment, and returns whether better tables are due.
    fn pay(&mut self) -> bool {
        let (Iteration { tables, rank, budget, nodes, .. }, unpaid) =
            (self.iteration, std::mem::take(&mut self.unpaid));
        nodes.fetch_add(unpaid, Relaxed);
        tables.pay(unpaid, *rank, *budget)
    }
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        self.pay();
    }
}
