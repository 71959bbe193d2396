//! Holds the fast solvers to the plain ones, and replays every solution.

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

/// `None` for an unsolvable puzzle.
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

/// By uniform-cost search alone. `--algorithm ucs` would first let the engine refute a rotation.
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

fn check(text: &str) -> Result<(), TestCaseError> {
    let all = |algorithm| Request { algorithm, all: Some(LISTED), ..Request::default() };
    let plain = plain_answer(text, all(Algorithm::Ucs));
    prop_assert_eq!(&answer(text, all(Algorithm::Auto), 1), &plain, "{}", text);
    prop_assert_eq!(&answer(text, all(Algorithm::Auto), 3), &plain, "{}", text);
    if plain.as_ref().is_none_or(|answer| answer.cost() <= Some(Cost::whole(10))) {
        prop_assert_eq!(&answer(text, all(Algorithm::Ida), 1), &plain, "{}", text);
    }
    let first = plain.clone().map(|mut answer| {
        if let Detail::Game(game) = &mut answer.detail {
            game.soundness = Default::default();
        }
        Answer { list: None, count: None, ..answer }
    });
    prop_assert_eq!(answer(text, Request::default(), 2), first, "{}", text);

    let Some(plain) = plain else { return Ok(()) };
    let solutions: Vec<_> = plain.solutions().collect();
    prop_assert!(solutions.is_sorted_by(|a, b| a < b) && solutions[0] == plain.steps);
    prop_assert_eq!(Some(solutions.len()), plain.known_count().map(|count| LISTED.min(count as usize)));
    let document = samples::document(text);
    for steps in &solutions {
        let played =
            document.puzzles[0].model.as_ref().unwrap().replay(steps).ok().expect("the steps are legal");
        prop_assert_eq!((Some(played.cost), played.shortfall), (plain.cost(), None));
    }
    Ok(())
}

/// Every legal route that goes on from `route`, found by replaying alone.
fn every_route(model: &dyn Model, route: &mut Vec<Text>, found: &mut Vec<(Cost, Vec<Text>)>) {
    for node in 6..13 {
        route.push(format!("n{node}").into());
        match model.replay(route) {
            Ok(played) if played.shortfall.is_none() => found.push((played.cost, route.clone())),
            Ok(_) => every_route(model, route, found),
            Err(_) => {}
        }
        route.pop();
    }
}

/// How many of `solutions` are left if swaps of neighbours that commute make no difference.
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
    fn every_algorithm_agrees_on_every_kind(seed: u64) {
        check(&samples::any(&mut Rng::with_seed(seed)))?;
    }

    #[test]
    fn every_algorithm_agrees_on_authors_layouts(seed: u64) {
        check(&samples::rotation(&mut Rng::with_seed(seed)))?;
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
        // Half of them are thick with cycles of cost 0.
        let text = if seed % 2 == 0 { text } else { text.replace(": 1\n", ": 0\n").replace(": 2\n", ": 0\n") };
        let mut routes = Vec::new();
        every_route(samples::document(&text).puzzles[0].model.as_deref().unwrap(), &mut Vec::new(), &mut routes);
        routes.sort();
        let cheapest: Vec<_> = routes.iter().filter(|route| route.0 == routes[0].0).map(|route| route.1.clone()).collect();
        let counted = answer(&text, Request { count: true, ..Request::default() }, 1);
        prop_assert_eq!(counted.map_or(Some(0), |answer| answer.known_count()), Some(cheapest.len() as u64), "{}", text);
        for limit in [2, 3, 1000] {
            let found = answer(&text, Request { all: Some(limit), ..Request::default() }, 1);
            let listed = Vec::from_iter(found.iter().flat_map(Answer::solutions));
            prop_assert_eq!(&listed[..], &cheapest[..limit.min(cheapest.len())], "{}", text);
        }
    }
}
