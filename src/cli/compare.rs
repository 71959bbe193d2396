//! `puz compare`

use clap::Args;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Reporting, Resources, Selection, plain_algorithm};
use super::status::{Failure, Run, Status};
use super::{progress, solve};
use crate::document::{Puzzle, Request};
use crate::model::{Algorithm, Solver};
use crate::report::means::Means;
use crate::report::{Format, STRONG, comparison, summary};
use crate::runtime::Stop;
use crate::search::Weight;
use crate::session::{Lineup, Tally};
use crate::text::inert::inert;
use crate::text::prose::counted;

/// Run every textbook search that suits a puzzle, and show how much work each does
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz compare map.puz                           every search that suits it
  puz compare map.puz --weight 2                and A* with twice the estimate
  puz compare boards.puz --algorithm bfs,astar  the means over many puzzles, by cost")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Run only these searches [default: all, with dfs and ids stopped early]
    #[arg(long, value_delimiter = ',', value_parser = plain_algorithm())]
    algorithm: Vec<Algorithm>,
    /// Also run weighted A*, which multiplies the estimate by W
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    resources: Resources,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let (Reporting { format, deny_warnings }, paint) = (arguments.reporting, console.result_paint);
    let (session, selection) = (arguments.resources.session()?, &arguments.selection);
    let (documents, status) = session.install(|| arguments.inputs.documents(console))?;
    selection.check(&documents)?;
    let is_game = |puzzle: &Puzzle| matches!(puzzle.solver(), Some(Solver::Game(_)));
    let games = documents
        .iter()
        .flat_map(|document| &document.puzzles)
        .filter(|puzzle| selection.has(puzzle) && is_game(puzzle))
        .count();
    let chosen = |puzzle: &Puzzle| selection.has(puzzle) && !is_game(puzzle);
    let files = solve::solve_chosen(&documents, &chosen, &Request::default(), &session);
    let (mut tally, mut compared): (Tally, usize) = (files.iter().map(Tally::of).sum(), 0);
    let lineup = &Lineup { algorithms: arguments.algorithm.clone(), weight: arguments.weight };
    let (mut means, mut unsuited) = (Means::default(), 0);
    for file in &files {
        let source = &file.document.source;
        console.diagnose(format, source, &file.diagnostics)?;
        let has_heading = format != Format::Json && file.entries.iter().any(|entry| entry.outcome.is_some());
        let mut text = if has_heading {
            format!("{}\n", paint.with(STRONG, inert(&source.name)))
        } else {
            String::new()
        };
        for entry in file.entries.iter().take_while(|_| !console.is_closed()) {
            let (Some(model), Some(proved)) = (entry.puzzle.model.as_deref(), entry.outcome.as_deref())
            else {
                continue;
            };
            let runs = progress::track("comparing", 1, |_| {
                session.install(|| session.compare(model, proved, lineup, |_, _| {}))
            });
            if runs.is_empty() {
                unsuited += 1;
                continue;
            }
            means.add(&proved.verdict, &runs);
            match format {
                Format::Json => comparison::as_json(&source.name, entry, &runs, &mut text),
                _ => comparison::as_text(entry, &runs, paint, &mut text),
            }
            console.print(std::mem::take(&mut text))?;
            let gave_up = runs.iter().any(|run| run.end.as_ref().is_err_and(|&stop| stop != Stop::Depth));
            tally.gave_up += usize::from(gave_up && proved.verdict.stop().is_none());
            compared += 1;
        }
    }
    if compared == 0 && tally.errors == 0 && !console.is_closed() {
        let why = match (unsuited, games) {
            (1.., _) => "; those that are asked for suit none",
            (_, 1..) => "; the plain searches know no opponent, so draughts is left out",
            _ => "",
        };
        return Err(Failure(format!("there is no puzzle to compare searches on{why}")));
    }
    let mut text = String::new();
    match format {
        Format::Json => means.as_json(&mut text),
        _ => means.as_text(paint, &mut text),
    }
    console.print(text)?;
    if format != Format::Json {
        let skipped = [(games, "draughts problem"), (unsuited, "unsuited puzzle")]
            .into_iter()
            .filter(|&(count, _)| count > 0);
        let skipped =
            String::from_iter(skipped.map(|(count, noun)| format!(", {} skipped", counted(count, noun))));
        let done = format!("{} compared{skipped}", counted(compared, "puzzle"));
        console.tell(summary::with_faults(&done, &tally, console.message_paint) + "\n");
    }
    Ok(status.max(Status::of(&tally, deny_warnings)))
}
