//! `puz solve`

use clap::Args;

use super::console::Console;
use super::fix::{self, Fixed};
use super::inputs::Inputs;
use super::options::{Detail, Reporting, Resources, Selection};
use super::status::{Failure, Run, Status};
use super::{host, progress, workspace};
use crate::document::{Document, Puzzle, Request};
use crate::report::{Format, Reporter, summary};
use crate::session::{Session, Solved, Tally};
use crate::text::prose::counted;

pub(super) const EXAMPLES: &str = "\
Examples:
  puz solve puzzles                       a whole collection
  puz solve ring.puz --only swap --steps  one puzzle, drawn step by step
  puz solve levels.puz --fix              accept the answers after a change
  puz solve cube.puz --any --timeout 10   some solution, if the cheapest is too hard
  puz solve map.puz --all=5               the first five cheapest solutions
  puz solve map.puz --trace               watch the plain search at work";

// The options that `solve` shares with `watch` and `test`.
#[derive(Args)]
#[group(skip)]
pub(super) struct SharedArguments {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub detail: Detail,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub resources: Resources,
}

impl SharedArguments {
    pub(super) fn reporter(&self, console: &Console) -> Run<Reporter> {
        let time_limit = Some((self.resources.limits().timeout, host::clock()));
        Ok(Reporter { time_limit, ..self.detail.reporter(self.reporting.format, console)? })
    }
}

// All the options of `solve`.
#[derive(Args)]
pub(super) struct Arguments {
    /// Rewrite each `expect` that the answer proves wrong
    #[arg(long)]
    fix: bool,
    /// If a rotation, a board of sliding tiles or a draughts position is too hard to solve, show the best that can be found
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    arguments: SharedArguments,
}

pub(super) fn run(Arguments { arguments, fix, any }: &Arguments, console: &Console) -> Run {
    if *fix && arguments.inputs.paths.iter().any(|path| path.as_os_str() == "-") {
        return Err(Failure("`--fix` rewrites files, so it cannot take standard input".into()));
    }
    fix.then(workspace::guard_writes).transpose()?;
    let session = arguments.resources.session()?;
    let (documents, mut status) = session.install(|| arguments.inputs.documents(console))?;
    let mut reporter = arguments.reporter(console)?;
    (reporter.request.any, reporter.request.only_moves) = (*any, true);
    let mut files = solve(&documents, &arguments.selection, &reporter.request, &session)?;
    let fixed =
        if *fix { session.install(|| fix::rewrite(&files, console, &mut status)) } else { Fixed::default() };
    for (file, document) in files.iter_mut().zip(&fixed.documents) {
        if let Some(document) = document {
            *file = session.solve_revised(document, file, &reporter.request);
        }
    }
    let tally: Tally = files.iter().map(Tally::of).sum();
    for file in &files {
        status = status
            .max(session.install(|| console.report(&reporter, file, |out| reporter.results(file, out)))?);
    }
    if reporter.format != Format::Json {
        let updated = if *fix {
            format!("; {} updated", counted(fixed.expectations, "expectation"))
        } else {
            String::new()
        };
        console.tell(format!("{}{updated}\n", summary::solved(&tally, console.message_paint)));
    }
    // The process is about to end, which releases the memory faster than dropping a large collection piece by piece.
    std::mem::forget(files);
    std::mem::forget((documents, fixed, session));
    Ok(status.max(Status::of(&tally, arguments.reporting.deny_warnings)))
}

/// Solves the selected puzzles under a progress bar.
pub(super) fn solve<'a>(
    documents: &'a [Document],
    selection: &Selection,
    request: &Request,
    session: &Session,
) -> Run<Vec<Solved<'a>>> {
    selection.check(documents)?;
    Ok(solve_chosen(documents, &|puzzle| selection.has(puzzle), request, session))
}

pub(super) fn solve_chosen<'a>(
    documents: &'a [Document],
    chosen: &dyn Fn(&Puzzle) -> bool,
    request: &Request,
    session: &Session,
) -> Vec<Solved<'a>> {
    let total = documents
        .iter()
        .flat_map(|document| &document.puzzles)
        .filter(|puzzle| chosen(puzzle) && puzzle.model.is_some())
        .count();
    progress::track("solving", total, |bar| {
        session.solve_documents(documents, chosen, request, &|| bar.tick())
    })
}

/// Returns the selected puzzles. They are solved only if there is a `request`.
pub(super) fn solve_if<'a>(
    request: Option<Request>,
    documents: &'a [Document],
    selection: &Selection,
    session: &Session,
) -> Run<Vec<Solved<'a>>> {
    if let Some(request) = &request {
        return solve(documents, selection, request, session);
    }
    selection.check(documents)?;
    let unsolved = |document: &'a Document| {
        let chosen = document.puzzles.iter().filter(|puzzle| selection.has(puzzle));
        Solved::new(document, chosen.map(|puzzle| (puzzle, None)), &Request::default())
    };
    Ok(documents.iter().map(unsolved).collect())
}
