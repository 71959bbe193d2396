//! What is known of one version of an open file, as its answers arrive.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::document::{Document, Limiter, Puzzle, Request};
use crate::model::soundness::SoundnessQuestion;
use crate::model::{Outcome, SideQuestion, Verdict};
use crate::report::{count_in_words, steps_in_words};
use crate::session::{Background, Live, Ticket};
use crate::syntax::Text;
use crate::text::inert::inert;

pub struct Analysis {
    pub document: Arc<Document>,
    /// With counts, for the hints.
    pub live: Live,
    /// Made only once a request needs it, so that a keystroke stays cheap.
    pub annotated: OnceCell<Document>,
}

/// The most that is known of one valid puzzle.
pub struct Standing<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Option<Arc<Outcome>>,
    has_ended: bool,
}

impl Analysis {
    pub fn new(document: Arc<Document>, any: bool, background: &mut Background) -> Self {
        let live = Live::new(
            document.clone(),
            |_| true,
            Request { count: true, any, ..Request::default() },
            background,
        );
        Self { document, live, annotated: OnceCell::new() }
    }

    pub fn into_tickets(self) -> impl Iterator<Item = Arc<Ticket>> {
        self.live.into_tickets()
    }

    pub fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        let valid = self.live.progress().filter(|(puzzle, _)| puzzle.model.is_some());
        valid.map(|(puzzle, progress)| Standing {
            puzzle,
            outcome: progress.outcome,
            has_ended: progress.has_ended,
        })
    }
}

impl Standing<'_> {
    pub fn in_words(&self, most_steps: usize) -> String {
        let Some(outcome) = self.outcome.as_deref() else { return "solving…".into() };
        let remedy = |stop| self.puzzle.remedy(outcome, stop, Limiter::Settings);
        match &outcome.verdict {
            Verdict::Unsolvable(proof) => format!("unsolvable: {}", inert(&proof.to_string())),
            Verdict::GaveUp(bound) => {
                let best = outcome.best.as_deref().map(|best| format!(": {}", beginning(best, most_steps)));
                format!(
                    "gave up: {}{}; {}",
                    self.puzzle.shortfall(outcome),
                    best.unwrap_or_default(),
                    remedy(bound.stop)
                )
            }
            Verdict::Solved(answer) => {
                let steps = beginning(answer.steps(), most_steps);
                let unknown = if self.has_ended { "too hard to count" } else { "still solving for others" };
                let count = count_in_words(answer).unwrap_or(unknown.into());
                // An expectation that is not judged must not look like one that holds.
                let is_a_check = |(question, _): &_| matches!(question, SideQuestion::Soundness(check) if *check != SoundnessQuestion::Duals);
                let unchecked = answer.unanswered().find(is_a_check).map(|(_, stop)| match self.has_ended {
                    true => format!("; gave up on an expectation; {}", remedy(stop)),
                    false => "; still solving for an expectation".into(),
                });
                format!("{}: {steps}, {count}{}", answer.value(), unchecked.unwrap_or_default())
            }
        }
    }
}

fn beginning(steps: &[Text], most: usize) -> String {
    let (shown, hidden) = steps.split_at(steps.len().min(most));
    inert(&steps_in_words(shown)).into_owned() + if hidden.is_empty() { "" } else { " …" }
}
