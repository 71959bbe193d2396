//! Solves a board of any size as people do: one row or column after another, from the side far from the gap's place.

use smallvec::SmallVec;

use super::board::Board;
use crate::kinds::sliding::frame::{Direction, Frame, Square, Squares, each, first, only};
use crate::runtime::{Budget, Meter};
use crate::search::{Hashed, Priority, Problem, Step, Unobserved, first_solution};
use crate::text::sorting::SharedSort;

/// A tile takes about this many moves of the gap for each square that it travels.
const MOVES_PER_SQUARE: u64 = 5;

/// The goal must name every tile. Returns `None` if the budget ends, or if walls get in the way of a stage.
pub(super) fn solve_in_stages(board: &Board, budget: Budget) -> Option<Vec<Square>> {
    let (mut board, mut way, last_gap) = (board.clone(), Vec::new(), first(board.last_gaps()));
    let mut open = board.frame.floor;
    while open != only(last_gap) {
        let line = next_line(&board.frame, open, last_gap);
        // The last two tiles of a line must go in together, and so must the three of the last square of 2×2.
        let (single, together) =
            line.split_at(line.len().saturating_sub(if open.count_ones() <= 4 { 3 } else { 2 }));
        for homes in single.chunks(1).chain([together]) {
            let tile_for = |&home| each(open).find(|&square| board.home_of(square) == Some(home));
            let start = homes.iter().filter_map(tile_for).chain([board.gap]).collect();
            let stage = Stage { frame: board.frame.with_walls(!open), start, homes };
            let found =
                first_solution(&stage, Priority::CostPlusEstimate, &mut Unobserved, &mut Meter::new(budget));
            for square in found.ok()??.path.into_iter().map(|label| label as Square) {
                board.slide(square);
                way.push(square);
            }
            homes.iter().for_each(|&home| open &= !only(home));
        }
    }
    Some(way)
}

/// The squares to fill next: the side of the `open` ones that is farthest from `last_gap`, across their greater extent.
fn next_line(frame: &Frame, open: Squares, last_gap: Square) -> Vec<Square> {
    let along = |square: Square, axis: usize| <[u8; 2]>::from(frame.place(square))[axis];
    let ends = |axis| {
        [each(open).map(|at| along(at, axis)).min(), each(open).map(|at| along(at, axis)).max()]
            .map(Option::unwrap_or_default)
    };
    let axis = usize::from(ends(1)[1] - ends(1)[0] > ends(0)[1] - ends(0)[0]);
    let side = ends(axis).into_iter().max_by_key(|end| end.abs_diff(along(last_gap, axis)));
    let is_next = |&square: &Square| {
        square != last_gap && (open.count_ones() <= 4 || Some(along(square, axis)) == side)
    };
    let mut line = Vec::from_iter(each(open).filter(is_next));
    line.sort_on(|&square| std::cmp::Reverse(frame.distance(square, last_gap)));
    line
}

/// Brings a few tiles home. The tiles that are home already are the frame's walls, and the others do not matter.
struct Stage<'a> {
    frame: Frame,
    /// The squares of the tiles, and then that of the gap.
    start: SmallVec<[Square; 4]>,
    homes: &'a [Square],
}

impl Problem for Stage<'_> {
    type State = SmallVec<[Square; 4]>;
    type Numbering = Hashed<Self::State>;

    fn start(&self) -> Self::State {
        self.start.clone()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.starts_with(self.homes)
    }

    fn successors(&self, state: &Self::State) -> impl Iterator<Item = Step<Self::State>> {
        let gap = state[self.homes.len()];
        Direction::ALL.into_iter().filter_map(move |way| self.frame.beside(gap, way)).map(move |to| {
            let moved = |&square: &Square| {
                if square == to {
                    gap
                } else if square == gap {
                    to
                } else {
                    square
                }
            };
            Step { label: to.into(), state: state.iter().map(moved).collect(), cost: 1 }
        })
    }

    /// It may be too high, which makes the search quick.
    fn estimate(&self, state: &Self::State) -> u64 {
        let astray = state.iter().zip(self.homes).filter(|(square, home)| square != home);
        let distance = |from: Square, to: Square| u64::from(self.frame.distance(from, to));
        let to_fetch = astray.clone().map(|(&square, _)| distance(state[self.homes.len()], square)).min();
        MOVES_PER_SQUARE * astray.map(|(&square, &home)| distance(square, home)).sum::<u64>()
            + to_fetch.unwrap_or(0)
    }
}
