//! What is known of one version of an open file, as its answers arrive.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::document::{Document, Puzzle, Request};
use crate::inert::inert;
use crate::model::{Outcome, Verdict};
use crate::report::results::{count_in_words, steps_in_words};
use crate::search::Stop;
use crate::session::{Background, Live, Ticket};

pub struct Analysis {
    pub document: Arc<Document>,
    /// Exactly what the command would ask.
    pub plain: Live,
    /// With counts, for the hints. This may give up where the plain search does not.
    counted: Live,
    /// Made only once a request needs it, so that a keystroke stays cheap.
    pub annotated: OnceCell<Document>,
}

/// The most that is known of one valid puzzle.
pub struct Standing<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Option<Arc<Outcome>>,
    is_counting: bool,
}

impl Analysis {
    pub fn new(document: Arc<Document>, background: &mut Background) -> Self {
        let mut live = |count| {
            Live::new(document.clone(), |_| true, Request { count, ..Request::default() }, background)
        };
        let (counted, plain) = (live(true), live(false));
        Self { document, plain, counted, annotated: OnceCell::new() }
    }

    pub fn into_tickets(self) -> impl Iterator<Item = Arc<Ticket>> {
        self.plain.into_tickets().chain(self.counted.into_tickets())
    }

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
