//! Generates puzzles, as `puz generate` does.

use std::num::NonZeroUsize;

use serde::Deserialize;

use super::input::{Block, Input, Search, invalid};
use super::result::TaskResult;
use crate::generate::{Job, Output, Quantity, Sort, Specification, Uniqueness, Workload};
use crate::web::host::report_count;

#[derive(Deserialize)]
pub(super) struct Generate {
    input: Input,
    from: Block,
    number: NonZeroUsize,
    cost: Option<String>,
    difficulty: Option<String>,
    workload: Option<WrittenWorkload>,
    sort: Option<Sort>,
    unique: bool,
    distinct: bool,
    seed: u64,
}

#[derive(Deserialize)]
struct WrittenWorkload {
    search: Search,
    nodes: String,
}

impl WrittenWorkload {
    fn read(self) -> Result<Workload, String> {
        let (algorithm, estimate) = self.search.read()?;
        let nodes =
            self.nodes.trim().parse().map_err(|reason| format!("the nodes cannot be read: {reason}"))?;
        Ok(Workload { algorithm, estimate, nodes })
    }
}

impl Generate {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        let (document, session) = self.input.open()?;
        let Some(template) = self.from.template(&document)? else { return Ok(invalid(&document)) };
        let costs = self.cost.map(|cost| cost.trim().parse()).transpose();
        let difficulties = self.difficulty.map(|range| range.trim().parse()).transpose();
        let specification = Specification {
            quantity: Quantity::InAll(self.number.get()),
            costs: costs.map_err(|reason| format!("the cost cannot be read: {reason}"))?,
            difficulties: difficulties
                .map_err(|reason| format!("the difficulty cannot be read: {reason}"))?,
            workload: self.workload.map(WrittenWorkload::read).transpose()?,
            sort: self.sort.unwrap_or(Sort::Cost),
            uniqueness: self.unique.then_some(Uniqueness::Strict),
            is_distinct: self.distinct,
            prefix: None,
            seed: self.seed,
        };
        let mut file = NewFile::default();
        let report = Job::new(specification, &template, Some(&document))?.run(&session, &mut file)?;
        Ok(TaskResult {
            output: Some(file.text).filter(|text| !text.is_empty()),
            summary: report.summary,
            is_complete: report.is_filled,
            diagnostics: String::new(),
        })
    }
}

#[derive(Default)]
struct NewFile {
    text: String,
    puzzles: usize,
}

impl Output for NewFile {
    fn count(&mut self, total: usize) {
        self.puzzles += 1;
        report_count(self.puzzles, total);
    }

    fn write(&mut self, piece: &str) {
        self.text += piece;
    }

    fn is_closed(&self) -> bool {
        false
    }
}
