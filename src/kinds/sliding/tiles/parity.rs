//! Every move swaps the gap with a tile, and takes the gap to a square of the other colour on a chessboard. So the parity
//! of the permutation and the colour of the gap's square always change together.

use super::board::Board;
use crate::kinds::sliding::frame::{Squares, each, first, only};

/// The board with a goal that names every tile and agrees with its own, and has the right parity. If there is none, the
/// board has no solution. The converse holds for rectangles of more than 2×2 without walls (Johnson and Story, 1879).
pub(crate) fn completed(board: &Board) -> Option<Board> {
    let complete = |is_exchanged: bool| {
        // The tiles that the goal leaves out get its free squares in order, or with the first two exchanged.
        let mut free = Vec::from_iter(each(board.last_gaps()));
        if is_exchanged && free.len() > 1 {
            free.swap(0, 1);
        }
        let mut free = free.into_iter();
        Board {
            homes: board.homes.iter().map(|home| home.or_else(|| free.next())).collect(),
            ..board.clone()
        }
    };
    [false, true].into_iter().map(complete).find(has_right_parity)
}

/// The goal must name every tile.
fn has_right_parity(board: &Board) -> bool {
    let last_gap = first(board.last_gaps());
    let destination = |square| if square == board.gap { Some(last_gap) } else { board.home_of(square) };
    let (mut left, mut swaps) = (board.frame.floor, 0);
    while left != 0 {
        let start = first(left);
        let cycle =
            std::iter::successors(Some(start), |&square| destination(square).filter(|&next| next != start));
        let squares: Squares = cycle.map(only).sum();
        (left, swaps) = (left & !squares, swaps + squares.count_ones() - 1);
    }
    swaps % 2 == u32::from(board.frame.distance(board.gap, last_gap)) % 2
}
