//! Surveys a layout and compares searches, as `puz explore` and `puz compare` do.

use serde::Deserialize;

use super::input::{self, Block, Input, invalid};
use super::result::TaskResult;
use crate::document::{Puzzle, Request};
use crate::model::survey::Findings;
use crate::report::{Paint, comparison, survey};
use crate::runtime::{Cancel, Stop};
use crate::session::Lineup;
use crate::web::host::{report_count, report_progress};

#[derive(Deserialize)]
pub(super) struct Explore {
    input: Input,
    from: Block,
    count: bool,
}

impl Explore {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        let (document, session) = self.input.open()?;
        let Some(template) = self.from.template(&document)? else { return Ok(invalid(&document)) };
        let puzzle = template
            .model
            .surveying()
            .ok_or("only a `rotation`, a `layout` or a `sliding` puzzle can be surveyed")?;
        // The number of boards can be far beyond any integer type.
        let show = |so_far: &Findings| {
            let [done, total] =
                [&so_far.boards(), &so_far.arrangements].map(|count| count.to_string().parse());
            report_progress(done.unwrap_or_default(), total.unwrap_or_default());
        };
        let findings =
            session.install(|| puzzle.survey(self.count, session.budget(&Cancel::default()), show));
        let mut record = String::new();
        survey::as_json(&document.source.name, template.name, &findings, &mut record);
        Ok(TaskResult {
            output: Some(record),
            summary: survey::headline(&findings, Paint::default()),
            is_complete: findings.stop.is_none(),
            diagnostics: String::new(),
        })
    }
}

#[derive(Deserialize)]
pub(super) struct Compare {
    input: Input,
    puzzle: String,
}

impl Compare {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        let (document, session) = self.input.open()?;
        let puzzle = input::puzzle(&document, &self.puzzle)?;
        let Some(model) = puzzle.model.as_deref() else { return Ok(invalid(&document)) };
        model.solver().path().ok_or("the plain searches know no opponent, so they cannot play draughts")?;
        let is_chosen = |other: &Puzzle| other.span == puzzle.span;
        let files =
            session.solve_documents(std::slice::from_ref(&document), &is_chosen, &Request::default(), &|| {});
        let entry = &files[0].entries[0];
        let proved = entry.outcome.as_deref().expect("a valid puzzle gets an outcome");
        let runs = session.install(|| session.compare(model, proved, &Lineup::default(), report_count));
        let mut records = String::new();
        comparison::as_json(&document.source.name, entry, &runs, &mut records);
        let stop = runs.iter().find_map(|run| run.end.as_ref().err().filter(|&&stop| stop != Stop::Depth));
        let gave_up =
            stop.map_or(String::new(), |stop| format!("\nnot every one finished: {}", stop.remedy()));
        Ok(TaskResult {
            output: Some(records),
            summary: format!("{} searches were run{gave_up}", runs.len()),
            is_complete: stop.is_none(),
            diagnostics: String::new(),
        })
    }
}
