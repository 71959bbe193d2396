//! The engine's parts, forced into use on boards too small to need them, and known figures.

use std::time::{Duration, Instant};

use fastrand::Rng;
use proptest::prelude::*;

use super::search::{IterationLimits, solver};
use super::tables::automaton::MoveAutomaton;
use super::tables::layers::{Layers, Predecessors};
use super::tables::packing::Packing;
use super::tables::upgrade::Upgrade;
use crate::kinds::rotation::plain_problem::PlainRotation;
use crate::kinds::rotation::{Rotation, target};
use crate::search::{Budget, Cancel, ImplicitGraph, Memory, Meter, Routes, Wanted, ucs};
use crate::testing::samples;

fn with_budget<T>(work: impl FnOnce(Budget) -> T) -> T {
    work(Budget {
        deadline: Instant::now() + Duration::from_secs(600),
        cancel: &Cancel::default(),
        memory: &Memory::new(1 << 30),
    })
}

fn rotation(text: &str) -> Rotation {
    samples::document(text).puzzles[0].model.as_ref().unwrap().downcast::<Rotation>().unwrap().clone()
}

fn states_by_distance(text: &str) -> Vec<usize> {
    let rotation = rotation(text);
    let (moves, (target, _)) = (&rotation.layout.moves, &target::reduce(&rotation)[0]);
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

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn any_mix_of_tables_gives_the_plain_answer(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::rotation(rng);
        let (rotation, wanted) = (rotation(&text), Wanted { count: true, listed: 30 });
        with_budget(|budget| {
            let meter = &mut Meter::new(budget);
            let plain = ucs::search(&mut ImplicitGraph::new(&PlainRotation::new(&rotation)), wanted, meter, None).unwrap();
            let Some(plain) = plain.filter(|plain| plain.cost < 12) else { return Ok(()) };
            let (distance, mut firsts, mut parts) = (plain.cost as usize, Vec::new(), Vec::new());
            for (target, board) in target::reduce(&rotation) {
                let mut solver = solver::new(&rotation.layout.moves, &target);
                for _ in 0..rng.usize(..6) {
                    let step = [Upgrade::Layer, Upgrade::Layer, Upgrade::Patterns, Upgrade::StabiliserChain, Upgrade::Automaton][rng.usize(..5)];
                    solver.upgrade(step, 0.0, budget).unwrap();
                }
                if solver.bound(&board, distance) == Ok(distance) {
                    let limits = IterationLimits { threads: rng.usize(1..4), work_limit: f64::INFINITY, budget };
                    firsts.extend(solver.search(&board, distance, limits, &mut 0).unwrap());
                    parts.extend(solver.routes(&board, distance, meter).unwrap());
                }
            }
            prop_assert_eq!(firsts.iter().min(), plain.paths.first(), "{}", text);
            let fast = Routes::union(parts, meter).unwrap().summarize(plain.cost, wanted, meter).unwrap();
            prop_assert_eq!((fast.count, fast.paths), (plain.count, plain.paths), "{}", text);
            Ok(())
        })?;
    }
}
