//! `puz explore`

use clap::Args;
use foldhash::HashMap;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Reporting, Resources, Selection};
use super::status::{Failure, Run, Status};
use super::{progress, solve};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::survey::{Boards, Findings};
use crate::report::{Format, STRONG, summary, survey};
use crate::runtime::Cancel;
use crate::session::{Solved, Tally};
use crate::syntax::Text;
use crate::text::inert::inert;
use crate::text::prose::counted;

/// Count all the boards that a rotation's tiles can make, by their cost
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
    let (wanted, paint) = (if arguments.count { Boards::Unique } else { Boards::All }, console.result_paint);
    let (mut tally, mut surveyed, mut explored) = (Tally::default(), HashMap::default(), 0);
    for file in &files {
        let (source, found) =
            (&file.document.source, console.diagnose(*format, &file.document.source, &file.diagnostics)?);
        (tally.errors, tally.warnings) = (tally.errors + found.errors, tally.warnings + found.warnings);
        if *format != Format::Json && rotations(file).next().is_some() {
            console.print(format!("{}\n", paint.with(STRONG, inert(&source.name))))?;
        }
        for (name, rotation) in rotations(file).take_while(|_| !console.is_closed()) {
            // Puzzles that differ only in where their tiles lie share one survey.
            let mut tiles = rotation.clone();
            tiles.board.sort_unstable();
            let (first_source, first_name, findings) = surveyed.entry(tiles).or_insert_with(|| {
                let explore = || Findings::of(rotation, wanted, session.budget(&Cancel::default()), |_| {});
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
        let advice = "a survey takes its tiles and goal from a `rotation`, which may be just `layout NAME; scramble { }`";
        return Err(Failure(format!("there is no rotation to explore; {advice}")));
    }
    if *format != Format::Json {
        let done = format!("{} explored", counted(explored, "rotation"));
        console.tell(summary::with_faults(&done, &tally, console.message_paint) + "\n");
    }
    Ok(status.max(Status::of(&tally, *deny_warnings)))
}

fn rotations<'a>(file: &'a Solved) -> impl Iterator<Item = (&'a Text, &'a Rotation)> {
    file.entries
        .iter()
        .filter_map(|entry| Some((&entry.puzzle.name, entry.puzzle.model.as_ref()?.downcast()?)))
}
