//! Tests the engine against published counts, and forces its tables into use on boards that are too small to need them.

use fastrand::Rng;

use super::search::{IterationLimits, routes};
use super::tables::{DenseTable, Tables, Upgrade, layers};
use super::tree::{Direction, MoveAutomaton, Sweep, Tree};
use crate::kinds::rotation::layout::moves::{Cells, identity};
use crate::kinds::rotation::plain_problem::PlainRotation;
use crate::kinds::rotation::{Rotation, target};
use crate::model::{PathQuery, PathSolver};
use crate::runtime::{Budget, Meter};
use crate::search::{Found, Priority, Routes, Wanted, cheapest_solutions};
use crate::testing::{Permutations, first_rotation as rotation, of_cycles, samples, with_budget};

fn states_by_distance(text: &str) -> Vec<usize> {
    let rotation = rotation(text);
    let (moves, (target, _)) = (&rotation.layout.moves, &target::reduce(&rotation).next().unwrap());
    let backward = MoveAutomaton::new(moves, Direction::Backward, 1 << 20);
    with_budget(|budget| {
        let (mut layers, mut sizes) = (layers::new(moves, target, budget).unwrap(), Vec::new());
        while layers.extent().frontier > 0 {
            sizes.push(layers.extent().frontier);
            layers.grow(&backward, budget).unwrap();
        }
        sizes
    })
}

/// The counts are OEIS A080601. At these depths the automaton rejects every sequence that repeats a position.
#[test]
fn the_tree_of_a_cube_has_the_known_positions_in_both_directions() {
    let cube = Permutations::cube(3).0.after(&identity(54));
    for direction in [Direction::Forward, Direction::Backward] {
        let (tree, mut counts) = (Tree::new(&cube.layout.moves, direction, 4_000_000), [0; 5]);
        let mut sweep = Sweep::new(&tree, 4);
        sweep.start_at(&cube.board, MoveAutomaton::START);
        while let Some((depth, batch)) = sweep.next_batch() {
            counts[depth] += batch.len();
        }
        assert_eq!(counts, [1, 18, 243, 3240, 43239]);
    }
}

#[test]
fn the_tiles_distances_settle_a_shifted_loopover_at_once() {
    let lines = (0..4).flat_map(|at| [[0, 1, 2, 3].map(|n| 4 * at + n), [0, 1, 2, 3].map(|n| at + 4 * n)]);
    let torus =
        Permutations::both_ways(&Vec::from_iter(lines.map(|line| of_cycles(16, &[&line]))), |cell| cell);
    let shifted = torus.after(&Cells::from_iter((0..16).map(|cell| (cell / 4 + 2) % 4 * 4 + (cell + 2) % 4)));
    let outcome = with_budget(|budget| shifted.solve(&PathQuery::FIRST, budget));
    assert_eq!(outcome.verdict.answer().unwrap().steps().len(), 16);
    assert!(outcome.nodes < 100_000, "{}", outcome.nodes);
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

/// The diameters are OEIS A058986. They start at two pancakes, because a single pancake has no move.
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

/// Solves by uniform-cost search of whole boards. Returns `None` if there is no solution.
fn plain_answer(rotation: &Rotation, budget: Budget) -> Option<Found> {
    let problem = PlainRotation::new(rotation);
    cheapest_solutions(&problem, Priority::Cost, WANTED, &mut Meter::new(budget)).unwrap()
}

#[test]
fn any_mix_of_tables_gives_the_plain_answer() {
    cov_mark::check!(found_in_the_dense_table);
    cov_mark::check!(found_in_the_bloom_filter);
    cov_mark::check!(cut_off_by_a_pattern_database);
    cov_mark::check!(cut_off_by_the_tiles_distances);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::rotation(rng);
        with_budget(|budget| check_random_tables(&rotation(&text), &text, rng, budget));
        with_budget(|budget| {
            check_random_tables(
                &Permutations::random_pieces(rng),
                &format!("pieces of seed {seed}"),
                rng,
                budget,
            )
        });
    }
}

fn check_random_tables(rotation: &Rotation, text: &str, rng: &mut Rng, budget: Budget) {
    let suits_the_engine = rotation.layout.moves.len() > 0;
    let plain = plain_answer(rotation, budget).filter(|plain| suits_the_engine && plain.path.len() < 12);
    let Some(plain) = plain else { return };
    let (distance, meter) = (plain.path.len(), &mut Meter::new(budget));
    let (mut firsts, mut parts) = (Vec::new(), Vec::new());
    for (target, board) in target::reduce(rotation) {
        let mut tables = Tables::new(&rotation.layout.moves, &target, budget.memory()).unwrap();
        let mut upgrades = vec![
            Upgrade::Widening,
            Upgrade::Widening,
            Upgrade::Patterns,
            Upgrade::Widening,
            Upgrade::TileDistances,
            Upgrade::Automaton,
        ];
        upgrades.extend(DenseTable::size(&target).map(|_| Upgrade::Dense));
        for _ in 0..rng.usize(..8) {
            if !tables.is_complete() {
                tables.upgrade(upgrades[rng.usize(..upgrades.len())], 0.0, budget).unwrap();
            }
        }
        if tables.bound(&board, distance) == Ok(distance) {
            let limits = IterationLimits { threads: rng.usize(1..4), work_limit: f64::INFINITY, budget };
            firsts.extend(tables.search(&board, distance, limits, &mut 0).unwrap());
            parts.extend(routes(&tables, &board, distance, limits, meter).unwrap());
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
            let mut tables = Tables::new(&rotation.layout.moves, target, budget.memory()).unwrap();
            (0..4).for_each(|_| tables.upgrade(Upgrade::Widening, 0.0, budget).unwrap());
            let first = |threads| {
                let limits = IterationLimits { threads, work_limit: f64::INFINITY, budget };
                let least = tables.bound(board, 0).unwrap();
                (least..).find_map(|distance| tables.search(board, distance, limits, &mut 0).unwrap())
            };
            assert_eq!(first(3), first(1), "{tiles:?}");
        });
    }
}
