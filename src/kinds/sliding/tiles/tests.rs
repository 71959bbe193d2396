//! Holds IDA* to breadth-first search with every tier of tables, and replays the solutions that are not proved.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;
use foldhash::HashSet;
use proptest::prelude::*;

use super::stages::solve_in_stages;
use super::tables::Tables;
use super::{Board, TileSolver, any_solution, completed};
use crate::kinds::sliding::frame::{Direction, Frame, Square, each, only};
use crate::runtime::Cancel;
use crate::testing::{runtime, seeded, with_budget};

fn neighbours(board: &Board) -> Vec<Square> {
    let mut squares =
        Vec::from_iter(Direction::ALL.into_iter().filter_map(|way| board.frame.beside(board.gap, way)));
    squares.sort_by_key(|&square| board.tiles[usize::from(square)]);
    squares
}

fn is_solved(board: &Board) -> bool {
    board.squares().iter().zip(&board.homes).all(|(&square, home)| home.is_none_or(|home| home == square))
}

/// A board with a random goal that leaves out `unnamed` tiles, and is `moves` random moves from it.
fn scrambled(frame: Frame, unnamed: usize, moves: usize, rng: &mut Rng) -> Board {
    let mut squares = Vec::from_iter(each(frame.floor));
    rng.shuffle(&mut squares);
    let mut homes = Vec::from_iter(squares[1..].iter().copied().map(Some));
    (0..unnamed).for_each(|_| homes[rng.usize(..squares.len() - 1)] = None);
    let (mut board, mut previous) = (Board::new(frame, &squares[1..], homes), None);
    for _ in 0..moves {
        let onward =
            Vec::from_iter(neighbours(&board).into_iter().filter(|&square| Some(square) != previous));
        let square = rng.choice(onward).or(previous.replace(board.gap)).unwrap();
        board.slide(square);
    }
    board
}

fn breadth_first(start: &Board) -> Option<Vec<Square>> {
    let (mut queue, mut seen) = (VecDeque::from([(start.clone(), Vec::new())]), HashSet::default());
    while let Some((board, way)) = queue.pop_front() {
        if is_solved(&board) {
            return Some(way);
        }
        for square in neighbours(&board) {
            let mut next = board.clone();
            next.slide(square);
            queue.extend(seen.insert(next.tiles.clone()).then(|| (next, [&way[..], &[square]].concat())));
        }
    }
    None
}

fn ends_solved(board: &Board, way: &[Square]) -> bool {
    let mut board = board.clone();
    way.iter().all(|&square| neighbours(&board).contains(&square) && board.slide(square) < u8::MAX)
        && is_solved(&board)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_tier_finds_the_first_shortest_solution(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (width, height, walls) = [(3, 3, 0), (3, 3, 0), (2, 4, 0), (5, 2, 0), (4, 3, only(3) | only(5))][rng.usize(..5)];
        let board = scrambled(Frame::new(width, height).with_walls(walls), [0, 0, 1, 3][rng.usize(..4)], 20, rng);
        let expected = breadth_first(&board);
        with_budget(|budget| {
            let mut solver = TileSolver::new(&board, budget);
            // With this much paid, each search builds the next tier.
            budget.runtime.tables.share(&Tables::key(&board), || Tables::new(&board)).pay(1 << 40, 0, budget);
            for _ in 0..5 {
                prop_assert_eq!(&solver.solve(&board, None).unwrap(), &expected);
            }
            Ok(())
        })?;
    }

    #[test]
    fn parity_tells_which_rectangles_have_a_solution(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut board = scrambled(Frame::new(3, 2), rng.usize(..3), 9, rng);
        rng.shuffle(&mut board.homes);
        prop_assert_eq!(completed(&board).is_some(), breadth_first(&board).is_some());
    }

    #[test]
    fn stages_solve_a_rectangle_with_any_goal(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let board = scrambled(Frame::new(rng.usize(2..12), rng.usize(2..12)), rng.usize(..3), 20_000, rng);
        let way = with_budget(|budget| solve_in_stages(&completed(&board).unwrap(), budget));
        prop_assert!(ends_solved(&board, &way.unwrap()));
    }
}

#[test]
fn threads_find_the_solution_that_one_finds() {
    let rng = &mut Rng::with_seed(1);
    let runtimes = [1, 3].map(|threads| runtime(1 << 30, threads));
    for board in (0..6).map(|_| scrambled(Frame::new(4, 4), 0, 50, rng)) {
        let [alone, helped] = runtimes.each_ref().map(|runtime| {
            TileSolver::new(&board, runtime.budget(Duration::from_secs(600), &Cancel::default()))
                .solve(&board, None)
        });
        assert!(alone == helped && ends_solved(&board, &alone.unwrap().unwrap()));
    }
}

#[test]
fn beams_shorten_the_solution_in_stages() {
    let board = scrambled(Frame::new(5, 5), 0, 5000, &mut Rng::with_seed(1));
    let staged = with_budget(|budget| solve_in_stages(&board, budget)).unwrap().len();
    let way = with_budget(|budget| any_solution(&board, staged * 4 / 5, budget)).unwrap();
    assert!(way.len() <= staged * 4 / 5 && ends_solved(&board, &way));
}
