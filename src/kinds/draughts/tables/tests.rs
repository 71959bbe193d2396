use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use foldhash::HashMap;

use super::avoidance::Avoidance;
use super::builder::{Build, BuildError};
use super::reader::Reader;
use super::slice::Slice;
use super::tablebase::Tablebase;
use super::value::{Distance, NO_POSITION, before, loss};
use crate::kinds::draughts::plain;
use crate::kinds::draughts::rules::{Game, Position, bits, children, random_position};
use crate::runtime::{Budget, Cancel, FOREVER, TableStore};
use crate::testing::{runtime, with_budget};

#[derive(Default)]
struct Files(Mutex<HashMap<String, Vec<u8>>>);

impl TableStore for Files {
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let files = self.0.lock().unwrap();
        let bytes = files.get(name).and_then(|file| file.get(offset as usize..)?.get(..buffer.len()));
        buffer.copy_from_slice(bytes.ok_or(ErrorKind::NotFound)?);
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(name.into(), bytes.into());
        Ok(())
    }
}

fn build(tablebase: &Arc<Tablebase>, slices: &[Slice], budget: Budget) -> Result<(), BuildError> {
    Build { tablebase, budget, must_save: false, built: &|_| {} }.run(slices)
}

/// Builds all tables of at most `pieces` pieces in memory, and returns a reader for them.
fn reader<'a>(game: Game, pieces: u8, budget: Budget<'a>) -> Reader<'a> {
    let tablebase = Arc::new(Tablebase::new(game, None));
    build(&tablebase, &Slice::all(game.rules(), pieces), budget).unwrap();
    Reader::new(tablebase, budget.memory())
}

fn distance(reader: &mut Reader, position: &Position) -> Option<Distance> {
    reader.value(position).ok().map(Distance::of)
}

fn king_against_king() -> impl Iterator<Item = Position> {
    let squares = Game::English.geometry().squares;
    let position = |own, enemy| Position { own, enemy, kings: own | enemy, white_to_move: true };
    bits(squares).flat_map(move |own| bits(squares ^ own).map(move |enemy| position(own, enemy)))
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
                let table = tablebase.open(slice, budget.memory()).unwrap().unwrap();
                let entries = 0..tablebase.index.entries(slice);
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

#[test]
fn a_slice_comes_after_all_that_its_moves_lead_to() {
    let rng = &mut Rng::with_seed(3);
    for game in Game::ALL {
        let (rules, most, index) =
            (game.rules(), game.most_tabled_pieces(), Tablebase::new(game, None).index);
        let order: HashMap<Slice, usize> = Slice::all(rules, most).into_iter().zip(0..).collect();
        for position in std::iter::repeat_with(|| random_position(game, most.into(), rng)).take(10_000) {
            for next in children(game, &position).iter().filter(|next| next.own != 0) {
                let (slice, later) = (index.slice(&position), index.slice(next));
                assert!(slice.leads_to(later, rules) && order[&later] <= order[&slice], "{position:?}");
            }
        }
    }
}

#[test]
fn files_are_the_same_on_any_threads_and_in_little_memory() {
    let [one, other] = [(1, 1 << 30), (4, 400 << 10)].map(|(threads, bytes)| {
        let files = Arc::new(Files::default());
        let tablebase = Arc::new(Tablebase::new(Game::English, Some(files.clone())));
        let slices = Slice::all(Game::English.rules(), 3);
        build(&tablebase, &slices, runtime(bytes, threads).budget(FOREVER, &Cancel::default())).unwrap();
        files.0.lock().unwrap().clone()
    });
    assert!(one.len() > 100 && one == other);
}

#[test]
fn every_changed_or_missing_byte_is_detected() {
    with_budget(|budget| {
        let (files, slices) = (Arc::new(Files::default()), Slice::all(Game::English.rules(), 2));
        let tablebase = || Arc::new(Tablebase::new(Game::English, Some(files.clone())));
        build(&tablebase(), &slices, budget).unwrap();
        let (kings, name, position) = (slices[0], "english/1k-1k", king_against_king().next().unwrap());
        let sound = files.0.lock().unwrap()[name].clone();
        for offset in 0..sound.len() {
            let mut changed = sound.clone();
            changed[offset] ^= 1 << (offset % 8);
            for damaged in [&changed, &sound[..offset]] {
                files.write(name, damaged).unwrap();
                assert_eq!(distance(&mut Reader::new(tablebase(), budget.memory()), &position), None);
                assert!(!tablebase().verify(kings));
            }
        }

        // The file now lacks its last byte. Its directory is intact, so the build finds the damage only when it reads
        // the last block, and must then rebuild the table.
        files.0.lock().unwrap().retain(|other, _| other == name);
        build(&tablebase(), &slices, budget).unwrap();
        assert_eq!(files.0.lock().unwrap()[name], sound);
    });
}
