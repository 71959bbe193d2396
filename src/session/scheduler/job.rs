//! One question in the background, and how far its answer has come.

use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::document::{Puzzle, Request};
use crate::model::{Analysis, Model, Outcome, Query, Task};
use crate::runtime::{Cancel, Stop};
use crate::syntax::Text;
use crate::text::source::Source;

pub(crate) type Question = (Arc<dyn Model>, Query);

pub(crate) struct Job {
    pub question: Question,
    /// The number of the edit that asked the question. The jobs of later edits run first.
    pub edit: u64,
    pub cancel: Cancel,
    /// Where the question comes from. Only a job that another process is to search has this.
    pub origin: Option<Origin>,
    /// The job was one of several in a process that crashed, so it must have its next tries alone.
    pub is_suspect: AtomicBool,
    progress: Mutex<Progress>,
}

/// All that is needed to make a question again from its text.
pub(crate) struct Origin {
    pub source: Arc<Source>,
    pub used: Vec<Arc<Source>>,
    /// The puzzle's index in its file.
    pub puzzle: usize,
    pub asking: Asking,
}

/// What is asked of a puzzle, in terms that another process can turn into the same query.
#[derive(Clone)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) enum Asking {
    Answer(Request),
    /// The analysis of the position after these legal steps.
    Moves(Vec<Text>),
}

impl Asking {
    /// `None` if the puzzle is invalid.
    pub(crate) fn question(&self, puzzle: &Puzzle) -> Option<Question> {
        let query = match self {
            Asking::Answer(request) => puzzle.query(request)?,
            Asking::Moves(steps) => Query::Moves(steps.clone()),
        };
        Some((puzzle.model.clone()?, query))
    }
}

#[derive(Clone, Default)]
pub struct Progress {
    /// The best outcome so far. Until the search has ended, this can only be an answer whose side questions are still
    /// open, or an analysis.
    pub outcome: Option<Arc<Outcome>>,
    pub has_ended: bool,
}

impl Progress {
    /// Keeps `outcome` if it is the best so far, and returns whether there is anything new to show.
    pub fn update(&mut self, outcome: Outcome, has_ended: bool) -> bool {
        let open = |outcome: &Outcome| outcome.verdict.answer().map(|answer| answer.unanswered().count());
        let doubts = |outcome: &Outcome| outcome.analysis.as_deref().map(Analysis::doubts);
        let is_better = match (open(&outcome), self.outcome.as_deref().and_then(open)) {
            _ if outcome.analysis.is_some() => {
                let old = self.outcome.as_deref().and_then(doubts);
                old.is_none() || (doubts(&outcome) <= old && outcome.verdict.stop() != Some(Stop::Cancelled))
            }
            (Some(new), Some(old)) => new < old || (new == old && has_ended),
            (Some(_), None) => true,
            (None, old) => has_ended && old.is_none(),
        };
        if is_better {
            self.outcome = Some(Arc::new(outcome));
        }
        self.has_ended = has_ended;
        is_better || has_ended
    }
}

impl Job {
    pub(crate) fn new(question: Question, edit: u64, origin: Option<Origin>) -> Self {
        let (cancel, is_suspect, progress) = Default::default();
        Self { question, edit, cancel, origin, is_suspect, progress }
    }

    pub(crate) fn task<'a>(&'a self, cancel: &'a Cancel) -> Task<'a> {
        Task { model: &*self.question.0, query: &self.question.1, cancel }
    }

    pub(crate) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock()
    }
}
