//! The engine's parts, forced into use on boards too small to need them, and known figures.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::refute;
use super::search::{IterationLimits, solver};
use super::tables::automaton::MoveAutomaton;
use super::tables::dense::DenseTable;
use super::tables::layers::{Layers, Predecessors};
use super::tables::packing::Packing;
use super::tables::upgrade::Upgrade;
use crate::kinds::rotation::plain_problem::PlainRotation;
use crate::kinds::rotation::proof::{LACKS_TILES, OUTSIDE_GROUP, WRONG_PARITY};
use crate::kinds::rotation::{Rotation, target};
use crate::search::{Budget, Found, ImplicitGraph, Meter, Routes, Wanted, ucs};
use crate::testing::{samples, with_budget};

fn rotation(text: &str) -> Rotation {
    samples::document(text).puzzles[0].model.as_ref().unwrap().downcast::<Rotation>().unwrap().clone()
}

fn states_by_distance(text: &str) -> Vec<usize> {
    let rotation = rotation(text);
    let (moves, (target, _)) = (&rotation.layout.moves, &target::reduce(&rotation).next().unwrap());
    let packing = Packing::<1>::new(moves, target);
    let predecessors = Predecessors::new(&packing, &MoveAutomaton::new(moves, 1 << 20));
    with_budget(|budget| {
        let mut layers =
            Layers::new(target.goal_boards(moves).map(|board| packing.pack(&board)), moves.len(), budget)
                .unwrap();
        let mut sizes = Vec::new();
        while !layers.is_complete() {
            sizes.push(layers.frontier_size);
            layers.grow(&predecessors, budget).unwrap();
        }
        sizes
    })
}

#[test]
fn one_colour_of_the_classic_board_has_the_known_distances() {
    let sizes = states_by_distance("rotation p { board { 111111112222222233333333 } }");
    assert_eq!(
        sizes,
        [1, 8, 44, 208, 876, 3220, 10498, 30236, 73982, 146466, 208170, 178588, 72941, 10045, 188]
    );
}

#[test]
fn three_by_three_loopover_has_the_known_distances() {
    let moves = ["a b c", "d e f", "g h i", "a d g", "b e h", "c f i"];
    let moves: String =
        (0..).zip(moves).map(|(number, cycle)| format!("move m{number}/n{number} ({cycle})\n")).collect();
    let text = format!(
        "layout l {{ cells {{ a b c d e f g h i }}\n{moves}}}\nrotation p {{ layout l; board {{ 123456789 }}; goal {{ 123456789 }} }}"
    );
    assert_eq!(states_by_distance(&text), [1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475]);
}

/// OEIS A058986, from two pancakes on: one has no move.
#[test]
fn pancakes_have_the_known_longest_sorts() {
    let longest = |count: usize| {
        let flip = |top: usize| {
            format!(
                "move f{top} {}\n",
                (0..top / 2).map(|cell| format!("({cell} {})", top - 1 - cell)).collect::<String>()
            )
        };
        let (flips, stack): (String, String) =
            ((2..=count).map(flip).collect(), (0..count).map(|cell| format!("{cell} ")).collect());
        let text = format!(
            "layout l {{ cells {{ {stack} }}\n{flips}}}\nrotation p {{ layout l; board {{ {stack} }}; goal {{ {stack} }} }}"
        );
        states_by_distance(&text).len() - 1
    };
    assert_eq!((2..=10).map(longest).collect::<Vec<_>>(), [1, 3, 4, 5, 7, 8, 9, 10, 11]);
}

const WANTED: Wanted = Wanted { count: true, listed: 30, ..Wanted::FIRST };

/// By uniform-cost search of whole boards. `None` if there is no solution.
fn plain_answer(rotation: &Rotation, budget: Budget) -> Option<Found> {
    let problem = PlainRotation::new(rotation);
    ucs::search(&mut ImplicitGraph::new(&problem), WANTED, &mut Meter::new(budget), None).unwrap()
}

#[test]
fn any_mix_of_tables_gives_the_plain_answer() {
    cov_mark::check!(found_in_the_dense_table);
    cov_mark::check!(found_in_the_bloom_filter);
    cov_mark::check!(cut_off_by_a_pattern_database);
    cov_mark::check!(barred_move_looked_up);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::rotation(rng);
        with_budget(|budget| check_random_tables(&text, rng, budget));
    }
}

fn check_random_tables(text: &str, rng: &mut Rng, budget: Budget) {
    let rotation = rotation(text);
    let suits_the_engine = rotation.layout.moves.len() > 0;
    let plain = plain_answer(&rotation, budget).filter(|plain| suits_the_engine && plain.cost < 12);
    let Some(plain) = plain else { return };
    let (distance, meter) = (plain.cost as usize, &mut Meter::new(budget));
    let (mut firsts, mut parts) = (Vec::new(), Vec::new());
    for (target, board) in target::reduce(&rotation) {
        let mut solver = solver::new(&rotation.layout.moves, &target, budget.memory).unwrap();
        let mut upgrades = vec![
            Upgrade::Layer,
            Upgrade::Layer,
            Upgrade::Patterns,
            Upgrade::StabiliserChain,
            Upgrade::Automaton,
        ];
        upgrades.extend(DenseTable::size(&target).map(|_| Upgrade::Dense));
        for _ in 0..rng.usize(..6) {
            solver.upgrade(upgrades[rng.usize(..upgrades.len())], 0.0, budget).unwrap();
        }
        if solver.bound(&board, distance) == Ok(distance) {
            let limits = IterationLimits { threads: rng.usize(1..4), work_limit: f64::INFINITY, budget };
            firsts.extend(solver.search(&board, distance, limits, &mut 0).unwrap());
            parts.extend(solver.routes(&board, distance, meter).unwrap());
        }
    }
    assert_eq!(firsts.iter().min(), Some(&plain.path), "{text}");
    let fast = Found::among(&Routes::union(parts, meter).unwrap(), plain.cost, WANTED, &|_, _| false, meter)
        .unwrap();
    let [fast, plain] =
        [fast, plain].map(|found| (found.count, Vec::from_iter(found.listing.unwrap().paths())));
    assert_eq!(fast, plain, "{text}");
}

/// The perimeter is kept small, so that the iterations are large enough to be shared out.
#[test]
fn threads_find_the_solution_that_one_thread_finds() {
    cov_mark::check!(split_among_threads);
    let rng = &mut Rng::with_seed(1);
    let mut tiles: Vec<char> = "123".repeat(8).chars().collect();
    for _ in 0..10 {
        rng.shuffle(&mut tiles);
        let rotation = rotation(&format!("rotation p {{ board {{ {} }} }}", String::from_iter(&tiles)));
        let (target, board) = &target::reduce(&rotation).next().unwrap();
        with_budget(|budget| {
            let mut solver = solver::new(&rotation.layout.moves, target, budget.memory).unwrap();
            (0..4).for_each(|_| solver.upgrade(Upgrade::Layer, 0.0, budget).unwrap());
            let first = |threads| {
                let limits = IterationLimits { threads, work_limit: f64::INFINITY, budget };
                let least = solver.bound(board, 0).unwrap();
                (least..).find_map(|distance| solver.search(board, distance, limits, &mut 0).unwrap())
            };
            assert_eq!(first(3), first(1), "{tiles:?}");
        });
    }
}

#[test]
fn whatever_is_refuted_without_search_has_no_solution() {
    let mut proofs = BTreeSet::new();
    for seed in 0..1000 {
        let text = samples::rotation(&mut Rng::with_seed(seed));
        let rotation = rotation(&text);
        if let Some(proof) = with_budget(|budget| refute(&rotation, budget)).unwrap() {
            assert!(with_budget(|budget| plain_answer(&rotation, budget)).is_none(), "{proof}\n{text}");
            proofs.insert(proof);
        }
    }
    assert_eq!(proofs, [LACKS_TILES, WRONG_PARITY, OUTSIDE_GROUP].into());
}
