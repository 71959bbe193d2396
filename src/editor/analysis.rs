//! What is known about one version of an open file, as its answers arrive.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::document::{Document, Library, LimitSource, Puzzle, Request};
use crate::model::soundness::SoundnessQuestion;
use crate::model::{BestGuess, Outcome, SideQuestion, Verdict};
use crate::report::analysis::estimate_in_words;
use crate::report::{count_in_words, steps_in_words};
use crate::session::{Background, Live, Ticket};
use crate::syntax::Text;
use crate::text::inert::inert;
use crate::text::source::Source;

/// One version of an open file: its checked document, and the searches for its answers.
pub struct Analysis {
    pub(super) live: Live,
    /// A second document, with notes. It is made only when a feature needs it, so that a keystroke stays cheap.
    annotated: OnceCell<Document>,
}

/// A valid puzzle, and what its search has found so far.
pub(super) struct PuzzleState<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Option<Arc<Outcome>>,
    pub has_ended: bool,
}

impl Analysis {
    /// Checks `source`, and asks `background` to solve its puzzles and count their solutions. The searches start at
    /// the next [`Background::commit`]. `any` has the meaning of the option `--any`.
    pub fn new(source: Arc<Source>, library: &Library, any: bool, background: &mut Background) -> Self {
        let request = Request { count: true, any, ..Request::default() };
        let live = Live::new(Arc::new(Document::new(source, library)), |_| true, request, background);
        Self { live, annotated: OnceCell::new() }
    }

    pub fn document(&self) -> &Document {
        &self.live.document
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.document().source
    }

    /// Whether a search has yet to end, so that the diagnostics and hints may still change.
    pub fn is_searching(&self) -> bool {
        self.live.pending() > 0
    }

    /// The tickets to give to [`Background::commit`], once the analysis of a newer version has been made.
    pub fn into_tickets(self) -> impl Iterator<Item = Arc<Ticket>> {
        self.live.into_tickets()
    }

    pub(super) fn annotated(&self, library: &Library) -> &Document {
        self.annotated.get_or_init(|| Document::annotated(self.source().clone(), library))
    }

    pub(super) fn puzzle_states(&self) -> impl Iterator<Item = PuzzleState<'_>> {
        let valid = self.live.progress().filter(|(puzzle, _)| puzzle.model.is_some());
        valid.map(|(puzzle, progress)| PuzzleState {
            puzzle,
            outcome: progress.outcome,
            has_ended: progress.has_ended,
        })
    }
}

impl PuzzleState<'_> {
    /// Describes the state in one line, with at most `max_steps` steps of a solution.
    pub(super) fn in_words(&self, max_steps: usize) -> String {
        let Some(outcome) = self.outcome.as_deref() else { return "solving…".into() };
        let remedy = |stop| self.puzzle.remedy(outcome, stop, LimitSource::Settings);
        match &outcome.verdict {
            Verdict::Unsolvable(proof) => format!("unsolvable: {}", inert(&proof.to_string())),
            Verdict::GaveUp(bound) => {
                let best = outcome.best.as_deref().map(|best| format!(": {}", first_steps(best, max_steps)));
                let best = best.or(outcome.best_guess().map(|BestGuess { estimate, .. }| {
                    format!("; {}: {}", estimate_in_words(estimate), first_steps(&estimate.line, max_steps))
                }));
                format!(
                    "gave up: {}{}; {}",
                    self.puzzle.shortfall(outcome),
                    best.unwrap_or_default(),
                    remedy(bound.stop)
                )
            }
            Verdict::Solved(answer) => {
                let steps = first_steps(answer.steps(), max_steps);
                let unknown = if self.has_ended { "too hard to count" } else { "still solving for others" };
                let count = count_in_words(answer).unwrap_or(unknown.into());
                // An expectation that has not been checked must not look as if it holds.
                let is_a_check = |(question, _): &(SideQuestion, _)| match question {
                    SideQuestion::Soundness(check) => *check != SoundnessQuestion::Duals,
                    _ => false,
                };
                let unchecked = answer.unanswered().find(is_a_check).map(|(_, stop)| match self.has_ended {
                    true => format!("; gave up on an expectation; {}", remedy(stop)),
                    false => "; still solving for an expectation".into(),
                });
                format!("{}: {steps}, {count}{}", answer.value(), unchecked.unwrap_or_default())
            }
        }
    }
}

fn first_steps(steps: &[Text], max_steps: usize) -> String {
    let (shown, hidden) = steps.split_at(steps.len().min(max_steps));
    inert(&steps_in_words(shown)).into_owned() + if hidden.is_empty() { "" } else { " …" }
}
