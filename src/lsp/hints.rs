//! The answer beside each puzzle's first line.

use std::sync::Arc;

use gen_lsp_types::{InlayHint, Label};

use super::buffers::Analysis;
use super::requests::File;
use crate::document::Puzzle;
use crate::inert::inert;
use crate::model::{Outcome, Verdict};
use crate::report::results::{count_in_words, steps_in_words};
use crate::search::Stop;
use crate::source::Span;

/// A hint shows this many steps of a longer solution.
const STEPS_SHOWN: usize = 14;

/// The most that is known of one valid puzzle.
pub struct Standing<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Option<Arc<Outcome>>,
    is_counting: bool,
}

impl Analysis {
    pub fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        let both = self
            .plain
            .outcomes()
            .zip(self.counted.outcomes())
            .filter(|((puzzle, _), _)| puzzle.model.is_some());
        both.map(|((puzzle, plain), (_, counted))| {
            let is_counting = counted.is_none();
            let proved = counted.filter(|counted| !matches!(counted.verdict, Verdict::GaveUp { .. }));
            Standing { puzzle, outcome: proved.or(plain), is_counting }
        })
    }
}

impl Standing<'_> {
    pub fn in_words(&self, most_steps: usize) -> String {
        match self.outcome.as_ref().map(|outcome| &outcome.verdict) {
            None => "solving…".into(),
            Some(Verdict::Unsolvable(proof)) => format!("unsolvable: {proof}"),
            Some(Verdict::GaveUp { bound, stop }) => {
                let remedy = match stop {
                    Stop::Memory => "; raise the memory setting",
                    Stop::Depth => "",
                    _ => "; raise the timeout setting",
                };
                format!("gave up: {}{remedy}", self.puzzle.bound_in_words(*bound))
            }
            Some(Verdict::Solved(answer)) => {
                let (shown, hidden) = answer.steps().split_at(answer.steps().len().min(most_steps));
                let unknown = if self.is_counting { "still solving for others" } else { "too hard to count" };
                let count = answer.count.map_or(unknown.into(), count_in_words);
                let steps =
                    inert(&steps_in_words(shown)).into_owned() + if hidden.is_empty() { "" } else { " …" };
                format!("cost {}: {steps}, {count}", answer.cost)
            }
        }
    }
}

pub fn within(file: &File, span: Span) -> Vec<InlayHint> {
    let hint = |standing: Standing| {
        let first_line = file.source.line_span(file.source.line_of(standing.puzzle.span.start));
        let at = first_line.end.min(standing.puzzle.span.end);
        (span.start <= at && first_line.start <= span.end).then(|| InlayHint {
            position: file.client.position(file.source, at),
            label: Label::String(standing.in_words(STEPS_SHOWN)),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        })
    };
    file.analysis.standings().filter_map(hint).collect()
}
