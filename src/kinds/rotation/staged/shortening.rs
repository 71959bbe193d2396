//! Shortens a solution by every short cut that two of the shortest words make between two of its boards.

use foldhash::{HashMap, HashMapExt};

use super::meeting::random_numbers;
use super::pool::{Pool, Recipes};
use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::runtime::{Budget, Lease, Stop};

/// The boards that are looked at, for each place in a pool.
const BOARDS_PER_PLACE: usize = 2;

/// The best way known to a board: to one of the solution's, and on by a word.
#[derive(Clone, Copy)]
struct Way {
    length: u32,
    from: u32,
    word: u32,
}

pub fn shortened(
    moves: &Moves,
    start: &[u8],
    solution: &[u8],
    (ball, recipes): (&Pool, &Recipes),
    size: usize,
    budget: Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let words = (BOARDS_PER_PLACE * size / (solution.len() + 1)).clamp(1, ball.len());
    let _lease = Lease::new(budget.memory(), (solution.len() + 1) * size_of::<Way>() * 8)?;
    let [of_cell, of_class] = random_numbers();
    let mut near = HashMap::<u64, Way>::with_capacity(words * (solution.len() + 1));
    // For each of the solution's boards: the fewest moves to it and, if not by its own move, the short cut.
    let mut shortest: Vec<(u32, Option<(Way, usize)>)> = Vec::new();
    let mut board = Cells::from_slice(start);
    for done in 0..=solution.len() {
        budget.check()?;
        let tiles = Vec::from_iter(board.iter().map(|&class| of_class[usize::from(class)]));
        let mut best = (shortest.last().map_or(0, |(length, _)| length + 1), None);
        for word in 0..words {
            let before = ball
                .cells(word)
                .iter()
                .zip(&tiles)
                .map(|(&from, tile)| of_cell[usize::from(from)].wrapping_mul(*tile));
            if let Some(&way) = near.get(&before.fold(0, u64::wrapping_add))
                && way.length + ball.lengths[word] < best.0
            {
                best = (way.length + ball.lengths[word], Some((way, word)));
            }
        }
        for word in 0..words {
            let after = ball
                .cells(word)
                .iter()
                .zip(&of_cell)
                .map(|(&from, cell)| cell.wrapping_mul(tiles[usize::from(from)]));
            let way = Way { length: best.0 + ball.lengths[word], from: done as u32, word: word as u32 };
            let known = near.entry(after.fold(0, u64::wrapping_add)).or_insert(way);
            if way.length < known.length {
                *known = way;
            }
        }
        shortest.push(best);
        board = moves.play(solution.get(done).map(|&number| number.into()), &board);
    }
    let (mut backward, mut done) = (Vec::new(), solution.len());
    while done > 0 {
        done = match shortest[done].1 {
            None => {
                backward.push(solution[done - 1]);
                done - 1
            }
            Some((way, last)) => {
                let words = [last, way.word as usize].map(|word| recipes.moves(ball.recipes[word]));
                backward.extend(words.iter().flat_map(|word| word.iter().rev()));
                way.from as usize
            }
        };
    }
    backward.reverse();
    // Two boards may have had one hash.
    let is_better = backward.len() < solution.len()
        && moves.play(backward.iter().map(|&number| number.into()), start) == board;
    Ok(is_better.then_some(backward))
}
