//! Checks both provers against naive retrograde analysis, and the moves that rest on outcome tables.

use std::sync::Arc;

use fastrand::Rng;

use super::Engine;
use super::endgames::Endgames;
use super::outcome::{OutcomeProver, ProofTask};
use super::prover::{Halt, Prover};
use crate::kinds::draughts::plain;
use crate::kinds::draughts::rules::{Game, Position, random_position};
use crate::kinds::draughts::tables::{Build, Distance, Kind, Table, Tablebase, Wdl};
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
    Endgames::new(Arc::new(Tablebase::new(game, None)), true, None, budget)
}

fn tables(game: Game, kind: Kind, pieces: u8, budget: Budget) -> Arc<Tablebase> {
    let tablebase = Arc::new(Tablebase::new(game, None));
    let build = Build { tablebase: &tablebase, budget, must_save: false, built: &|_| {} };
    build.run(&Table::all(kind, game.rules(), pieces, pieces)).unwrap();
    tablebase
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
            let [with_outcomes, tablebase] = Kind::ALL.map(|kind| tables(game, kind, 3, budget));
            for (position, distance) in endings(game, 2).take(6) {
                let mut alone = Prover::new(game.rules(), None, no_tables(game, budget), budget).unwrap();
                let mut engine = Engine::with(tablebase.clone(), None, None, budget).unwrap();
                let mut pruned = Engine::with(with_outcomes.clone(), None, None, budget).unwrap();
                // The first round would not probe the tables.
                pruned.prover.meter.nodes = 1;
                pruned.prover.resume(1_000);
                pruned.demand.close();
                assert_eq!(engine.distance(&position), Some(distance), "the tables have {position:?}");
                for moves in 1..=12 {
                    let searched = loop {
                        match alone.wins(&position, moves) {
                            Ok(wins) => break wins,
                            Err(Halt::Pause) => _ = alone.resume(1_000),
                            Err(Halt::Stop(stop)) => panic!("{stop:?}"),
                        }
                    };
                    let [tabled, helped] = [&mut engine, &mut pruned]
                        .map(|engine| engine.wins_within(&position, moves).unwrap());
                    let answers = [searched, tabled, helped];
                    assert_eq!(answers, [distance.wins_within(moves); 3], "{game:?} {moves} {position:?}");
                }
            }
        });
    }
}

#[test]
fn known_moves_win_without_a_repetition_against_any_defence() {
    let rng = &mut Rng::with_seed(3);
    for game in [Game::English, Game::Italian, Game::Russian] {
        with_budget(|budget| {
            let (tablebase, mut games) = (tables(game, Kind::Outcomes, 4, budget), 0);
            while games < 60 {
                let mut engine = Engine::with(tablebase.clone(), None, None, budget).unwrap();
                let mut line = vec![random_position(game, 4, rng)];
                if engine.tabled_outcome(&line[0]) != Some(Wdl::Win) {
                    continue;
                }
                games += 1;
                while let Some(&position) = line.last().filter(|position| game.rules().can_move(position)) {
                    let is_random = games % 2 == 0 && line.len() % 2 == 0;
                    let played = if is_random {
                        rng.choice(game.rules().legal_moves(&position))
                    } else {
                        engine.known_move(&position)
                    };
                    let next = position.after(played.unwrap());
                    assert!(!line.contains(&next), "{game:?} {:?}", line[0]);
                    line.push(next);
                }
                assert_eq!(line.len() % 2, 0, "the loser is left without a move: {game:?} {:?}", line[0]);
            }
        });
    }
}

#[test]
fn a_proof_is_followed_into_the_tables_without_a_repetition() {
    let (game, rng) = (Game::English, &mut Rng::with_seed(4));
    with_budget(|budget| {
        let (tablebase, mut lines) = (tables(game, Kind::Outcomes, 4, budget), 0);
        let positions = std::iter::repeat_with(|| random_position(game, 6, rng));
        for start in positions.filter(|position| position.pieces() > 4).take(150) {
            let mut endgames = Endgames::new(tablebase.clone(), true, None, budget);
            let mut prover = OutcomeProver::new(game.rules(), endgames.fork(), budget).unwrap();
            let mut task = ProofTask::new(start, Side::White);
            while prover.proved(&start, Side::White).is_none() && task.nodes < 100_000 {
                prover.advance(&mut task, &[], 5_000, budget.runtime.workers.recruit(0)).unwrap();
            }
            if prover.proved(&start, Side::White) != Some(true) {
                continue;
            }
            lines += 1;
            let (mut position, mut line) = (start, Vec::new());
            while game.rules().can_move(&position) && endgames.outcome(&position).is_none() {
                line.push(position);
                let played = prover.proof_move(&position).unwrap_or_else(|| panic!("no move: {start:?}"));
                position = position.after(played);
                assert!(!line.contains(&position), "a repetition: {start:?}");
            }
            let outcome = if position.white_to_move { Wdl::Win } else { Wdl::Loss };
            assert_eq!(endgames.outcome(&position).unwrap_or(Wdl::Loss), outcome, "{start:?}");
        }
        assert!(lines >= 40, "only {lines} wins were proved");
    });
}
