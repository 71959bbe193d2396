//! Finds a short solution that is not proved shortest, by beam searches of growing width. A beam that stalls is finished
//! in stages, so there is a solution from the start.

use foldhash::HashSet;

use super::board::Board;
use super::parity::completed;
use super::stages::solve_in_stages;
use crate::kinds::sliding::frame::{Direction, Square, first};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::hashing::fold;

/// A beam is given up after this many moves that have not lowered its best score.
const PATIENCE: usize = 80;

/// The shortest solution that can be found within the budget. The search ends early at one of `bound` moves.
pub(crate) fn any_solution(board: &Board, bound: usize, budget: Budget) -> Option<Vec<Square>> {
    let board = completed(board)?;
    let mut best = solve_in_stages(&board, budget);
    for width in (4..).map(|doublings| 1 << doublings) {
        let shortest = best.as_ref().map_or(usize::MAX, Vec::len);
        let Some(Ok(way)) = (shortest > bound).then(|| beam(&board, width, shortest, budget)) else { break };
        let mut reached = board.clone();
        way.iter().for_each(|&square| _ = reached.slide(square));
        let whole = solve_in_stages(&reached, budget).map(|rest| [way, rest].concat());
        best = whole.filter(|whole| whole.len() < shortest).or(best);
    }
    best
}

#[derive(Clone, Copy)]
struct Node {
    score: u32,
    hash: u64,
    parent: u32,
    gap: Square,
    /// The square from which the gap has come.
    from: Square,
}

/// What it counts against a board that the tile for `home` is on `square`. Far tiles count for more than their distance,
/// and so do the tiles whose homes are far from the gap's, since they are the hardest to bring in late.
fn penalties(board: &Board) -> Vec<Vec<u32>> {
    let (frame, last_gap) = (board.frame, first(board.last_gaps()));
    let penalty = |home: Square, square: Square| {
        let (distance, remoteness) =
            (u32::from(frame.distance(home, square)), u32::from(frame.distance(home, last_gap)));
        distance * (distance + 6) * (remoteness + 12)
    };
    let squares = || 0..frame.len() as Square;
    board
        .homes
        .iter()
        .flatten()
        .map(|&home| squares().map(|square| penalty(home, square)).collect())
        .collect()
}

/// The way to the board with the least score that a beam of `width` boards finds in fewer than `limit` moves.
fn beam(board: &Board, width: usize, limit: usize, budget: Budget) -> Result<Vec<Square>, Stop> {
    let (size, penalties, mut meter) = (board.frame.len(), penalties(board), Meter::new(budget));
    let around =
        Vec::from_iter((0..size as Square).map(|at| Direction::ALL.map(|way| board.frame.beside(at, way))));
    let code = |tile: u8, square: Square| {
        fold(u64::from_le_bytes([tile, square, 1, 2, 3, 5, 8, 13]), 0x9e37_79b9_7f4a_7c15)
    };
    meter.spend(width.saturating_mul(2 * size + 16 * size_of::<Node>()))?;
    let score =
        board.squares().iter().zip(&penalties).map(|(&square, of_tile)| of_tile[usize::from(square)]).sum();
    let (mut layer, mut boards) =
        (vec![Node { score, hash: 0, parent: 0, gap: board.gap, from: board.gap }], board.tiles.clone());
    // For each move, the parent and the gap of each board. The best board is given by its score, its moves and its index.
    let (mut history, mut best) = (Vec::<Vec<(u32, Square)>>::new(), (score, 0, 0));
    let (mut seen, mut children) = (HashSet::default(), Vec::new());
    while best.0 > 0 && history.len() < limit.min(best.1 + PATIENCE) && !layer.is_empty() {
        seen.clear();
        for (parent, node) in layer.iter().enumerate() {
            meter.tick()?;
            for square in
                around[usize::from(node.gap)].into_iter().flatten().filter(|&square| square != node.from)
            {
                let tile = boards[parent * size + usize::from(square)];
                let (hash, of_tile) =
                    (node.hash ^ code(tile, square) ^ code(tile, node.gap), &penalties[usize::from(tile)]);
                let score = node.score + of_tile[usize::from(node.gap)] - of_tile[usize::from(square)];
                if seen.insert(hash) {
                    children.push(Node { score, hash, parent: parent as u32, gap: square, from: node.gap });
                }
            }
        }
        if children.len() > width {
            children.select_nth_unstable_by_key(width, |node| (node.score, node.hash));
            children.truncate(width);
        }
        let mut next = Vec::with_capacity(children.len() * size);
        for (index, node) in children.iter().enumerate() {
            next.extend_from_slice(&boards[node.parent as usize * size..][..size]);
            next[index * size..].swap(node.gap.into(), node.from.into());
            best = best.min((node.score, history.len() + 1, index));
        }
        meter.spend(children.len() * size_of::<(u32, Square)>())?;
        history.push(children.iter().map(|node| (node.parent, node.gap)).collect());
        (layer, boards) = (std::mem::take(&mut children), next);
    }
    let (mut way, mut index) = (Vec::new(), best.2);
    for moves in history[..best.1].iter().rev() {
        way.push(moves[index].1);
        index = moves[index].0 as usize;
    }
    way.reverse();
    Ok(way)
}
