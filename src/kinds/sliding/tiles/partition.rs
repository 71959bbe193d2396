//! Divides the tiles into the groups of the pattern databases.

use crate::kinds::sliding::frame::{Direction, Frame, Square, Squares, each, only};
use crate::model::rearrange::SeededRng;

/// How many random partitions are improved by hill climbing.
const RESTARTS: usize = 24;
/// What it is worth to have two neighbours of the gap's square in one group, in pairs of adjacent squares. The group's
/// database then knows the last moves, which halves the search of a 15-puzzle.
const LAST_MOVES_BONUS: u32 = 3;

/// Groups of at most `size` of the squares `homes`. Tiles whose homes are close get in one another's way most, so the
/// groups are made compact.
pub(super) fn partition(frame: &Frame, homes: Squares, size: usize) -> Vec<Squares> {
    let by_the_gap = frame.around(frame.floor & !homes);
    let score = |group: Squares| {
        let pairs = |way| (frame.shifted(group, way) & group).count_ones();
        let bonus = LAST_MOVES_BONUS * (group & by_the_gap).count_ones().saturating_sub(1);
        pairs(Direction::Down) + pairs(Direction::Right) + bonus
    };
    let (mut squares, rng) = (Vec::from_iter(each(homes)), &mut SeededRng::new(0));
    let climbed = (0..if size == 1 { 1 } else { RESTARTS }).map(|_| {
        rng.shuffle(&mut squares);
        climb(&mut squares, size, score)
    });
    climbed.max_by_key(|groups| groups.iter().copied().map(score).sum::<u32>()).unwrap_or_default()
}

/// Cuts `squares` into groups of `size`, and swaps squares between them for as long as that raises the score.
fn climb(squares: &mut [Square], size: usize, score: impl Fn(Squares) -> u32) -> Vec<Squares> {
    let mut groups: Vec<Squares> =
        squares.chunks(size).map(|group| group.iter().copied().map(only).sum()).collect();
    let mut has_risen = size > 1;
    while std::mem::take(&mut has_risen) {
        for first in 0..squares.len() {
            for second in (first / size + 1) * size..squares.len() {
                let pair = [first / size, second / size];
                let before = pair.map(|group| groups[group]);
                let after = before.map(|group| group ^ only(squares[first]) ^ only(squares[second]));
                if score(after[0]) + score(after[1]) > score(before[0]) + score(before[1]) {
                    [groups[pair[0]], groups[pair[1]]] = after;
                    squares.swap(first, second);
                    has_risen = true;
                }
            }
        }
    }
    groups
}
