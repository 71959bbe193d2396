//! Holds the sliding solvers to a search over the boards as they are written, which shares no code with them.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;

use super::deepening;
use super::packing::Packing;
use super::puzzle::Sliding;
use crate::model::play::Metric;
use crate::model::survey::Survey;
use crate::model::{Algorithm, Estimate, PathQuery, PathSolver, Plan, PuzzleRules, Searchable, Verdict};
use crate::search::{Cost, Wanted};
use crate::syntax::Text;
use crate::testing::{samples, seeded, with_budget};

const LISTED: usize = 30;

fn puzzle(text: &str) -> Sliding {
    let document = samples::document(text);
    let model =
        document.puzzles[0].model.as_ref().unwrap_or_else(|| panic!("{:?}\n{text}", document.diagnostics));
    model.downcast::<Sliding>().unwrap().clone()
}

/// The name on each square.
type Board = Vec<Option<Text>>;

/// The board after the piece `name` has moved by one square, if it can.
fn nudged(puzzle: &Sliding, board: &Board, name: &Text, letter: char) -> Option<Board> {
    let (width, height) = (i32::from(puzzle.rules.frame.width), i32::from(puzzle.rules.frame.height));
    let squares = Vec::from_iter((0..width * height).filter(|&at| board[at as usize].as_ref() == Some(name)));
    let (down, right) = [(1, 0), (0, -1), (0, 1), (-1, 0)]["dlru".find(letter)?];
    if puzzle.rules.are_cars && (down == 0) != (squares[1] == squares[0] + 1) {
        return None;
    }
    let mut next = board.clone();
    squares.iter().for_each(|&at| next[at as usize] = None);
    for (row, column) in squares.iter().map(|at| (at / width + down, at % width + right)) {
        let is_inside = (0..height).contains(&row) && (0..width).contains(&column);
        if !is_inside || next[(row * width + column) as usize].replace(name.clone()).is_some() {
            return None;
        }
    }
    Some(next)
}

fn steps_from(puzzle: &Sliding, board: &Board) -> BTreeMap<Text, Board> {
    let mut steps = BTreeMap::new();
    for name in puzzle.rules.pieces.iter().map(|piece| &piece.name) {
        let (mut found, mut next) = (vec![(String::new(), board.clone())], 0);
        while let Some((route, from)) = found.get(next).cloned() {
            for letter in "dlru".chars() {
                let metric = puzzle.rules.metric;
                let may_go = route.is_empty()
                    || metric == Metric::Routes
                    || metric == Metric::Slides && route.ends_with(letter);
                let to = nudged(puzzle, &from, name, letter)
                    .filter(|to| may_go && found.iter().all(|known| known.1 != *to));
                found.extend(to.map(|to| (format!("{route}{letter}"), to)));
            }
            next += 1;
        }
        steps.extend(found.into_iter().skip(1).map(|(route, to)| (format!("{name}-{route}").into(), to)));
    }
    steps
}

/// The number of cheapest solutions, and the first [`LISTED`] of them.
fn plain_solutions(puzzle: &Sliding) -> Option<(u64, Vec<Vec<Text>>)> {
    let start = Board::from_iter(puzzle.board(&puzzle.start).into_iter().map(Option::<&Text>::cloned));
    let is_goal = |board: &Board| {
        puzzle.goal(false).iter().zip(board).all(|(&wanted, has)| wanted.is_none() || wanted == has.as_ref())
    };
    let merge = |all: &mut (u64, Vec<Vec<Text>>), count, paths: Vec<_>| {
        all.0 += count;
        all.1.extend(paths);
        all.1.sort();
        all.1.truncate(LISTED);
    };
    let (mut seen, mut layer) = (BTreeSet::new(), BTreeMap::from([(start, (1, vec![Vec::new()]))]));
    while !layer.keys().any(is_goal) {
        seen.extend(layer.keys().cloned());
        let mut next = BTreeMap::new();
        for (board, (count, paths)) in &layer {
            for (step, to) in steps_from(puzzle, board).into_iter().filter(|(_, to)| !seen.contains(to)) {
                let longer = paths.iter().map(|path| path.iter().chain([&step]).cloned().collect());
                merge(next.entry(to).or_default(), *count, longer.collect());
            }
        }
        layer = Some(next).filter(|next| !next.is_empty())?;
    }
    let mut all = (0, Vec::new());
    layer
        .into_iter()
        .filter(|(board, _)| is_goal(board))
        .for_each(|(_, (count, paths))| merge(&mut all, count, paths));
    Some(all)
}

fn solve(puzzle: &Sliding, wanted: Wanted) -> Verdict {
    with_budget(|budget| puzzle.solve(&PathQuery { wanted, ..PathQuery::FIRST }, budget)).verdict
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn answers_are_those_of_a_plain_search(seed: u64) {
        let text = samples::sliding(&mut Rng::with_seed(seed));
        let (puzzle, counted) = (puzzle(&text), Wanted { count: true, ..Wanted::FIRST });
        let (count, listed) = plain_solutions(&puzzle).unzip();
        let verdict = solve(&puzzle, counted);
        prop_assert_eq!((verdict.stop(), verdict.answer().and_then(|answer| answer.known_count())), (None, count), "{}", text);
        let verdict = solve(&puzzle, Wanted { listed: LISTED, ..counted });
        prop_assert_eq!(verdict.answer().map(|answer| Vec::from_iter(answer.solutions())), listed, "{}", text);
    }

    #[test]
    fn deepening_agrees_with_breadth_first_search(seed: u64) {
        let text = samples::sliding(&mut Rng::with_seed(seed));
        let (puzzle, wanted) = (puzzle(&text), Wanted { count: true, listed: LISTED, ..Wanted::FIRST });
        let summary = |verdict: &Verdict| verdict.answer().map(|answer| (answer.known_count(), Vec::from_iter(answer.solutions())));
        let expected = solve(&puzzle, wanted);
        match with_budget(|budget| deepening::solve(&puzzle, wanted, budget)) {
            Ok(outcome) => prop_assert_eq!(summary(&outcome.verdict), summary(&expected), "{}", text),
            Err(least) => prop_assert!(expected.cost().is_none_or(|cost| least < cost), "{}", text),
        }
    }

    #[test]
    fn a_star_finds_a_cheapest_solution_with_either_estimate(seed: u64) {
        let text = samples::sliding(&mut Rng::with_seed(seed));
        let puzzle = puzzle(&text);
        for estimate in Estimate::ALL.map(Some) {
            let plan = Plan { algorithm: Algorithm::Astar, estimate, traced: None, max_taken: u64::MAX };
            let end = with_budget(|budget| puzzle.run(plan, budget)).end.unwrap();
            prop_assert_eq!(end.as_ref().map(|(cost, _)| *cost), solve(&puzzle, Wanted::FIRST).cost(), "{}", text);
            prop_assert!(end.is_none_or(|(_, steps)| puzzle.replay(&steps).is_ok_and(|played| played.shortfall.is_none())), "{}", text);
        }
    }

    #[test]
    fn a_survey_agrees_with_the_solver(seed: u64) {
        let text = samples::sliding(&mut Rng::with_seed(seed));
        let puzzle = puzzle(&text);
        let findings = with_budget(|budget| puzzle.survey(true, budget, |_| {}));
        let greatest = findings.greatest_cost().map(|cost| Cost::whole(cost as u128));
        prop_assert!(solve(&puzzle, Wanted::FIRST).cost() <= greatest && findings.boards() <= findings.arrangements, "{}", text);
        for board in &findings.farthest {
            let verdict = solve(board.downcast().unwrap(), Wanted { count: true, ..Wanted::FIRST });
            prop_assert_eq!(verdict.cost(), greatest, "{}", text);
            let (all, unique) = (findings.by_cost.last().unwrap(), findings.unique_by_cost.as_ref().unwrap().last().unwrap());
            let is_unique = verdict.answer().unwrap().known_count() == Some(1);
            prop_assert!(if is_unique { unique.bits() > 0 } else { unique < all }, "{}", text);
        }
    }
}

#[test]
fn pieces_with_much_room_are_solved_by_their_estimate() {
    let puzzle = puzzle(&format!("sliding p {{ board {{ {} 1 2 3 4 5 6 }} }}", ". . . . . .;".repeat(5)));
    assert_eq!(solve(&puzzle, Wanted::FIRST).cost(), Some(Cost::whole(30)));
}

#[test]
fn keys_of_several_words_have_the_legal_steps() {
    let rows = |first: &str| {
        format!(
            "{first}; A A . B . c d . e e f; A . . B . . . . . . f; {}",
            ". . . . . . . . . . .;".repeat(8)
        )
    };
    for metric in Metric::NAMES {
        let (board, goal) = (
            rows("1 2 3 4 5 6 7 8 9 g h"),
            rows("9 8 7 6 5 4 3 2 1 . .").replace(['c', 'd', 'e', 'f', 'B'], "."),
        );
        let puzzle =
            puzzle(&format!("sliding p {{ board {{ {board} }}; goal {{ {goal} }}; metric {metric} }}"));
        let (packing, rng, mut position) =
            (Packing::new(&puzzle), &mut Rng::with_seed(1), puzzle.start.clone());
        assert!(packing.words > 2);
        for _ in 0..40 {
            let (key, slides, mut keys) =
                (packing.pack(&position), puzzle.rules.slides(&position), Vec::new());
            packing.add_neighbours(&key, &mut Vec::new(), &mut keys);
            let plain = BTreeSet::from_iter(
                slides.iter().map(|slide| packing.pack(&slide.after(&position)).to_vec()),
            );
            assert_eq!(BTreeSet::from_iter(keys.chunks(packing.words).map(Vec::from)), plain);
            assert_eq!(
                (keys.len(), packing.pack(&packing.unpack(&key))),
                (slides.len() * packing.words, key)
            );
            position = rng.choice(slides).unwrap().after(&position);
        }
    }
}

#[test]
fn letters_that_name_pieces_are_read_in_the_way_that_gets_further() {
    let puzzle = puzzle("sliding p { board { . L; D R }; goal { D L; R . } }");
    let standard =
        |steps: &[&str]| puzzle.standard_steps(&Vec::from_iter(steps.iter().copied().map(Text::from)));
    assert_eq!(standard(&["D", "R"]), ["D-u", "R-l"]);
    assert_eq!(standard(&["L", "R"]), ["L-l", "R-u"]);
    assert_eq!(standard(&["R", "D"]), ["L-l", "R-u"]);
}
