//! Surveys a layout, as `puz explore` does.

use serde::Deserialize;

use super::input::{Block, Input, invalid};
use super::result::TaskResult;
use crate::model::survey::Findings;
use crate::report::{Paint, survey};
use crate::runtime::Cancel;
use crate::web::host::report_progress;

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
