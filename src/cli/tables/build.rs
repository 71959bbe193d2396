//! `puz tables build`

use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::checking::unsound;
use crate::cli::console::Console;
use crate::cli::options::{positive, seconds};
use crate::cli::status::{Failure, Run, Status};
use crate::cli::{host, progress, workspace};
use crate::kinds::draughts::Game;
use crate::kinds::draughts::tables::{
    Build, BuildError, Kind, Table, Tablebase, USUAL_PER_SIDE, least_memory,
};
use crate::runtime::disk::{self, CacheFolder, PathError};
use crate::runtime::{Budget, Cancel, FOREVER, Runtime, Stop};
use crate::text::prose::{counted, in_bytes};

/// The default of `--memory`, in MiB: for sizes that have distance tables, and for larger ones.
const DEFAULT_MEMORY: [usize; 2] = [1024, 4096];

/// Build every table of up to --pieces pieces that is missing or damaged
#[derive(Args)]
pub(super) struct Arguments {
    /// The game
    rules: Game,

    /// The greatest number of pieces, counting both sides: up to 8 on 8×8, and 6 on 10×10
    #[arg(long, value_name = "N", value_parser = pieces)]
    pieces: u8,

    /// Build only who wins, and not in how many moves [implied above 6 pieces on 8×8, and 5 on 10×10]
    #[arg(long)]
    outcomes: bool,

    /// The greatest number of pieces on one side [default: 4 if only outcomes are built, or else any]
    #[arg(long, value_name = "N", value_parser = positive)]
    per_side: Option<usize>,

    /// Stop after this time [default: none]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    timeout: Option<Duration>,

    /// Memory for all threads together [default: 1024, or 4096 where --outcomes is implied]
    #[arg(long, value_name = "MIB", value_parser = positive, help_heading = "Limits")]
    memory: Option<usize>,

    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Limits")]
    jobs: Option<usize>,
}

/// Somewhat greater numbers are refused later, with the space that they would take.
fn pieces(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|pieces| (2..=40).contains(pieces)).ok_or("expected a whole number from 2 to 8")
}

pub(super) fn run(arguments: &Arguments, cache: &Arc<CacheFolder>, console: &Console) -> Run {
    let &Arguments { rules: game, pieces: most, .. } = arguments;
    let is_large = most > game.limits(Kind::Distances).most;
    let (kinds, noun, usual_per_side) = match is_large || arguments.outcomes {
        true => (&[Kind::Outcomes][..], "outcome tables", USUAL_PER_SIDE),
        false => (&Kind::ALL[..], "tables", most),
    };
    let what = format!("the {} {noun} of up to {most} pieces", game.rules().adjective);
    let limit = game.limits(Kind::Outcomes).most;
    if most > limit {
        let size = in_bytes(game.outcome_bytes(most));
        return Err(Failure(format!(
            "{what} would take about {size}; the most that can be built is {limit} pieces"
        )));
    }
    let per_side = arguments.per_side.map_or(usual_per_side, |per_side| per_side.min(most.into()) as u8);
    let what = if per_side < most - 1 { format!("{what}, at most {per_side} a side,") } else { what };
    workspace::guard_writes()?;
    cache.remove_abandoned();
    let mebibytes = arguments.memory.unwrap_or(DEFAULT_MEMORY[usize::from(is_large)]);
    let runtime = Runtime::new(host::native(), mebibytes.saturating_mul(1 << 20), arguments.jobs)?;
    let cancel = Cancel::default();
    let budget = runtime.budget(arguments.timeout.unwrap_or(FOREVER), &cancel);
    let tablebase = &Arc::new(Tablebase::new(game, Some(cache.clone())));
    let lists = Vec::from_iter(kinds.iter().map(|&kind| Table::all(kind, game.rules(), most, per_side)));
    let missing = unsound("checking", tablebase, &lists.concat(), budget);
    announce(&what, tablebase, &missing, budget, cache, console)?;

    for pieces in 2..=most.min(2 * per_side) {
        let count = missing.iter().filter(|table| table.pieces() == pieces).count();
        let built = progress::track("building", count, |bar| {
            budget.check()?;
            let build = Build { tablebase, budget, must_save: true, built: &|_| bar.tick() };
            lists
                .iter()
                .try_for_each(|all| build.run(&all[..all.partition_point(|table| table.pieces() <= pieces)]))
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

/// Says what the `missing` tables will cost, or fails if they need more memory or disk space than there is.
fn announce(
    what: &str,
    tablebase: &Tablebase,
    missing: &[Table],
    budget: Budget,
    cache: &CacheFolder,
    console: &Console,
) -> Run<()> {
    let needed = least_memory(tablebase, missing);
    if needed > budget.memory().limit() {
        let mebibytes = needed.div_ceil(1 << 20);
        return Err(Failure(format!(
            "building {what} needs {mebibytes} MiB of memory; give `--memory {mebibytes}` or more"
        )));
    }
    let costs = missing.iter().map(|&table| tablebase.cost(table));
    let bytes: u64 = costs.clone().map(|cost| cost.bytes).sum();
    if let Some(free) = cache.free_bytes().filter(|&free| free < bytes) {
        return Err(Failure(format!(
            "{what} need about {} more, but {} has room for {}; free some, or name another folder in PUZ_CACHE",
            in_bytes(bytes as f64),
            disk::display(&cache.tables),
            in_bytes(free as f64)
        )));
    }
    if !missing.is_empty() && budget.check().is_ok() {
        let cores = budget.runtime.workers.count().min(budget.runtime.host.cores().unwrap_or(1));
        let microseconds = costs.map(|cost| cost.microseconds).sum::<u64>() / cores as u64;
        let (tables, time) = (counted(missing.len(), "table"), roughly(Duration::from_micros(microseconds)));
        console.tell(format!("{tables} to build, in about {time} and {} of disk\n", in_bytes(bytes as f64)));
    }
    Ok(())
}

/// A time in whole seconds, minutes or hours, rounded up.
fn roughly(time: Duration) -> String {
    match time.as_secs() + 1 {
        seconds @ ..100 => counted(seconds, "second"),
        seconds @ ..6000 => counted(seconds.div_ceil(60), "minute"),
        seconds => counted(seconds.div_ceil(3600), "hour"),
    }
}

fn failure(error: BuildError, tablebase: &Tablebase, cache: &CacheFolder) -> Failure {
    let path = |table| cache.path(&tablebase.name(table));
    match error {
        BuildError::Unsaved(table, error) => PathError::new("write", &path(table), &error).into(),
        BuildError::Lost(table) => {
            Failure(format!("{} does not read back as it was written", disk::display(&path(table))))
        }
        BuildError::Stop(Stop::Depth) => Failure("an ending is too long for a table to hold".into()),
        BuildError::Stop(_) => Failure("the memory has run out; raise `--memory`".into()),
    }
}
