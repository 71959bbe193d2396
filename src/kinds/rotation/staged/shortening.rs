//! Shortens a solution by finding short cuts between the boards along it.
//!
//! A short cut is two words of the ball that meet in the middle: one applied forward from an earlier board,
//! and one backward from a later board. Dynamic programming along the solution picks the best combination of
//! short cuts. Boards are compared by their hashes.

use foldhash::{HashMap, HashMapExt};

use super::join::random_numbers;
use super::pool::{Pool, SequenceStore};
use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::runtime::{Budget, Lease, Stop};

/// How many boards near the solution are hashed, as a multiple of the pool size.
const BOARDS_PER_ENTRY: usize = 2;

/// The shortest known path to a board near the solution: to the board after `from` moves of the solution, and
/// from there by the ball's entry `word`.
#[derive(Clone, Copy)]
struct Path {
    length: u32,
    from: u32,
    word: u32,
}

/// Returns a shorter path from `start` to the board that `solution` ends on, if one is found. `size` is the
/// pool size, which sets the effort.
pub(crate) fn shortened(
    moves: &Moves,
    start: &[u8],
    solution: &[u8],
    (ball, sequences): (&Pool, &SequenceStore),
    size: usize,
    budget: Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let words = (BOARDS_PER_ENTRY * size / (solution.len() + 1)).clamp(1, ball.len());
    let _lease = Lease::new(budget.memory(), (solution.len() + 1) * size_of::<Path>() * 8)?;
    let [of_cell, of_class] = random_numbers();
    let mut near = HashMap::<u64, Path>::with_capacity(words * (solution.len() + 1));
    // For each board of the solution: the fewest moves to it and, if they end in a short cut, its two halves.
    let mut shortest: Vec<(u32, Option<(Path, usize)>)> = Vec::new();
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
            if let Some(&path) = near.get(&before.fold(0, u64::wrapping_add))
                && path.length + ball.lengths[word] < best.0
            {
                best = (path.length + ball.lengths[word], Some((path, word)));
            }
        }
        for word in 0..words {
            let after = ball
                .cells(word)
                .iter()
                .zip(&of_cell)
                .map(|(&from, cell)| cell.wrapping_mul(tiles[usize::from(from)]));
            let path = Path { length: best.0 + ball.lengths[word], from: done as u32, word: word as u32 };
            let known = near.entry(after.fold(0, u64::wrapping_add)).or_insert(path);
            if path.length < known.length {
                *known = path;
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
            Some((path, last)) => {
                let words = [last, path.word as usize].map(|word| sequences.moves(ball.sequences[word]));
                backward.extend(words.iter().flat_map(|word| word.iter().rev()));
                path.from as usize
            }
        };
    }
    backward.reverse();
    // The path is replayed because two different boards may have had the same hash.
    let is_better = backward.len() < solution.len()
        && moves.play(backward.iter().map(|&number| number.into()), start) == board;
    Ok(is_better.then_some(backward))
}
