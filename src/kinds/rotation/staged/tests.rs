//! Whatever is found must be a solution, and puzzles of the sizes sold in shops must be solved.

use fastrand::Rng;

use super::commutators::Commutators;
use super::fallback::{Fallback, LazyCommutators};
use super::instance::Instance;
use super::pool_builder::PoolBuilder;
use super::stage::{CellOrder, Stages};
use super::words::Words;
use super::{attempt, shortening, windows};
use crate::kinds::rotation::engine::ShortCuts;
use crate::kinds::rotation::layout::moves::{Cells, identity};
use crate::kinds::rotation::{Rotation, target};
use crate::model::{Approximate, PathQuery, PathSolver, PuzzleRules};
use crate::testing::{Permutations, of_cycles, samples, with_budget};

fn solves(rotation: &Rotation, steps: &[u8]) -> bool {
    rotation.is_goal(&rotation.after(steps.iter().map(|&step| step.into())))
}

/// Makes one attempt with pools of `size` entries, and returns its solution before and after shortening. The
/// result does not depend on the clock.
fn attempt(rotation: &Rotation, size: usize, order: CellOrder, seed: u128) -> Option<[Vec<u8>; 2]> {
    with_budget(|budget| {
        let (moves, rng) = (&*rotation.layout.moves, &mut oorandom::Rand64::new(seed));
        let instance = &Instance::all(rotation, budget).unwrap().into_iter().next()?;
        let shared_commutators = LazyCommutators::new(Box::new(|| Commutators::new(moves, 1 << 22, budget)));
        let builder = &mut PoolBuilder::new(moves, size, budget).unwrap();
        let ball = &mut Words::first(builder).unwrap();
        let (stages, fallback) =
            (Stages::new(instance, moves, order, rng), Fallback::new(&ball.all, &shared_commutators));
        let found = attempt::solve(instance, ball, stages, fallback, builder).unwrap()?;
        let shorter = shortening::shortened(
            moves,
            &instance.start,
            &found,
            (&ball.all, &builder.sequences),
            8 * size,
            budget,
        );
        let both = [found.clone(), shorter.unwrap().unwrap_or(found)];
        assert!(both.iter().all(|steps| solves(rotation, steps)));
        Some(both)
    })
}

fn ring(cells: impl IntoIterator<Item = u8>, count: usize) -> Cells {
    of_cycles(count, &[&Cells::from_iter(cells)])
}

fn top_spin(count: usize) -> Permutations {
    Permutations::both_ways(&[ring(identity(count), count), of_cycles(count, &[&[0, 3], &[1, 2]])], |cell| {
        cell
    })
}

/// The pools are tiny, so that even these boards take several stages.
#[test]
fn most_solvable_small_boards_and_no_others_are_solved_in_stages() {
    cov_mark::check!(fallback_words_used);
    cov_mark::check!(matched_by_bit_sets);
    let (mut solvable, mut solved, mut shortened) = (0, 0, 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let rotation = match seed % 2 {
            0 => samples::first_rotation(&samples::rotation(rng)),
            _ => Permutations::random_pieces(rng),
        };
        let cheapest =
            with_budget(|budget| rotation.solve(&PathQuery::FIRST, budget)).steps().map(<[_]>::len);
        let order = [CellOrder::MostFixed, CellOrder::Contiguous][rng.usize(..2)];
        let found = attempt(&rotation, rotation.layout.moves.len() + rng.usize(1..9), order, seed.into());
        solvable += usize::from(cheapest.is_some());
        if let Some([first, second]) = found {
            assert!(cheapest.unwrap() <= second.len() && second.len() <= first.len(), "seed {seed}");
            (solved, shortened) = (solved + 1, shortened + usize::from(second.len() < first.len()));
        }
    }
    // An attempt works on only one of the goals, and can reach a stage from which it finds no way on.
    assert!(solved * 10 > solvable * 9 && shortened > 10, "{solved} of {solvable}, {shortened} shortened");
}

#[test]
fn the_search_ends_once_it_meets_the_bound() {
    let rotations =
        (0..100).map(|seed| samples::first_rotation(&samples::rotation(&mut Rng::with_seed(seed))));
    // Where a puzzle has many targets, only some are attempted, so the bound may never be met.
    for rotation in rotations.filter(|rotation| target::most_targets(rotation) <= 4) {
        let outcome = with_budget(|budget| rotation.solve(&PathQuery::FIRST, budget));
        let Some(cheapest) = outcome.steps() else { continue };
        let (found, time_left) =
            with_budget(|budget| (rotation.any_solution(cheapest.len(), budget), budget.check()));
        assert_eq!(time_left, Ok(()));
        let found = found.unwrap();
        assert_eq!(found.len(), cheapest.len());
        assert!(rotation.replay(&found).is_ok_and(|played| played.shortfall.is_none()));
    }
}

#[test]
fn boards_of_real_size_get_short_solutions() {
    let lines = (0..5).flat_map(|at| [ring(5 * at..5 * at + 5, 25), ring((at..25).step_by(5), 25)]);
    let rings = [ring(0..20, 38), ring([0].into_iter().chain(20..24).chain([5]).chain(24..38), 38)];
    let layouts = [
        (Permutations::both_ways(&Vec::from_iter(lines), |cell| cell), 45),
        (top_spin(20), 140),
        (Permutations::both_ways(&rings, |cell| [10, 20, 29].partition_point(|&end| end <= cell)), 160),
        (Permutations::cube(3).0, 40),
    ];
    for (layout, most) in layouts {
        let rotation = layout.after(&layout.scramble(5000, &mut Rng::with_seed(1)));
        let attempts = (0..)
            .zip([CellOrder::MostFixed, CellOrder::Contiguous])
            .map(|(seed, order)| attempt(&rotation, 8000, order, seed));
        let best = attempts.flatten().map(|[_, steps]| steps.len()).min();
        assert!(best.is_some_and(|best| best <= most), "{best:?} is over {most}");
    }
}

#[test]
fn windows_are_shortened_through_the_engines_tables() {
    let layout = top_spin(12);
    let rotation = layout.after(&layout.scramble(1000, &mut Rng::with_seed(1)));
    let [mut steps, _] = attempt(&rotation, 16, CellOrder::Contiguous, 0).unwrap();
    with_budget(|budget| {
        let (moves, rng) = (&rotation.layout.moves, &mut oorandom::Rand64::new(0));
        let (cheapest, before) =
            (rotation.solve(&PathQuery::FIRST, budget).steps().unwrap().len(), steps.len());
        let instance = &Instance::all(&rotation, budget).unwrap()[0];
        let short_cuts = ShortCuts::borrow(moves, &instance.target, &budget.runtime.tables).unwrap();
        for _ in 0..150 {
            steps = windows::shortened(moves, instance, &short_cuts, &steps, 1e5, rng, budget)
                .unwrap()
                .unwrap_or(steps.clone());
            assert!(solves(&rotation, &steps));
        }
        assert!(
            before > 2 * cheapest && steps.len() < cheapest * 3 / 2,
            "{before} to {} of {cheapest}",
            steps.len()
        );
    });
}
