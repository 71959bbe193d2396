//! Solves a batch of rotations. Puzzles that need the same tables are grouped, and each group shares its tables.

mod alternation;
mod puzzle;
mod targets;

use std::ops::Range;
use std::sync::OnceLock;

use puzzle::{PuzzleSearch, Subproblem, TARGETS_PER_CHECK};
use rayon::prelude::*;
use smallvec::SmallVec;
pub(crate) use targets::KnownTarget;
use targets::{RecentTargets, Targets};

use super::tables::Tables;
use crate::kinds::rotation::{Rotation, target};
use crate::model::{Batch, Outcome, PathQuery, Query, Task, Verdict};
use crate::runtime::{Budget, Lease, Stop};
use crate::text::sorting::SharedSort;

/// At most this many searches are in memory at once. Tables wait in the table cache from one chunk to the next.
const CHUNK: usize = 1 << 14;

/// The numbers of a puzzle's targets, in rising order. Puzzles with equal sets are solved together.
type TargetSet = SmallVec<[usize; 3]>;

pub(crate) fn solve_batch(batch: &Batch) {
    let mut next = 0;
    while next < batch.tasks.len() {
        // The searches leave most of the memory to the tables.
        let (first, room) = (next, batch.runtime.memory.available() / 8);
        let mut bytes = 0;
        for task in batch.tasks[first..].iter().take(CHUNK) {
            let more = most_bytes(rotation_of(task));
            if next > first && bytes + more > room {
                break;
            }
            (next, bytes) = (next + 1, bytes + more);
        }
        match Lease::new(&batch.runtime.memory, bytes) {
            Ok(_lease) => solve_chunk(batch, first..next),
            Err(stop) => (first..next).for_each(|index| (batch.done)(index, Verdict::stopped(stop).into())),
        }
    }
}

fn rotation_of<'a>(task: &Task<'a>) -> &'a Rotation {
    task.model.downcast().expect("a batch solver is given only its own models")
}

/// An upper bound on the bytes that a search needs before it has any table. Each target has one board, and two
/// patterns that are each stored twice.
fn most_bytes(rotation: &Rotation) -> usize {
    let spilled = if rotation.board.spilled() { rotation.board.len() } else { 0 };
    target::most_targets(rotation) * (size_of::<Subproblem>() + 2 * size_of::<KnownTarget>() + 5 * spilled)
}

fn solve_chunk(batch: &Batch, chunk: Range<usize>) {
    let targets = Targets::default();
    let prepare = |recent: &mut RecentTargets, index| prepare(batch, index, recent, &targets);
    let mut prepared: Vec<_> = chunk
        .into_par_iter()
        .with_min_len(256)
        .map_init(RecentTargets::default, prepare)
        .flatten_iter()
        .collect();
    prepared.sort_on(|(set, _)| set.clone());
    let targets = targets.into_numbered();

    let mut groups: Vec<_> = prepared.chunk_by_mut(|a, b| a.0 == b.0).collect();
    // Small groups go first, so that they do not wait for a large one.
    groups.sort_on(|group| group.len());
    for group in groups {
        let needed: Vec<_> = group[0].0.iter().map(|&number| &targets[number]).collect();
        let mut searches: Vec<_> = group.iter_mut().map(|(_, search)| search).collect();
        let mut group_tables: Vec<Tables> = Vec::new();
        let ready = alternation::share_evenly(&mut searches, batch.runtime, |budget| {
            needed.iter().try_for_each(|known| {
                let fresh =
                    || budget.check().and_then(|()| Tables::new(known.moves, &known.target, budget.memory()));
                batch
                    .runtime
                    .tables
                    .take(&known.key())
                    .map_or_else(fresh, Ok)
                    .map(|tables| group_tables.push(tables))
            })
        });
        match ready {
            Ok(()) => alternation::solve(searches, &mut group_tables, batch.runtime, batch.done),
            Err(stop) => {
                searches.iter().for_each(|search| (batch.done)(search.index, search.unstarted(stop)))
            }
        }
        for (known, mut tables) in needed.into_iter().zip(group_tables) {
            tables.forget_refusals();
            batch.runtime.tables.put(known.key(), tables.bytes(), tables);
        }
    }
}

pub(crate) fn solve_one(model: &Rotation, query: &PathQuery, budget: Budget) -> Outcome {
    let outcome = OnceLock::new();
    solve_batch(&Batch {
        tasks: &[Task { model, query: &Query::Path(*query), cancel: budget.cancel }],
        timeout: budget.time_left(),
        runtime: budget.runtime,
        done: &|_, solved| drop(outcome.set(solved)),
    });
    outcome.into_inner().expect("every task of a batch gets an outcome")
}

/// Reduces one puzzle to its targets. Returns `None` if it runs out of time meanwhile, after reporting it as done.
fn prepare<'a>(
    batch: &Batch<'a>,
    index: usize,
    recent: &mut RecentTargets,
    targets: &Targets<'a>,
) -> Option<(TargetSet, PuzzleSearch<'a>)> {
    let (task, started) = (&batch.tasks[index], batch.runtime.clock.now());
    let rotation = rotation_of(task);
    let mut search = PuzzleSearch::new(index, rotation, task.query.wanted(), task.cancel, batch.timeout);
    let budget = search.budget(batch.runtime, started);
    let reduced: Result<(), Stop> = target::reduce(rotation).try_for_each(|(target, board)| {
        let number = targets.number(&rotation.layout.moves, target, recent);
        search.subproblems.push(Subproblem::new(number, board));
        if search.subproblems.len().is_multiple_of(TARGETS_PER_CHECK) { budget.check() } else { Ok(()) }
    });
    search.charge(budget.clock().elapsed(started));
    if let Err(stop) = reduced {
        (batch.done)(index, search.unstarted(stop));
        return None;
    }
    let mut set: TargetSet = search.subproblems.iter().map(|subproblem| subproblem.target).collect();
    set.sort_unstable();
    set.dedup();
    for subproblem in &mut search.subproblems {
        subproblem.target = set.partition_point(|&other| other < subproblem.target);
    }
    Some((set, search))
}
