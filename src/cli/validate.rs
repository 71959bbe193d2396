//! `puz validate`

use clap::Args;

use super::console::Console;
use super::inputs::Inputs;
use super::options::Reporting;
use super::status::{Run, Status};
use crate::report::{Format, summary};
use crate::session::Tally;

/// Report every mistake that can be found without solving
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz validate                          every .puz file under this folder
  puz validate ring.puz --format short  one line for each diagnostic")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    reporting: Reporting,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let (documents, status) = arguments.inputs.documents(console)?;
    let format = arguments.reporting.format;
    let tallies =
        documents.iter().map(|document| console.diagnose(format, &document.source, &document.diagnostics));
    let tally = tallies.sum::<Run<Tally>>()?;
    if format != Format::Json {
        let puzzles = documents.iter().map(|document| document.puzzles.len()).sum();
        console.tell(summary::validated(puzzles, &tally, console.message_paint) + "\n");
    }
    Ok(status.max(Status::of(&tally, arguments.reporting.deny_warnings)))
}
