//! `puz tables build`

use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use crate::cli::console::Console;
use crate::cli::options::{positive, seconds};
use crate::cli::status::{Failure, Run, Status};
use crate::cli::{host, progress, workspace};
use crate::kinds::draughts::Game;
use crate::kinds::draughts::tables::{Build, BuildError, Slice, Tablebase, least_memory};
use crate::runtime::disk::{self, CacheFolder, PathError};
use crate::runtime::{Cancel, FOREVER, Memory, Runtime, Stop};
use crate::text::prose::{counted, in_bytes};

/// Build every table of up to --pieces pieces that is missing or damaged
#[derive(Args)]
pub(super) struct Arguments {
    /// The game
    rules: Game,

    /// The greatest number of pieces, counting both sides
    #[arg(long, value_name = "N", value_parser = pieces)]
    pieces: u8,

    /// Stop after this time [default: none]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    timeout: Option<Duration>,

    /// Memory for all threads together
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = positive, help_heading = "Limits")]
    memory: usize,

    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Limits")]
    jobs: Option<usize>,
}

fn pieces(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|pieces| (2..=40).contains(pieces)).ok_or("expected a whole number from 2 to 40")
}

pub(super) fn run(arguments: &Arguments, cache: &Arc<CacheFolder>, console: &Console) -> Run {
    let &Arguments { rules: game, pieces: most, .. } = arguments;
    let what = format!("the {} tables of up to {most} pieces", game.rules().adjective);
    if most > game.most_tabled_pieces() {
        let (size, limit) = (in_bytes(game.stored_bytes(most)), game.most_tabled_pieces());
        return Err(Failure(format!(
            "{what} would take about {size}; the most that can be built is {limit} pieces"
        )));
    }
    workspace::guard_writes()?;
    cache.remove_abandoned();
    let runtime = Runtime::new(host::native(), arguments.memory.saturating_mul(1 << 20), arguments.jobs)?;
    let cancel = Cancel::default();
    let budget = runtime.budget(arguments.timeout.unwrap_or(FOREVER), &cancel);
    let tablebase = &Arc::new(Tablebase::new(game, Some(cache.clone())));
    let slices = Slice::all(game.rules(), most);
    let mut missing = slices.clone();
    progress::track("checking", slices.len(), |bar| {
        missing.retain(|&slice| {
            bar.tick();
            budget.check().is_err() || !tablebase.verify(slice)
        });
    });
    check_room(&what, tablebase, &slices, &missing, budget.memory(), cache)?;

    for pieces in 2..=most {
        let count = missing.iter().filter(|slice| slice.pieces() == pieces).count();
        let up_to_this_size = &slices[..slices.partition_point(|slice| slice.pieces() <= pieces)];
        let built = progress::track("building", count, |bar| {
            budget.check()?;
            Build { tablebase, budget, must_save: true, built: &|_| bar.tick() }.run(up_to_this_size)
        });
        match built {
            Ok(()) if count == 0 => console.tell(format!("{pieces} pieces: already built\n")),
            Ok(()) => console.tell(format!("{pieces} pieces: built {}\n", counted(count, "table"))),
            Err(BuildError::Stop(Stop::Time)) => {
                console.tell("gave up at the time limit; the same command goes on from here\n");
                return Ok(Status::GaveUp);
            }
            Err(error) => return Err(failure(error, tablebase, cache)),
        }
    }
    console.print(format!("{what} are in {}\n", disk::display(&cache.tables.join(game.rules().name))))?;
    Ok(Status::Fine)
}

/// Fails before the build starts if the `missing` tables need more memory or disk space than there is.
fn check_room(
    what: &str,
    tablebase: &Tablebase,
    all: &[Slice],
    missing: &[Slice],
    memory: &Memory,
    cache: &CacheFolder,
) -> Run<()> {
    let needed = least_memory(tablebase, missing);
    if needed > memory.limit() {
        let mebibytes = needed.div_ceil(1 << 20);
        return Err(Failure(format!(
            "to build {what} takes {mebibytes} MiB of memory; give `--memory {mebibytes}` or more"
        )));
    }
    let entries =
        |slices: &[Slice]| slices.iter().map(|&slice| tablebase.index.entries(slice) as f64).sum::<f64>();
    let most = all.last().map_or(0, |slice| slice.pieces());
    let bytes = tablebase.game.stored_bytes(most) * entries(missing) / entries(all);
    match cache.free_bytes().filter(|&free| (free as f64) < bytes) {
        Some(free) => Err(Failure(format!(
            "{what} need about {} more, but {} has room for {}; free some, or name another folder in PUZ_CACHE",
            in_bytes(bytes),
            disk::display(&cache.tables),
            in_bytes(free as f64)
        ))),
        None => Ok(()),
    }
}

fn failure(error: BuildError, tablebase: &Tablebase, cache: &CacheFolder) -> Failure {
    let path = |slice| cache.path(&tablebase.name(slice));
    match error {
        BuildError::Unsaved(slice, error) => PathError::new("write", &path(slice), &error).into(),
        BuildError::Lost(slice) => {
            Failure(format!("{} does not read back as it was written", disk::display(&path(slice))))
        }
        BuildError::Stop(Stop::Depth) => Failure("an ending is too long for a table to hold".into()),
        BuildError::Stop(_) => Failure("the memory has run out; raise `--memory`".into()),
    }
}
