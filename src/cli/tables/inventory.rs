//! `puz tables list`, `verify` and `clear`

use std::sync::Arc;

use super::checking::unsound;
use crate::cli::console::Console;
use crate::cli::host;
use crate::cli::status::{Run, Status};
use crate::kinds::draughts::Game;
use crate::kinds::draughts::tables::{Kind, Table, Tablebase, USUAL_PER_SIDE};
use crate::runtime::disk::{CacheFolder, display};
use crate::runtime::{Cancel, FOREVER, Runtime};
use crate::text::inert::inert;
use crate::text::prose::{counted, in_bytes};

/// The memory for the blocks that verifying reads.
const VERIFYING_BYTES: usize = 256 << 20;

/// The tables of one game.
struct Inventory {
    tablebase: Arc<Tablebase>,
    /// Every table that can be built.
    all: Vec<Table>,
    /// The tables that have a file, damaged or not, each with the file's size in bytes.
    stored: Vec<(Table, u64)>,
}

impl Inventory {
    fn of(game: Game, cache: &Arc<CacheFolder>) -> Run<Self> {
        let tablebase = Arc::new(Tablebase::new(game, Some(cache.clone())));
        let of_kind = |kind| Table::all(kind, game.rules(), game.limits(kind).most, u8::MAX);
        let (all, mut stored) = (Kind::ALL.map(of_kind).concat(), Vec::new());
        for &table in &all {
            stored.extend(cache.size_of(&tablebase.name(table))?.map(|bytes| (table, bytes)));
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
        stored.retain(|&(table, bytes)| {
            tablebase.directory(table).is_some_and(|directory| directory.file_length() as u64 <= bytes)
        });
        let class = |table: Table| (table.kind(), table.pieces());
        for group in stored.chunk_by(|a, b| class(a.0) == class(b.0)) {
            let (name, (kind, pieces)) = (game.rules().name, class(group[0].0));
            // Tables with more on a side than usual count as possible only if there are some.
            let (kind, usual) =
                if kind == Kind::Outcomes { ("outcomes", USUAL_PER_SIDE) } else { ("distances", pieces) };
            let per_side = group.iter().map(|(table, _)| table.per_side()).fold(usual, u8::max);
            let is_possible =
                |table: &&Table| class(**table) == class(group[0].0) && table.per_side() <= per_side;
            let possible = all.iter().filter(is_possible).count();
            let share = match group.len() {
                present if present < possible => format!("{present} of"),
                1 => String::new(),
                _ => "all".into(),
            };
            let (count, size) = (
                format!("{share} {}", counted(possible, "table")),
                group.iter().map(|&(_, bytes)| bytes as f64),
            );
            let limit =
                if per_side < pieces - 1 { format!(", at most {per_side} a side") } else { String::new() };
            lines += &format!(
                "{name:<13}  {pieces} pieces  {count:>21}  {:>10}  {kind}{limit}\n",
                in_bytes(size.sum())
            );
        }
    }
    let which = match games {
        _ if !lines.is_empty() => "tables".into(),
        [game] => format!("no tables for `{}`", game.rules().name),
        _ => "no tables".into(),
    };
    console.print(format!("{which} in {}\n{lines}", folder(cache))).map(|()| Status::Fine)
}

pub(super) fn verify(games: &[Game], cache: &Arc<CacheFolder>, console: &Console) -> Run {
    let (mut sound, mut status) = (0, Status::Fine);
    let (runtime, cancel) = (Runtime::new(host::native(), VERIFYING_BYTES, None)?, Cancel::default());
    for &game in games {
        let Inventory { tablebase, stored, .. } = Inventory::of(game, cache)?;
        let tables = Vec::from_iter(stored.iter().map(|&(table, _)| table));
        let unsound = unsound("verifying", &tablebase, &tables, runtime.budget(FOREVER, &cancel));
        sound += stored.len() - unsound.len();
        for &table in &unsound {
            console
                .error(&format!("{} is damaged or outdated", display(&cache.path(&tablebase.name(table)))));
        }
        for group in unsound.chunk_by(|a, b| a.kind() == b.kind()) {
            let most = |measure: fn(Table) -> u8| group.iter().copied().map(measure).max().unwrap_or(0);
            let command = game.smallest_build(group[0].kind(), most(Table::pieces), most(Table::per_side));
            let mended = match (unsound.len(), group[0].kind()) {
                (1, _) => "it",
                (all, _) if all == group.len() => "them",
                (_, Kind::Outcomes) => "the outcomes",
                (_, Kind::Distances) => "the distances",
            };
            console.tell(format!("`{command}` mends {mended}\n"));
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
        cache.clear(game.rules().name, stored.iter().map(|&(table, _)| tablebase.name(table)))?;
        sizes.extend(stored.iter().map(|&(_, bytes)| bytes));
    }
    let size = in_bytes(sizes.iter().sum::<u64>() as f64);
    console.print(format!("removed {} ({size}) from {}\n", counted(sizes.len(), "table"), folder(cache)))?;
    Ok(Status::Fine)
}
