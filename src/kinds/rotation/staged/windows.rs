//! Shortens a solution by replacing a *window* of consecutive moves with an optimal sequence, which the
//! engine's tables find.

use oorandom::Rand64;

use super::instance::Instance;
use crate::kinds::rotation::engine::ShortCuts;
use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse, permuted};
use crate::runtime::{Budget, Stop};

/// A window is longer than the solutions that the tables are sure to find, by up to this fraction. A longer
/// window saves more moves, but succeeds less often.
const OVERREACH: f64 = 0.5;

/// Tries one window, chosen at random, and returns the whole solution if it became shorter. `work` limits
/// each iteration of the search.
pub(crate) fn shortened(
    moves: &Moves,
    instance: &Instance,
    short_cuts: &ShortCuts,
    solution: &[u8],
    work: f64,
    rng: &mut Rand64,
    budget: Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let reach = short_cuts.reach(work);
    let length = (reach + 1 + (reach as f64 * OVERREACH * rng.rand_float()) as usize).min(solution.len());
    let latest = solution.len() - length;
    // Where tiles are alike, two sequences that take one board to the goal may be different permutations.
    // They are then interchangeable only at the end of the solution.
    let start =
        if instance.has_like_tiles() { latest } else { rng.rand_range(0..latest as u64 + 1) as usize };
    let (before, window, after) =
        (&solution[..start], &solution[start..][..length], &solution[start + length..]);
    let goal = moves.play(solution.iter().map(|&number| number.into()), &instance.board);
    let undo = |board: Cells, &number: &u8| permuted(&inverse(&moves.sends[usize::from(number)]), &board);
    let found = short_cuts.shorter_than(length, &window.iter().rev().fold(goal, undo), work, budget)?;
    Ok(found.map(|found| [before, &Vec::from_iter(found.into_iter().map(|step| step as u8)), after].concat()))
}
