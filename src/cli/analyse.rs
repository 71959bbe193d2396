//! `puz analyse`

use clap::Args;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Reporting, Resources, Selection};
use super::status::{Failure, Run, Status};
use super::{progress, solve};
use crate::report::{Format, analysis, json, summary};
use crate::session::Tally;
use crate::session::marking::read_steps;
use crate::text::prose::{counted, quoted};

/// List each move of a position, best first, with what it comes to
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz analyse column.puz --only shot                     every first move
  puz analyse column.puz --only shot --after 25-21       every defence to the key
  puz analyse ring.puz --only swap --after \"A C\" --format json

The moves of a position share one --timeout, and the easy ones are settled first.")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    selection: Selection,
    /// Play these steps first, written as in `expect solution` but without variations
    #[arg(long, value_name = "STEPS", default_value = "", hide_default_value = true)]
    after: String,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    resources: Resources,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let (Reporting { format, deny_warnings }, session) =
        (arguments.reporting, arguments.resources.session()?);
    let (documents, status) = session.install(|| arguments.inputs.documents(console))?;
    let files = solve::solve_if(None, &documents, &arguments.selection, &session)?;
    let (mut tally, mut positions) = (Tally::default(), Vec::new());
    let has_choice = files.iter().flat_map(|file| &file.entries).count() > 1;
    for file in &files {
        let found = console.diagnose(format, &file.document.source, &file.diagnostics)?;
        (tally.errors, tally.warnings) = (tally.errors + found.errors, tally.warnings + found.warnings);
        for (name, model) in
            file.entries.iter().filter_map(|entry| Some((&entry.puzzle.name, entry.puzzle.model.as_deref()?)))
        {
            let steps = read_steps(model, &arguments.after).map_err(|reason| {
                let advice = if has_choice { "; `--only NAME` picks a puzzle" } else { "" };
                Failure(format!("`--after` does not fit {}: {reason}{advice}", quoted(name)))
            })?;
            positions.push((&file.document.source, name, model, steps));
        }
    }
    if positions.is_empty() && tally.errors == 0 {
        return Err(Failure("there is no puzzle to analyse".into()));
    }
    let mut stop = None;
    for (source, name, model, steps) in positions.iter().take_while(|_| !console.is_closed()) {
        let found = progress::track("analysing", 1, |_| session.analyse(*model, steps));
        let mut text = String::new();
        match format {
            Format::Json => json::moves(source, name, &found, &mut text),
            _ => text = analysis::as_text(name, *model, steps, &found, console.result_paint) + "\n",
        }
        console.print(text)?;
        let stops = Vec::from_iter(found.moves.iter().filter_map(|found| found.stop));
        (tally.gave_up, stop) = (tally.gave_up + stops.len(), stop.or(stops.first().copied()));
    }
    if format != Format::Json {
        let mut done = format!("{} analysed", counted(positions.len(), "position"));
        done.extend(
            stop.map(|stop| format!("; {} still open ({})", counted(tally.gave_up, "move"), stop.remedy())),
        );
        console
            .tell(summary::with_faults(&done, &Tally { gave_up: 0, ..tally }, console.message_paint) + "\n");
    }
    Ok(status.max(Status::of(&tally, deny_warnings)))
}
