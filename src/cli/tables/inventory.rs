//! `puz tables list`, `verify` and `clear`

use std::sync::Arc;

use crate::cli::console::Console;
use crate::cli::progress;
use crate::cli::status::{Run, Status};
use crate::kinds::draughts::Game;
use crate::kinds::draughts::tables::{Slice, Tablebase};
use crate::runtime::disk::{CacheFolder, display};
use crate::text::inert::inert;
use crate::text::prose::{counted, in_bytes};

/// The tables of one game.
struct Inventory {
    tablebase: Tablebase,
    /// Every table that can be built.
    all: Vec<Slice>,
    /// The tables that have a file, damaged or not, each with the file's size in bytes.
    stored: Vec<(Slice, u64)>,
}

impl Inventory {
    fn of(game: Game, cache: &Arc<CacheFolder>) -> Run<Self> {
        let tablebase = Tablebase::new(game, Some(cache.clone()));
        let (all, mut stored) = (Slice::all(game.rules(), game.most_tabled_pieces()), Vec::new());
        for &slice in &all {
            stored.extend(cache.size_of(&tablebase.name(slice))?.map(|bytes| (slice, bytes)));
        }
        Ok(Self { tablebase, all, stored })
    }
}

fn folder(cache: &CacheFolder) -> String {
    inert(&display(&cache.tables)).to_string()
}

pub(super) fn list(games: &[Game], cache: &Arc<CacheFolder>, console: &Console) -> Run {
    let mut lines = String::new();
    for &game in games {
        let Inventory { tablebase, all, mut stored } = Inventory::of(game, cache)?;
        stored.retain(|&(slice, bytes)| {
            tablebase.directory(slice).is_some_and(|directory| directory.file_length() as u64 <= bytes)
        });
        for group in stored.chunk_by(|a, b| a.0.pieces() == b.0.pieces()) {
            let (name, pieces) = (game.rules().name, group[0].0.pieces());
            let possible = all.iter().filter(|slice| slice.pieces() == pieces).count();
            let share = if group.len() == possible { "all".into() } else { format!("{} of", group.len()) };
            let size = in_bytes(group.iter().map(|&(_, bytes)| bytes as f64).sum());
            lines += &format!(
                "{name:<13}  {pieces} pieces  {:>19}  {size:>10}\n",
                format!("{share} {possible} tables")
            );
        }
    }
    let which = if lines.is_empty() { "no tables" } else { "tables" };
    console.print(format!("{which} in {}\n{lines}", folder(cache))).map(|()| Status::Fine)
}

pub(super) fn verify(games: &[Game], cache: &Arc<CacheFolder>, console: &Console) -> Run {
    let (mut sound, mut status) = (0, Status::Fine);
    for &game in games {
        let Inventory { tablebase, stored, .. } = Inventory::of(game, cache)?;
        let unsound: Vec<Slice> = progress::track("verifying", stored.len(), |bar| {
            stored
                .iter()
                .map(|&(slice, _)| slice)
                .inspect(|_| bar.tick())
                .filter(|&slice| !tablebase.verify(slice))
                .collect()
        });
        sound += stored.len() - unsound.len();
        for &slice in &unsound {
            console
                .error(&format!("{} is damaged or outdated", display(&cache.path(&tablebase.name(slice)))));
        }
        if let Some(last) = unsound.last() {
            let command = format!("puz tables build {} --pieces {}", game.rules().name, last.pieces());
            console.tell(format!("`{command}` mends {}\n", if unsound.len() == 1 { "it" } else { "them" }));
            status = Status::Failed;
        }
    }
    console.print(format!("{} in {}\n", counted(sound, "sound table"), folder(cache))).map(|()| status)
}

pub(super) fn clear(games: &[Game], cache: &Arc<CacheFolder>, console: &Console) -> Run {
    cache.remove_abandoned();
    let mut sizes = Vec::new();
    for &game in games {
        let Inventory { tablebase, stored, .. } = Inventory::of(game, cache)?;
        cache.clear(game.rules().name, stored.iter().map(|&(slice, _)| tablebase.name(slice)))?;
        sizes.extend(stored.iter().map(|&(_, bytes)| bytes));
    }
    let size = in_bytes(sizes.iter().sum::<u64>() as f64);
    console.print(format!("removed {} ({size}) from {}\n", counted(sizes.len(), "table"), folder(cache)))?;
    Ok(Status::Fine)
}
