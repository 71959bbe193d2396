//! `puz explore`

use clap::Args;
use foldhash::HashMap;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Reporting, Resources, Selection};
use super::status::{Failure, Run, Status};
use super::{progress, solve};
use crate::model::survey::Survey;
use crate::report::{Format, STRONG, summary, survey};
use crate::runtime::Cancel;
use crate::session::{Solved, Tally};
use crate::syntax::Text;
use crate::text::inert::inert;
use crate::text::prose::counted;

/// Count all the boards that a rotation's or a sliding puzzle's pieces can make, by their cost
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz explore ring.puz           how hard can it get?
  puz explore ring.puz --count   and how many boards have one solution?")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    selection: Selection,
    /// Also count the boards that have just one cheapest solution
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    resources: Resources,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let (session, Reporting { format, deny_warnings }) =
        (arguments.resources.session()?, &arguments.reporting);
    let (documents, status) = session.install(|| arguments.inputs.documents(console))?;
    let files = solve::solve_if(None, &documents, &arguments.selection, &session)?;
    let paint = console.result_paint;
    let (mut tally, mut surveyed, mut explored) = (Tally::default(), HashMap::default(), 0);
    for file in &files {
        let (source, found) =
            (&file.document.source, console.diagnose(*format, &file.document.source, &file.diagnostics)?);
        (tally.errors, tally.warnings) = (tally.errors + found.errors, tally.warnings + found.warnings);
        if *format != Format::Json && explorable(file).next().is_some() {
            console.print(format!("{}\n", paint.with(STRONG, inert(&source.name))))?;
        }
        for (name, puzzle) in explorable(file).take_while(|_| !console.is_closed()) {
            let (first_source, first_name, findings) = surveyed.entry(puzzle.space()).or_insert_with(|| {
                let explore = || puzzle.survey(arguments.count, session.budget(&Cancel::default()), |_| {});
                (source, name, progress::track("exploring", 1, |_| session.install(explore)))
            });
            let other_file = (first_source.name != source.name).then_some(&*first_source.name);
            let mut text = String::new();
            match format {
                Format::Json => survey::as_json(&source.name, name, findings, &mut text),
                _ if other_file.is_none() && *first_name == name => {
                    text = survey::as_text(name, findings, paint)
                }
                _ => text = survey::as_repeat(name, (other_file, first_name), paint),
            }
            console.print(text)?;
            tally.gave_up += usize::from(findings.stop.is_some());
            explored += 1;
        }
    }
    if explored == 0 && tally.errors == 0 && !console.is_closed() {
        let advice =
            "a `rotation` gives a survey its tiles and goal, and may be just `layout NAME; scramble { }`";
        return Err(Failure(format!("there is no rotation or sliding puzzle to explore; {advice}")));
    }
    if *format != Format::Json {
        let done = format!("{} explored", counted(explored, "puzzle"));
        console.tell(summary::with_faults(&done, &tally, console.message_paint) + "\n");
    }
    Ok(status.max(Status::of(&tally, *deny_warnings)))
}

fn explorable<'a>(file: &'a Solved) -> impl Iterator<Item = (&'a Text, &'a dyn Survey)> {
    file.entries
        .iter()
        .filter_map(|entry| Some((&entry.puzzle.name, entry.puzzle.model.as_ref()?.surveying()?)))
}
