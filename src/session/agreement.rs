//! Checks the solvers of puzzles with one player against independent references, and replays every solution.
//!
//! Rotations and sequences have solvers of their own, which are compared with uniform-cost search. Crossings and graphs
//! are solved *by* uniform-cost search, so they are compared with brute force, which uses nothing but a puzzle's rules.
//! Draughts has its own references, minimax and retrograde analysis, in its own folder.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;

use super::{Limits, Session};
use crate::document::Request;
use crate::kinds::rotation::Rotation;
use crate::model::{Algorithm, Answer, Detail, Model, Query, Verdict};
use crate::search::Cost;
use crate::syntax::Text;
use crate::testing::{self, samples, with_budget};

const LISTED: usize = 40;

/// Solves the puzzle in `text` on `jobs` threads. The result is `None` if it is unsolvable.
fn answer(text: &str, request: Request, jobs: usize) -> Option<Answer> {
    let documents = [samples::document(text)];
    let session = Session::new(testing::host(), Limits { jobs: Some(jobs), ..Limits::default() }).unwrap();
    let files = session.solve_documents(&documents, &|_| true, &request, &|| {});
    match files[0].entries[0].verdict() {
        Some(verdict @ Verdict::Solved(answer)) if verdict.stop().is_none() => Some(answer.clone()),
        Some(Verdict::Unsolvable(_)) => None,
        other => panic!("{other:?} {:?} for\n{text}", files[0].diagnostics),
    }
}

/// Solves a puzzle by uniform-cost search alone. For a rotation, `--algorithm ucs` would first let the fast engine
/// look for a proof that it is unsolvable, so the plain search is called directly.
fn plain_answer(text: &str, request: Request) -> Option<Answer> {
    let puzzle = &samples::document(text).puzzles[0];
    let Some(rotation) = puzzle.model.as_deref().unwrap().downcast::<Rotation>() else {
        return answer(text, request, 1);
    };
    let Some(Query::Path(query)) = puzzle.query(&request) else { unreachable!() };
    let verdict = with_budget(|budget| rotation.solve_plainly(&query, budget)).verdict;
    assert_eq!(verdict.stop(), None, "{text}");
    verdict.answer().cloned()
}

/// Checks that the answer depends on neither the algorithm, the number of threads, nor whether a list is asked for, and
/// that every listed solution works. A game has only one algorithm, so for a game only the rest is checked.
fn check_consistency(text: &str) -> Result<(), TestCaseError> {
    let document = samples::document(text);
    let model = document.puzzles[0].model.as_deref().unwrap();
    let all = |algorithm| Request { algorithm, all: Some(LISTED), ..Request::default() };
    let usual = answer(text, all(Algorithm::Auto), 1);
    prop_assert_eq!(&answer(text, all(Algorithm::Auto), 3), &usual, "{}", text);
    if model.solver().path().is_some() {
        prop_assert_eq!(&plain_answer(text, all(Algorithm::Ucs)), &usual, "{}", text);
        if usual.as_ref().is_none_or(|answer| answer.cost() <= Some(Cost::whole(10))) {
            prop_assert_eq!(&answer(text, all(Algorithm::Ida), 1), &usual, "{}", text);
        }
    }
    let first = usual.clone().map(|mut answer| {
        if let Detail::Game(game) = &mut answer.detail {
            game.soundness = Default::default();
        }
        Answer { list: None, count: None, ..answer }
    });
    prop_assert_eq!(answer(text, Request::default(), 2), first, "{}", text);

    let Some(usual) = usual else { return Ok(()) };
    let solutions: Vec<_> = usual.solutions().collect();
    prop_assert!(solutions.is_sorted_by(|a, b| a < b) && solutions[0] == usual.steps);
    prop_assert_eq!(Some(solutions.len()), usual.known_count().map(|count| LISTED.min(count as usize)));
    for steps in &solutions {
        let played = model.replay(steps).ok().expect("the steps are legal");
        prop_assert_eq!((Some(played.cost), played.shortfall), (usual.cost(), None));
    }
    Ok(())
}

/// Adds to `found` every solution that starts with the legal `steps`, with its cost. It tries every sequence of legal
/// steps, so the puzzle must have only finitely many.
fn every_solution(model: &dyn Model, steps: &mut Vec<Text>, found: &mut Vec<(Cost, Vec<Text>)>) {
    let played = model.replay(steps).ok().expect("`next_steps` gives only legal steps");
    if played.shortfall.is_none() {
        return found.push((played.cost, steps.clone()));
    }
    for step in model.next_steps(steps) {
        steps.push(step);
        every_solution(model, steps, found);
        steps.pop();
    }
}

/// Checks the cost, the count and lists of several lengths against [`every_solution`].
fn check_by_brute_force(text: &str) -> Result<(), TestCaseError> {
    let mut solutions = Vec::new();
    every_solution(
        samples::document(text).puzzles[0].model.as_deref().unwrap(),
        &mut Vec::new(),
        &mut solutions,
    );
    solutions.sort();
    let least = solutions.first().map(|(cost, _)| *cost);
    let cheapest = Vec::from_iter(
        solutions.into_iter().filter(|(cost, _)| Some(*cost) == least).map(|(_, steps)| steps),
    );

    let counted = answer(text, Request { count: true, ..Request::default() }, 1);
    let expected = least.map(|cost| (Some(cost), Some(cheapest.len() as u64)));
    prop_assert_eq!(counted.map(|answer| (answer.cost(), answer.known_count())), expected, "{}", text);
    for limit in [2, 3, 1000] {
        let found = answer(text, Request { all: Some(limit), ..Request::default() }, 1);
        let listed = Vec::from_iter(found.iter().flat_map(Answer::solutions));
        prop_assert_eq!(&listed[..], &cheapest[..limit.min(cheapest.len())], "{}", text);
    }
    Ok(())
}

/// Counts the classes of `solutions`, where two are in one class if swapping adjacent moves that commute turns one
/// into the other.
fn count_by_swapping(rotation: &Rotation, solutions: Vec<Vec<Text>>) -> u64 {
    let moves = &rotation.layout.moves;
    let numbered = |steps: Vec<Text>| Vec::from_iter(steps.iter().map(|step| moves.number(step).unwrap()));
    let (mut left, mut count) = (BTreeSet::from_iter(solutions.into_iter().map(numbered)), 0);
    while let Some(first) = left.pop_first() {
        let mut waiting = vec![first];
        while let Some(steps) = waiting.pop() {
            for place in (1..steps.len()).filter(|&place| moves.commute(steps[place - 1], steps[place])) {
                let mut swapped = steps.clone();
                swapped.swap(place - 1, place);
                waiting.extend(left.take(&swapped));
            }
        }
        count += 1;
    }
    count
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn every_way_of_asking_agrees_on_every_kind(seed: u64) {
        check_consistency(&samples::any(&mut Rng::with_seed(seed)))?;
    }

    #[test]
    fn every_way_of_asking_agrees_on_authors_layouts(seed: u64) {
        check_consistency(&samples::rotation(&mut Rng::with_seed(seed)))?;
    }

    #[test]
    fn the_best_move_of_an_analysis_costs_what_the_answer_does(seed: u64) {
        let text = samples::any(&mut Rng::with_seed(seed));
        let document = samples::document(&text);
        let model = document.puzzles[0].model.as_deref().unwrap();
        let usual = model.solver().path().and_then(|_| answer(&text, Request::default(), 1));
        let Some(usual) = usual.filter(|usual| usual.steps.len() > 1) else { return Ok(()) };
        let before = &usual.steps[..1 + seed as usize % (usual.steps.len() - 1)];
        let analysis = with_budget(|budget| super::analysing::analyse(model, before, budget));
        let spent = model.replay(before).ok().unwrap().cost;
        prop_assert_eq!(analysis.moves[0].cost.map(|cost| cost.plus(spent)), usual.cost(), "{}", text);
        for found in analysis.moves.iter().filter(|found| found.reaches_goal != Some(false)) {
            let played = model.replay(&[before, &found.line].concat()).ok().expect("the line is legal");
            prop_assert_eq!((Some(played.cost.minus(spent)), played.shortfall), (found.cost, None), "{}", text);
        }
    }

    #[test]
    fn counts_up_to_order_agree_with_swapping_moves(seed: u64) {
        let sample = if seed % 2 == 0 { samples::classic } else { samples::rotation };
        let text = sample(&mut Rng::with_seed(seed)).replace("rotation p {", "rotation p { expect unique up to order;");
        let document = samples::document(&text);
        let rotation = document.puzzles[0].model.as_deref().unwrap().downcast().unwrap();
        for algorithm in [Algorithm::Auto, Algorithm::Ucs].into_iter().take(1 + seed as usize % 2) {
            let found = answer(&text, Request { algorithm, all: Some(5000), ..Request::default() }, 1);
            if let Some(found) = found.filter(|found| found.known_count() < Some(5000)) {
                let expected = count_by_swapping(rotation, found.solutions().collect());
                prop_assert_eq!(found.count_up_to_order(), Some(expected), "{}", text);
            }
        }
    }

    #[test]
    fn graphs_agree_with_trying_every_route(seed: u64) {
        let text = samples::graph(&mut Rng::with_seed(seed));
        // Half of the graphs get many cycles of cost 0.
        let text = if seed % 2 == 0 { text } else { text.replace(": 1\n", ": 0\n").replace(": 2\n", ": 0\n") };
        check_by_brute_force(&text)?;
    }

    #[test]
    fn mazes_and_graphs_with_estimates_agree_with_trying_every_route(seed: u64) {
        let sample = if seed % 2 == 0 { samples::maze } else { samples::map };
        check_by_brute_force(&sample(&mut Rng::with_seed(seed)))?;
    }

    #[test]
    fn crossings_agree_with_trying_every_line(seed: u64) {
        check_by_brute_force(&samples::crossing(&mut Rng::with_seed(seed)))?;
    }
}
