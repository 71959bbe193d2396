//! Shortens a solution through the engine's tables, by solving stretches of it optimally.

use oorandom::Rand64;

use super::aim::Aim;
use crate::kinds::rotation::engine::ShortCuts;
use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse, permuted};
use crate::runtime::{Budget, Stop};

/// A stretch is longer than the tables reach by up to this share. A longer one gains more, but seldom.
const OVERREACH: f64 = 0.5;

/// Tries one stretch, chosen at random, with searches of about so much `work`.
pub fn shortened(
    moves: &Moves,
    aim: &Aim,
    short_cuts: &ShortCuts,
    solution: &[u8],
    work: f64,
    dice: &mut Rand64,
    budget: Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let reach = short_cuts.reach(work);
    let length = (reach + 1 + (reach as f64 * OVERREACH * dice.rand_float()) as usize).min(solution.len());
    let latest = solution.len() - length;
    // Where tiles are alike, two ways to the goal do different things elsewhere, so only the end can be replaced.
    let start = if aim.has_like_tiles() { latest } else { dice.rand_range(0..latest as u64 + 1) as usize };
    let (before, stretch, after) =
        (&solution[..start], &solution[start..][..length], &solution[start + length..]);
    let goal = moves.play(solution.iter().map(|&number| number.into()), &aim.board);
    let undo = |board: Cells, &number: &u8| permuted(&inverse(&moves.sends[usize::from(number)]), &board);
    let found = short_cuts.shorter_than(length, &stretch.iter().rev().fold(goal, undo), work, budget)?;
    Ok(found.map(|found| [before, &Vec::from_iter(found.into_iter().map(|step| step as u8)), after].concat()))
}
