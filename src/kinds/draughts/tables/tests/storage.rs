//! The order, the files and the checks that both kinds of table share.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use foldhash::HashMap;

use super::{build, king_against_king};
use crate::kinds::draughts::rules::{Game, children, random_position};
use crate::kinds::draughts::tables::file::{Packer, assemble};
use crate::kinds::draughts::tables::value::DRAW;
use crate::kinds::draughts::tables::{Kind, Table, Tablebase, distances, outcomes, verify};
use crate::runtime::{Cancel, FOREVER, TableStore};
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

impl Files {
    /// The English tables in these files, as a new process would see them.
    fn tablebase(self: &Arc<Self>) -> Arc<Tablebase> {
        Arc::new(Tablebase::new(Game::English, Some(self.clone())))
    }

    fn all(&self) -> HashMap<String, Vec<u8>> {
        self.0.lock().unwrap().clone()
    }
}

#[test]
fn a_table_comes_after_all_that_its_moves_lead_to() {
    let rng = &mut Rng::with_seed(3);
    for (game, kind) in Game::ALL.into_iter().flat_map(|game| Kind::ALL.map(|kind| (game, kind))) {
        let (rules, most, tablebase) = (game.rules(), game.limits(kind).most, Tablebase::new(game, None));
        let order: HashMap<Table, usize> = Table::all(kind, rules, most, most).into_iter().zip(0..).collect();
        for position in std::iter::repeat_with(|| random_position(game, most.into(), rng)).take(10_000) {
            for next in children(game, &position).iter().filter(|next| next.own != 0) {
                let (table, later) = (tablebase.table(kind, &position), tablebase.table(kind, next));
                assert!(table.leads_to(later, rules) && order[&later] <= order[&table], "{position:?}");
            }
        }
    }
}

#[test]
fn files_are_the_same_on_any_threads_in_little_memory_and_in_several_runs() {
    for (kind, pieces, little) in [(Kind::Distances, 3, 400 << 10), (Kind::Outcomes, 4, 6 << 20)] {
        let [one, other] = [(1, 1 << 30, pieces), (4, little, 2)].map(|(threads, bytes, first)| {
            let (files, runtime, cancel) =
                (Arc::<Files>::default(), runtime(bytes, threads), Cancel::default());
            for pieces in first..=pieces {
                build(&files.tablebase(), kind, pieces, runtime.budget(FOREVER, &cancel)).unwrap();
            }
            files.all()
        });
        assert!(one.len() > 20 && one == other);
    }
}

#[test]
fn every_changed_or_missing_byte_is_detected() {
    for kind in Kind::ALL {
        with_budget(|budget| {
            let (files, memory) = (Arc::<Files>::default(), budget.memory());
            build(&files.tablebase(), kind, 3, budget).unwrap();
            let position = king_against_king().next().unwrap();
            let table = files.tablebase().table(kind, &position);
            let (name, all) = (files.tablebase().name(table), files.all());
            let is_read = || match kind {
                Kind::Outcomes => outcomes::Reader::new(files.tablebase(), memory).outcome(&position).is_ok(),
                Kind::Distances => distances::Reader::new(files.tablebase(), memory).value(&position).is_ok(),
            };
            assert!(is_read() && verify(&files.tablebase(), table, memory));
            for offset in 0..all[&name].len() {
                let mut changed = all[&name].clone();
                changed[offset] ^= 1 << (offset % 8);
                for damaged in [&changed, &all[&name][..offset]] {
                    files.write(&name, damaged).unwrap();
                    let tablebase = files.tablebase();
                    assert!(!is_read() && !verify(&tablebase, table, memory) && !tablebase.has(table));
                }
            }

            // The file now lacks its last byte. Its directory is intact, so the build finds the damage only when it
            // reads the last block, and must then rebuild the table.
            files.0.lock().unwrap().retain(|other, _| *other == name);
            build(&files.tablebase(), kind, 3, budget).unwrap();
            assert!(files.all() == all);
        });
    }
}

#[test]
fn a_block_of_distances_with_the_wrong_length_is_not_believed() {
    with_budget(|budget| {
        let (files, position) = (Arc::<Files>::default(), king_against_king().next().unwrap());
        let table = files.tablebase().table(Kind::Distances, &position);
        let name = files.tablebase().name(table);
        for (length, is_read) in [(32 * 32, true), (32 * 32 - 1, false), (32 * 32 + 1, false)] {
            files.write(&name, &assemble(&name, vec![Packer::new().pack(&vec![DRAW; length])])).unwrap();
            let tablebase = files.tablebase();
            let value = distances::Reader::new(tablebase.clone(), budget.memory()).value(&position);
            assert_eq!((value.is_ok(), tablebase.has(table)), (is_read, is_read));
        }
    });
}

#[test]
fn verifying_finds_wrong_outcomes_under_right_checksums() {
    with_budget(|budget| {
        let (files, table) =
            (Arc::<Files>::default(), Table::all(Kind::Outcomes, Game::English.rules(), 3, 3)[1]);
        build(&files.tablebase(), Kind::Outcomes, 3, budget).unwrap();
        assert!(verify(&files.tablebase(), table, budget.memory()));
        // A block with no runs says that the side to move always wins.
        let (name, blocks) = (files.tablebase().name(table), files.tablebase().blocks(table));
        files.write(&name, &assemble(&name, vec![Packer::new().pack(&[]); blocks])).unwrap();
        let tablebase = files.tablebase();
        assert!(tablebase.has_right_checksums(table));
        assert!(!verify(&tablebase, table, budget.memory()) && !tablebase.has(table));
    });
}
