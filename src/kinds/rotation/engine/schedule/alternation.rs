//! Solves puzzles that have the same targets. Searching the tables, on every thread, alternates with upgrading
//! them, so they need no lock.
//!
//! A crowd builds larger tables than any of its puzzles would alone. So each is charged only for its own *claim* on
//! an upgrade, which is the work that it would have put toward it alone, and an easy puzzle stays easy.

use std::time::Duration;

use rayon::prelude::*;

use super::puzzle::{Progress, PuzzleSearch, SharedTables, Wait};
use crate::kinds::rotation::engine::tables::{Tables, room};
use crate::model::Outcome;
use crate::runtime::{Budget, Cancel, FOREVER, Runtime};

/// No thread does more work in a second. An upgrade that could not be finished even so is not begun.
const MOST_WORK_A_SECOND: f64 = 5e8;

pub fn solve(
    mut searches: Vec<&mut PuzzleSearch>,
    solvers: &mut [Tables],
    runtime: &Runtime,
    done: &(dyn Fn(usize, Outcome) + Sync),
) {
    while !searches.is_empty() {
        let (puzzles, available) = (searches.len(), room(&runtime.memory));
        let upgrades: Vec<_> = share_evenly(&mut searches, runtime, |_| {
            solvers.iter().map(|solver| solver.next_upgrade(puzzles, available)).collect()
        });
        let upgrade_costs: Vec<f64> =
            upgrades.iter().map(|next| next.map_or(f64::INFINITY, |(_, cost)| cost)).collect();
        let affordable =
            time_left(&searches).as_secs_f64() * MOST_WORK_A_SECOND * rayon::current_num_threads() as f64;
        let bytes = solvers.iter().map(Tables::bytes).sum();
        let shared =
            SharedTables { solvers, bytes, upgrade_costs: &upgrade_costs, affordable, puzzles, runtime };
        let waits = search_until_blocked(&mut searches, &shared, done);
        // The upgrades were found worth their cost to all the puzzles. If half are finished, weigh them again.
        if searches.len() * 2 <= puzzles {
            continue;
        }

        let mut claims = vec![Vec::new(); solvers.len()];
        for index in (0..waits.len()).filter(|&index| waits[index] == Wait::ForUpgrade) {
            for (solver, claim) in searches[index].claims(&shared) {
                claims[solver].push((index, claim));
            }
        }
        for ((solver, next), claims) in solvers.iter_mut().zip(upgrades).zip(claims) {
            if let Some((upgrade, cost)) = next.filter(|_| !claims.is_empty()) {
                // If time runs out meanwhile, the searches will find so and give up.
                share_by_claims(&mut searches, &claims, cost, runtime, |budget| {
                    let _ = solver.upgrade(upgrade, cost, budget);
                });
            }
        }
    }
}

fn time_left(searches: &[&mut PuzzleSearch]) -> Duration {
    searches.iter().fold(Duration::ZERO, |sum, search| (sum + search.time_left).min(FOREVER))
}

/// Runs `work` that all the searches need, on the time of them all.
pub fn share_evenly<T>(
    searches: &mut [&mut PuzzleSearch],
    runtime: &Runtime,
    work: impl FnOnce(Budget) -> T,
) -> T {
    let started = runtime.clock.now();
    let wanted = searches.iter().find(|search| !search.cancel.is_cancelled()).unwrap_or(&searches[0]);
    // The cancelling of one search must not stop the others.
    let cancel =
        if searches.len() == 1 || wanted.cancel.is_cancelled() { wanted.cancel } else { &Cancel::default() };
    let result = work(Budget { deadline: started + time_left(searches), cancel, runtime });
    let share = runtime.clock.elapsed(started) / searches.len() as u32;
    searches.iter_mut().for_each(|search| search.charge(share));
    result
}

/// Runs an upgrade of this `cost` for the searches at the places in `claims`. Whatever of it they do not claim is
/// paid for by the work of puzzles that have finished.
fn share_by_claims(
    searches: &mut [&mut PuzzleSearch],
    claims: &[(usize, f64)],
    cost: f64,
    runtime: &Runtime,
    work: impl FnOnce(Budget),
) {
    let total = claims.iter().map(|&(_, claim)| claim).sum::<f64>().max(cost);
    // It goes on while any of them can pay its share.
    let lasts = |&(index, claim): &(usize, f64)| searches[index].time_left.as_secs_f64() * total / claim;
    let wanted = claims.iter().filter(|&&(index, _)| !searches[index].cancel.is_cancelled());
    let Some(longest) = wanted.max_by(|a, b| lasts(a).total_cmp(&lasts(b))) else { return };
    let time = Duration::try_from_secs_f64(lasts(longest)).unwrap_or(FOREVER).min(time_left(searches));
    let started = runtime.clock.now();
    work(Budget { deadline: started + time, cancel: searches[longest.0].cancel, runtime });
    let time = runtime.clock.elapsed(started);
    for &(index, claim) in claims {
        searches[index].charge(time.mul_f64(claim / total));
    }
}

/// Takes each search as far as it can go, and removes those that finish. Gives what each of the others waits for.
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
    fn a_puzzle_pays_only_for_its_claim_on_an_upgrade() {
        let document = samples::document("rotation p { board { 111111112222222233333333 } }");
        let rotation = document.puzzles[0].model.as_deref().unwrap().downcast().unwrap();
        let (cancel, hour) = (Cancel::default(), Duration::from_secs(3600));
        let mut searches =
            [0, 1, 2].map(|index| PuzzleSearch::new(index, rotation, Wanted::FIRST, &cancel, hour));
        static TIME: AtomicU64 = AtomicU64::new(0);
        let runtime = embedded(Clock(|| Duration::from_secs(TIME.load(Relaxed))));
        share_by_claims(&mut searches.each_mut(), &[(0, 1.0), (1, 100.0)], 1000.0, &runtime, |budget| {
            assert_eq!(budget.time_left(), 3 * hour, "it may take the time of them all");
            TIME.store(1000, Relaxed);
        });
        assert_eq!(searches.map(|search| (hour - search.time_left).as_secs_f64().round()), [1.0, 100.0, 0.0]);
    }
}
