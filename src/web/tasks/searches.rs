//! Runs plain searches on one puzzle: all of them as `puz compare` does, or some for a student to step through.

use serde::Deserialize;

use super::input::{self, Input, Search, invalid};
use super::result::TaskResult;
use crate::document::{Puzzle, Request};
use crate::model::{Model, Outcome, Plan};
use crate::picture::Recording;
use crate::report::comparison;
use crate::runtime::{Cancel, Stop};
use crate::session::{Entry, Lineup, MAX_FUTILE_NODES, Session};
use crate::web::host::report_count;

#[derive(Deserialize)]
pub(super) struct Compare {
    input: Input,
    puzzle: String,
}

#[derive(Deserialize)]
pub(super) struct Record {
    input: Input,
    puzzle: String,
    searches: Vec<Search>,
}

/// A valid puzzle for one player, with its proof.
struct Proved<'a> {
    file: &'a str,
    entry: &'a Entry<'a>,
    model: &'a dyn Model,
    outcome: &'a Outcome,
    session: &'a Session,
}

/// Proves the answer of the puzzle called `name`, and then does the `work`.
fn after_proof(
    input: Input,
    name: &str,
    work: &dyn Fn(Proved) -> Result<TaskResult, String>,
) -> Result<TaskResult, String> {
    let (document, session) = &input.open()?;
    let puzzle = input::puzzle(document, name)?;
    let Some(model) = puzzle.model.as_deref() else { return Ok(invalid(document)) };
    model.solver().path().ok_or("the plain searches know no opponent, so they cannot play draughts")?;
    let is_chosen = |other: &Puzzle| other.span == puzzle.span;
    let files =
        session.solve_documents(std::slice::from_ref(document), &is_chosen, &Request::default(), &|| {});
    let entry = &files[0].entries[0];
    let outcome = entry.outcome.as_deref().expect("a valid puzzle gets an outcome");
    work(Proved { file: &document.source.name, entry, model, outcome, session })
}

impl Compare {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        after_proof(self.input, &self.puzzle, &|Proved { file, entry, model, outcome, session }| {
            let runs = session.install(|| session.compare(model, outcome, &Lineup::default(), report_count));
            let mut records = String::new();
            comparison::as_json(file, entry, &runs, &mut records);
            let stop =
                runs.iter().find_map(|run| run.end.as_ref().err().filter(|&&stop| stop != Stop::Depth));
            let gave_up =
                stop.map_or(String::new(), |stop| format!("\nnot every one finished: {}", stop.remedy()));
            Ok(TaskResult {
                output: Some(records),
                summary: format!("{} searches were run{gave_up}", runs.len()),
                is_complete: stop.is_none(),
                diagnostics: String::new(),
            })
        })
    }
}

impl Record {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        after_proof(self.input, &self.puzzle, &|Proved { model, outcome, session, .. }| {
            let (solver, mut runs) = (model.solver().path().expect("it has one player"), Vec::new());
            for search in &self.searches {
                let (algorithm, estimate) = search.read()?;
                if let Some(why) = model.solver().objection_to(algorithm) {
                    return Err(format!("{} does not suit this puzzle: {why}", algorithm.in_words()));
                }
                let plan =
                    Plan::new(algorithm, estimate.filter(|one| solver.estimates().contains(one)), solver);
                let plan =
                    Plan { traced: Some(Recording::length(model)), max_taken: MAX_FUTILE_NODES, ..plan };
                runs.push(solver.run(plan, session.budget(&Cancel::default())));
            }
            let recordings =
                Vec::from_iter(runs.iter().map(|run| Recording::new(model, run, &outcome.verdict)));
            let output = serde_json::to_string(&recordings).map_err(|error| error.to_string())?;
            Ok(TaskResult { output: Some(output), is_complete: true, ..TaskResult::default() })
        })
    }
}
