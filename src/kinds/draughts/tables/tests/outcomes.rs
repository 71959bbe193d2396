//! Holds the outcome tables to the distance tables, to plain retrograde analysis and to the move generator.

use fastrand::Rng;
use oorandom::Rand32;

use super::built;
use crate::kinds::draughts::plain;
use crate::kinds::draughts::rules::{Game, Position, children, random_position};
use crate::kinds::draughts::tables::outcomes::{Avoidance, Conversions, Reader, sample};
use crate::kinds::draughts::tables::pairing::{Pairing, Stage};
use crate::kinds::draughts::tables::placings::{Placing, WIDTH};
use crate::kinds::draughts::tables::sides::Material;
use crate::kinds::draughts::tables::{Build, Distance, Kind, Table, Tablebase, Wdl, distances};
use crate::testing::with_budget;

/// Every placing of a side that has `pieces` pieces, with its number.
fn placings(tablebase: &Tablebase, pieces: u8) -> Vec<(u32, Placing)> {
    let all = tablebase.layout.placings(pieces);
    let end = Stage::all(tablebase.game.rules(), pieces).map(|stage| all.strips(stage).end).max().unwrap();
    (0..end * WIDTH as u32).filter_map(|number| Some((number, all.placing(number)?))).collect()
}

#[test]
fn placings_are_numbered_one_to_one_by_stage() {
    for (game, pieces) in [(Game::English, 4), (Game::International, 3)] {
        let tablebase = Tablebase::new(game, None);
        for pieces in 1..=pieces {
            for (number, placing) in placings(&tablebase, pieces) {
                let (all, index) = (tablebase.layout.placings(pieces), tablebase.index());
                assert_eq!(placing.squares().count_ones(), u32::from(pieces));
                assert_eq!(all.number(index, placing), number);
                assert_eq!(all.stage(number / WIDTH as u32), placing.stage(index));
            }
        }
    }
}

#[test]
fn outcomes_agree_with_distances_in_every_game() {
    let rng = &mut Rng::with_seed(1);
    for game in Game::ALL {
        with_budget(|budget| {
            // Four pieces on the large board take too long for a test.
            let pieces = if game.side() > 8 { 3 } else { 4 };
            let tablebase = built(game, &Kind::ALL, pieces, budget);
            let mut outcomes = Reader::new(tablebase.clone(), budget.memory());
            let mut distances = distances::Reader::new(tablebase.clone(), budget.memory());
            let mut compare = |position: Position| {
                let expected = Distance::of(distances.value(&position).unwrap()).outcome();
                assert_eq!(outcomes.outcome(&position).unwrap(), expected, "{game:?} {position:?}");
            };
            let mut count = 0;
            for [own, enemy] in
                [[1, 1], [1, 2], [2, 1]].map(|sizes| sizes.map(|size| placings(&tablebase, size)))
            {
                for (own, enemy) in own.iter().flat_map(|own| enemy.iter().map(|enemy| (own.1, enemy.1))) {
                    let enemy = enemy.turned(game.geometry());
                    let (own, enemy, kings) = (own.squares(), enemy.squares(), own.kings | enemy.kings);
                    if own & enemy == 0 {
                        compare(Position { own, enemy, kings, white_to_move: true });
                        count += 1;
                    }
                }
            }
            assert_eq!(f64::from(count), game.positions(3));
            (0..100_000).for_each(|_| compare(random_position(game, pieces.into(), rng)));
        });
    }
}

/// Captures of three pieces, and the priority between long captures, need more pieces than distances can afford here.
#[test]
fn outcomes_of_five_pieces_are_those_of_the_best_move() {
    for game in [Game::Italian, Game::Russian, Game::Spanish, Game::Czech] {
        with_budget(|budget| {
            let pairing = Pairing::new(Stage::new(2, 0), Stage::new(3, 2));
            let (tablebase, mut tables) =
                (built(game, &[], 0, budget), Table::all(Kind::Outcomes, game.rules(), 5, 3));
            tables.retain(|&later| Table::Outcomes(pairing).leads_to(later, game.rules()));
            Build { tablebase: &tablebase, budget, must_save: false, built: &|_| {} }.run(&tables).unwrap();
            let mut reader = Reader::new(tablebase.clone(), budget.memory());
            let positions = sample(&tablebase, pairing, 100_000, &mut Rand32::new(2));
            assert!(positions.len() > 50_000);
            for position in positions {
                assert!(reader.is_consistent(&position).unwrap(), "{game:?} {position:?}");
            }
        });
    }
}

#[test]
fn outcomes_with_an_avoided_position_agree_with_plain_retrograde_analysis() {
    let (rng, mut changed) = (&mut Rng::with_seed(3), 0);
    for game in Game::ALL {
        with_budget(|budget| {
            let tablebase = built(game, &[Kind::Outcomes], 3, budget);
            let mut reader = Reader::new(tablebase.clone(), budget.memory());
            for start in std::iter::repeat_with(|| random_position(game, 3, rng)).take(6) {
                let avoidance = Avoidance::new(start);
                for next in children(game, &start).iter().take(1) {
                    for (position, expected) in plain::distances(game, next, Some(&start)) {
                        let tabled = reader.outcome(&position).unwrap();
                        let found = avoidance.outcome(&position, tabled, &tablebase, budget);
                        assert_eq!(found, Some(expected.outcome()), "{position:?} after {start:?}");
                        changed += usize::from(found != Some(tabled));
                    }
                }
            }
        });
    }
    assert!(changed > 0);
}

#[test]
fn a_distance_in_a_tile_is_one_more_than_that_of_the_best_play() {
    for game in [Game::English, Game::Russian] {
        with_budget(|budget| {
            let (tablebase, rules) = (built(game, &[Kind::Outcomes], 4, budget), game.rules());
            let mut reader = Reader::new(tablebase.clone(), budget.memory());
            let mut is_lost = |position: &Position| reader.outcome(position).unwrap() == Wdl::Loss;
            let pairing = Pairing::new(Stage::new(2, 0), Stage::new(2, 0));
            let positions = sample(&tablebase, pairing, 20_000, &mut Rand32::new(4));
            let conversions = Conversions::new(&positions[0].passed(), None, &tablebase, budget).unwrap();
            let (distance, mut longest) =
                (|position: &Position| conversions.distance(position, &tablebase), 0);
            for position in positions.iter().filter(|position| rules.capturers(position) == 0) {
                if is_lost(position) {
                    let mut best =
                        |next| children(game, next).iter().filter(|last| is_lost(last)).map(distance).min();
                    let replies = children(game, position);
                    let left = replies.iter().map(|next| best(next).unwrap()).max().unwrap_or(0);
                    assert_eq!(distance(position), left.max(1) + 1, "{game:?} {position:?}");
                    longest = longest.max(left);
                }
            }
            assert!(longest > 4);
        });
    }
}
