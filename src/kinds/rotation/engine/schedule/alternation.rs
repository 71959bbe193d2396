//! Solves puzzles that have the same targets. Searching, on every thread, alternates with upgrading the
//! tables, so the tables need no lock.
//!
//! Many puzzles together build larger tables than any of them would alone. So a puzzle is charged for an
//! upgrade's time only in proportion to its *contribution*, which is the work that it would have put toward
//! the upgrade alone. An easy puzzle therefore does not run out of time for the sake of hard ones.

use std::time::Duration;

use rayon::prelude::*;

use super::puzzle::{Progress, PuzzleSearch, SharedTables, Wait};
use crate::kinds::rotation::engine::tables::{Tables, room};
use crate::model::Outcome;
use crate::runtime::{Budget, Cancel, FOREVER, Runtime};

/// An upper bound on the work that one thread does in a second. An upgrade that could not be finished even at
/// this rate is not begun.
const MOST_WORK_A_SECOND: f64 = 5e8;

pub(super) fn solve(
    mut searches: Vec<&mut PuzzleSearch>,
    all_tables: &mut [Tables],
    runtime: &Runtime,
    done: &(dyn Fn(usize, Outcome) + Sync),
) {
    while !searches.is_empty() {
        let (puzzles, available) = (searches.len(), room(&runtime.memory));
        let upgrades: Vec<_> = share_evenly(&mut searches, runtime, |_| {
            all_tables.iter().map(|tables| tables.next_upgrade(puzzles, available)).collect()
        });
        let upgrade_costs: Vec<f64> =
            upgrades.iter().map(|next| next.map_or(f64::INFINITY, |(_, cost)| cost)).collect();
        let max_upgrade_cost =
            time_left(&searches).as_secs_f64() * MOST_WORK_A_SECOND * rayon::current_num_threads() as f64;
        let bytes = all_tables.iter().map(Tables::bytes).sum();
        let shared = SharedTables {
            tables: all_tables,
            bytes,
            upgrade_costs: &upgrade_costs,
            max_upgrade_cost,
            puzzles,
            runtime,
        };
        let waits = search_until_blocked(&mut searches, &shared, done);
        // The upgrades were chosen for the number of puzzles before this round. If half have finished, choose
        // again.
        if searches.len() * 2 <= puzzles {
            continue;
        }

        let mut contributions = vec![Vec::new(); all_tables.len()];
        for index in (0..waits.len()).filter(|&index| waits[index] == Wait::ForUpgrade) {
            for (target, contribution) in searches[index].contributions(&shared) {
                contributions[target].push((index, contribution));
            }
        }
        for ((tables, next), contributions) in all_tables.iter_mut().zip(upgrades).zip(contributions) {
            if let Some((upgrade, cost)) = next.filter(|_| !contributions.is_empty()) {
                // If time runs out meanwhile, the searches will find so and give up.
                share_by_contributions(&mut searches, &contributions, cost, runtime, |budget| {
                    let _ = tables.upgrade(upgrade, cost, budget);
                });
            }
        }
    }
}

fn time_left(searches: &[&mut PuzzleSearch]) -> Duration {
    searches.iter().fold(Duration::ZERO, |sum, search| (sum + search.time_left).min(FOREVER))
}

/// Runs `work` that all the searches need. It may take all their remaining time, and each is charged an equal
/// share.
pub(crate) fn share_evenly<T>(
    searches: &mut [&mut PuzzleSearch],
    runtime: &Runtime,
    work: impl FnOnce(Budget) -> T,
) -> T {
    let started = runtime.clock.now();
    let wanted = searches.iter().find(|search| !search.cancel.is_cancelled()).unwrap_or(&searches[0]);
    // Cancelling one search must not stop the others.
    let cancel =
        if searches.len() == 1 || wanted.cancel.is_cancelled() { wanted.cancel } else { &Cancel::default() };
    let result = work(Budget { deadline: started + time_left(searches), cancel, runtime });
    let share = runtime.clock.elapsed(started) / searches.len() as u32;
    searches.iter_mut().for_each(|search| search.charge(share));
    result
}

/// Runs an upgrade of this `cost`, and charges its time to the searches in proportion to `contributions`,
/// which holds pairs of an index in `searches` and an amount of work. Any part of the cost that they do not
/// cover was paid for by the work of puzzles that have finished.
fn share_by_contributions(
    searches: &mut [&mut PuzzleSearch],
    contributions: &[(usize, f64)],
    cost: f64,
    runtime: &Runtime,
    work: impl FnOnce(Budget),
) {
    let total = contributions.iter().map(|&(_, contribution)| contribution).sum::<f64>().max(cost);
    // The upgrade continues as long as some search can pay its share of the time.
    let lasts = |&(index, contribution): &(usize, f64)| {
        searches[index].time_left.as_secs_f64() * total / contribution
    };
    let wanted = contributions.iter().filter(|&&(index, _)| !searches[index].cancel.is_cancelled());
    let Some(longest) = wanted.max_by(|a, b| lasts(a).total_cmp(&lasts(b))) else { return };
    let time = Duration::try_from_secs_f64(lasts(longest)).unwrap_or(FOREVER).min(time_left(searches));
    let started = runtime.clock.now();
    work(Budget { deadline: started + time, cancel: searches[longest.0].cancel, runtime });
    let time = runtime.clock.elapsed(started);
    for &(index, contribution) in contributions {
        searches[index].charge(time.mul_f64(contribution / total));
    }
}

/// Takes each search as far as it can go, and removes those that finish. Returns what each of the others
/// waits for.
fn search_until_blocked(
    searches: &mut Vec<&mut PuzzleSearch>,
    shared: &SharedTables,
    done: &(dyn Fn(usize, Outcome) + Sync),
) -> Vec<Wait> {
    let advance = |search: &mut PuzzleSearch, threads| match search.advance(shared, threads) {
        Progress::Done(searched, proof) => {
            done(search.index, search.outcome(searched, proof, shared));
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::runtime::Clock;
    use crate::search::Wanted;
    use crate::testing::{embedded, samples};

    #[test]
    fn a_puzzle_pays_only_for_its_contribution_to_an_upgrade() {
        let document = samples::document("rotation p { board { 111111112222222233333333 } }");
        let rotation = document.puzzles[0].model.as_deref().unwrap().downcast().unwrap();
        let (cancel, hour) = (Cancel::default(), Duration::from_secs(3600));
        let mut searches =
            [0, 1, 2].map(|index| PuzzleSearch::new(index, rotation, Wanted::FIRST, &cancel, hour));
        static TIME: AtomicU64 = AtomicU64::new(0);
        let runtime = embedded(Clock(|| Duration::from_secs(TIME.load(Relaxed))));
        share_by_contributions(
            &mut searches.each_mut(),
            &[(0, 1.0), (1, 100.0)],
            1000.0,
            &runtime,
            |budget| {
                assert_eq!(budget.time_left(), 3 * hour, "it may take the time of them all");
                TIME.store(1000, Relaxed);
            },
        );
        assert_eq!(searches.map(|search| (hour - search.time_left).as_secs_f64().round()), [1.0, 100.0, 0.0]);
    }
}
