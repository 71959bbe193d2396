//! Holds the distance tables to published counts, to plain retrograde analysis and to the move generator.

use fastrand::Rng;

use super::{built, king_against_king};
use crate::kinds::draughts::plain;
use crate::kinds::draughts::rules::{Game, Position, children, random_position};
use crate::kinds::draughts::tables::distances::{Avoidance, Reader};
use crate::kinds::draughts::tables::slice::Slice;
use crate::kinds::draughts::tables::value::{Distance, NO_POSITION, before, loss};
use crate::kinds::draughts::tables::{Kind, Table};
use crate::runtime::Budget;
use crate::testing::with_budget;

fn reader<'a>(game: Game, pieces: u8, budget: Budget<'a>) -> Reader<'a> {
    Reader::new(built(game, &[Kind::Distances], pieces, budget), budget.memory())
}

fn distance(reader: &mut Reader, position: &Position) -> Option<Distance> {
    reader.value(position).ok().map(Distance::of)
}

#[test]
fn english_king_against_king_has_its_published_counts() {
    with_budget(|budget| {
        let (mut reader, mut counts) = (reader(Game::English, 2, budget), [0; 3]);
        for position in king_against_king() {
            counts[match distance(&mut reader, &position).unwrap() {
                Distance::Win(_) => 0,
                Distance::Draw => 1,
                Distance::Loss(_) => 2,
            }] += 1;
        }
        assert_eq!(counts, [230, 654, 108]);
    });
}

#[test]
fn position_counts_match_the_published_ones_and_the_tables() {
    assert_eq!([5, 6].map(|pieces| Game::English.positions(pieces)), [145_859_644.0, 2_571_945_320.0]);
    for game in Game::ALL {
        with_budget(|budget| {
            let tablebase = reader(game, 3, budget).tablebase;
            let positions = |slice| {
                let table = tablebase.open(Table::Distances(slice), budget.memory()).unwrap().unwrap();
                let entries = 0..tablebase.index().entries(slice);
                entries
                    .filter(|&entry| tablebase.read(&table, entry, budget.memory()).unwrap() != NO_POSITION)
                    .count()
            };
            assert_eq!(
                Slice::all(game.rules(), 3).into_iter().map(positions).sum::<usize>() as f64,
                game.positions(3)
            );
        });
    }
}

#[test]
fn tables_agree_with_plain_retrograde_analysis() {
    let rng = &mut Rng::with_seed(1);
    for game in Game::ALL {
        with_budget(|budget| {
            let mut reader = reader(game, 3, budget);
            for start in std::iter::repeat_with(|| random_position(game, 3, rng)).take(4) {
                for (position, expected) in plain::distances(game, &start, None) {
                    assert_eq!(distance(&mut reader, &position), Some(expected), "{position:?}");
                }
                let avoidance = Avoidance::new(start);
                for next in children(game, &start).iter().take(1) {
                    for (position, expected) in plain::distances(game, next, Some(&start)) {
                        let tabled = reader.value(&position).ok().unwrap();
                        let found = avoidance.value(&position, tabled, &mut reader, budget).map(Distance::of);
                        assert_eq!(found, Some(expected), "{position:?} after {start:?}");
                    }
                }
            }
        });
    }
}

#[test]
fn every_value_is_that_of_the_best_move() {
    let (game, rng) = (Game::English, &mut Rng::with_seed(2));
    with_budget(|budget| {
        let mut reader = reader(game, 4, budget);
        for position in std::iter::repeat_with(|| random_position(game, 4, rng)).take(30_000) {
            let mut value = |position: &Position| reader.value(position).ok().unwrap();
            let best = children(game, &position).iter().map(|next| before(value(next))).max();
            assert_eq!(value(&position), best.unwrap_or(loss(0)), "{position:?}");
        }
    });
}
