//! Checks both provers against naive retrograde analysis, with no tables to help them.

use std::sync::Arc;

use fastrand::Rng;

use super::Engine;
use super::endgames::Endgames;
use super::outcome::{OutcomeProver, ProofTask};
use super::prover::{Halt, Prover};
use crate::kinds::draughts::plain;
use crate::kinds::draughts::rules::{Game, Position, random_position};
use crate::kinds::draughts::tables::{Build, Distance, Slice, Tablebase};
use crate::model::Side;
use crate::runtime::Budget;
use crate::testing::with_budget;

/// Random positions of up to three pieces, each with its true distance.
fn endings(game: Game, seed: u64) -> impl Iterator<Item = (Position, Distance)> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let position = random_position(game, 3, &mut rng);
        (position, plain::distances(game, &position, None)[&position])
    })
}

fn no_tables(game: Game, budget: Budget) -> Endgames {
    Endgames::new(Arc::new(Tablebase::new(game, None)), 3, None, budget)
}

fn winner(position: &Position, distance: Distance) -> Option<Side> {
    match distance {
        Distance::Win(_) => Some(Side::of(position.white_to_move)),
        Distance::Draw => None,
        Distance::Loss(_) => Some(Side::of(!position.white_to_move)),
    }
}

#[test]
fn outcomes_are_proved_by_search_and_fortresses_alone() {
    cov_mark::check!(fortress_closes);
    // Without tables, the fortress of a flying king is too large for a test.
    let game = Game::English;
    for threads in 1..=2 {
        for (position, distance) in endings(game, threads as u64).take(10) {
            with_budget(|budget| {
                let mut prover = OutcomeProver::new(game.rules(), no_tables(game, budget), budget).unwrap();
                for side in Side::ALL {
                    let mut task = ProofTask::new(position, side);
                    while prover.proved(&position, side).is_none() {
                        prover
                            .advance(&mut task, &[], 5_000, budget.runtime.workers.recruit(threads - 1))
                            .unwrap();
                        assert!(task.nodes < 20_000_000, "no proof: {side} {position:?}");
                    }
                    let wins = winner(&position, distance) == Some(side);
                    assert_eq!(prover.proved(&position, side), Some(wins), "{side} {position:?}");
                }
            });
        }
    }
}

#[test]
fn tables_change_no_answer_about_a_quickest_win() {
    for game in Game::ALL {
        with_budget(|budget| {
            let tablebase = Arc::new(Tablebase::new(game, None));
            let build = Build { tablebase: &tablebase, budget, must_save: false, built: &|_| {} };
            build.run(&Slice::all(game.rules(), 3)).unwrap();
            for (position, distance) in endings(game, 2).take(6) {
                let mut alone = Prover::new(game.rules(), None, no_tables(game, budget), budget).unwrap();
                let mut engine = Engine::with(tablebase.clone(), None, None, budget).unwrap();
                assert_eq!(engine.distance(&position), Some(distance), "the tables have {position:?}");
                for moves in 1..=12 {
                    let searched = loop {
                        match alone.wins(&position, moves) {
                            Ok(wins) => break wins,
                            Err(Halt::Pause) => _ = alone.resume(1_000),
                            Err(Halt::Stop(stop)) => panic!("{stop:?}"),
                        }
                    };
                    let answers = [searched, engine.wins_within(&position, moves).unwrap()];
                    assert_eq!(answers, [distance.wins_within(moves); 2], "{game:?} {moves} {position:?}");
                }
            }
        });
    }
}
