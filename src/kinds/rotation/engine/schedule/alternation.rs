//! Solves puzzles that have the same targets. Searching the tables, on every thread, alternates with upgrading
//! them, so they need no lock.

use std::time::Instant;

use rayon::prelude::*;

use super::puzzle::{Progress, PuzzleSearch, SharedTables, Wait};
use crate::kinds::rotation::engine::search::solver::Solver;
use crate::model::Outcome;
use crate::search::Memory;

pub fn solve(
    mut searches: Vec<&mut PuzzleSearch>,
    solvers: &mut [Box<dyn Solver>],
    memory: &Memory,
    done: &(dyn Fn(usize, Outcome) + Sync),
) {
    while !searches.is_empty() {
        let (puzzles, available) = (searches.len(), memory.available());
        let upgrades: Vec<_> = solvers.iter().map(|solver| solver.next_upgrade(puzzles, available)).collect();
        let upgrade_costs: Vec<f64> =
            upgrades.iter().map(|next| next.map_or(f64::INFINITY, |(_, cost)| cost)).collect();
        let shared = SharedTables { solvers, upgrade_costs: &upgrade_costs, puzzles, memory };
        let waits = search_until_blocked(&mut searches, &shared, done);
        // The upgrades were found worth their cost to all the puzzles. If half are finished, weigh them again.
        if searches.len() * 2 <= puzzles {
            continue;
        }

        for (number, (solver, next)) in solvers.iter_mut().zip(upgrades).enumerate() {
            let waiting = || (0..waits.len()).filter(|&index| waits[index] == Wait::ForUpgrade(number));
            let most_time_left = waiting().max_by_key(|&index| searches[index].time_left);
            if let Some(((upgrade, cost), index)) = next.zip(most_time_left) {
                let started = Instant::now();
                // If that puzzle's time runs out meanwhile, its own search will find so and give up.
                let _ = solver.upgrade(upgrade, cost, searches[index].budget(memory, started));
                let time = started.elapsed();
                waiting().for_each(|index| searches[index].charge(time));
            }
        }
    }
}

/// Takes each search as far as it can go, and removes those that finish. Gives what each of the others waits for.
fn search_until_blocked(
    searches: &mut Vec<&mut PuzzleSearch>,
    shared: &SharedTables,
    done: &(dyn Fn(usize, Outcome) + Sync),
) -> Vec<Wait> {
    let table_bytes = shared.solvers.iter().map(|solver| solver.bytes()).sum();
    let advance = |search: &mut PuzzleSearch, threads| match search.advance(shared, threads) {
        Progress::Done(searched, proof) => {
            done(search.index, search.outcome(searched, proof, table_bytes));
            None
        }
        Progress::Waiting(wait) => Some(wait),
    };

    let mut waits: Vec<_> = searches.par_iter_mut().map(|search| advance(search, None)).collect();
    // Large iterations get all the threads, one puzzle after another, but only while no upgrade is due.
    if waits.iter().flatten().all(|&wait| wait == Wait::ForThreads) {
        for (search, wait) in searches.iter_mut().zip(&mut waits).filter(|(_, wait)| wait.is_some()) {
            *wait = advance(search, Some(rayon::current_num_threads()));
            if wait.is_some() {
                break;
            }
        }
    }
    let mut is_waiting = waits.iter().map(Option::is_some);
    searches.retain(|_| is_waiting.next() == Some(true));
    waits.into_iter().flatten().collect()
}
