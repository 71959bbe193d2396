//! Solves a batch: sorts its puzzles by the tables that they need, and has each set share them.

mod alternation;
mod puzzle;
mod targets;

use std::sync::OnceLock;
use std::time::Instant;

use puzzle::{PuzzleSearch, Subproblem};
use rayon::prelude::*;
use smallvec::SmallVec;
use targets::{RecentTargets, Targets};

use super::search::solver::{self, Solver};
use crate::kinds::rotation::{Rotation, target};
use crate::model::{Batch, Outcome, Query, Task};
use crate::search::Budget;

/// Bounds the searches in memory at once. Tables wait in the table cache from one chunk to the next.
const CHUNK: usize = 1 << 14;

/// The numbers of a puzzle's targets, in rising order. Puzzles with the same ones are solved together.
type TargetSet = SmallVec<[usize; 3]>;

pub fn solve_batch(batch: &Batch) {
    for chunk in (0..batch.tasks.len()).step_by(CHUNK) {
        let targets = Targets::default();
        let prepare = |recent: &mut RecentTargets, index| prepare(batch, index, recent, &targets);
        let indices = (chunk..batch.tasks.len().min(chunk + CHUNK)).into_par_iter().with_min_len(256);
        let mut prepared: Vec<_> = indices.map_init(RecentTargets::default, prepare).collect();
        prepared.sort_by_cached_key(|(set, _)| set.clone());
        let targets = targets.into_numbered();

        for sharing in prepared.chunk_by_mut(|a, b| a.0 == b.0) {
            let needed: Vec<_> = sharing[0].0.iter().map(|&number| &targets[number]).collect();
            let mut solvers: Vec<Box<dyn Solver>> = Vec::new();
            for known in &needed {
                let cached = batch.memory.take_cached(&known.key);
                solvers.push(cached.unwrap_or_else(|| solver::new(&known.moves, &known.target)));
            }
            let searches = sharing.iter_mut().map(|(_, search)| search).collect();
            alternation::solve(searches, &mut solvers, batch.memory, batch.done);
            for (known, mut solver) in needed.into_iter().zip(solvers) {
                solver.forget_refusals();
                batch.memory.cache(known.key.clone(), solver.bytes(), solver);
            }
        }
    }
}

pub fn solve_one(model: &Rotation, query: &Query, budget: Budget) -> Outcome {
    let outcome = OnceLock::new();
    solve_batch(&Batch {
        tasks: &[Task { model, query, cancel: budget.cancel }],
        timeout: budget.deadline.saturating_duration_since(Instant::now()),
        memory: budget.memory,
        done: &|_, solved| drop(outcome.set(solved)),
    });
    outcome.into_inner().expect("every task of a batch gets an outcome")
}

fn prepare<'a>(
    batch: &Batch<'a>,
    index: usize,
    recent: &mut RecentTargets,
    targets: &Targets,
) -> (TargetSet, PuzzleSearch<'a>) {
    let task = &batch.tasks[index];
    let rotation: &Rotation = task.model.downcast().expect("a batch solver is given only its own models");
    let mut search = PuzzleSearch::new(index, rotation, task.query, task.cancel, batch.timeout);
    let number = |(target, board)| (targets.number(&rotation.layout.moves, target, recent), board);
    let numbered: SmallVec<[_; 3]> = target::reduce(rotation).into_iter().map(number).collect();
    let mut set: TargetSet = numbered.iter().map(|&(number, _)| number).collect();
    set.sort_unstable();
    set.dedup();
    for (number, board) in numbered {
        let solver = set.partition_point(|&other| other < number);
        search.subproblems.push(Subproblem { solver, board, bound: 0 });
    }
    (set, search)
}
