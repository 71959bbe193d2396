//! Searches that run while an author goes on editing, and the cache of their answers.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use foldhash::HashMap;

use super::scheduler::{Asking, Job, Origin, Progress, Question, Scheduler};
use super::{Limits, Session};
use crate::document::Document;
use crate::model::{Outcome, Verdict};
use crate::runtime::Host;
use crate::syntax::Text;

/// How many edits' worth of outdated answers are kept, so that mending a typo or restoring a file needs no search.
const EDITS_REMEMBERED: usize = 8;

/// A handle on the answer to one question, shared by all who asked it. Dropping the last reference cancels the search.
pub struct Ticket(Arc<Job>);

impl Ticket {
    pub fn progress(&self) -> Progress {
        self.0.progress().clone()
    }

    fn is_worth_keeping(&self) -> bool {
        let Progress { outcome, has_ended } = self.progress();
        let is_small = |outcome: &Arc<Outcome>| outcome.leases.is_empty() && !outcome.is_trimmed;
        has_ended
            && outcome.filter(is_small).is_some_and(|outcome| !matches!(outcome.verdict, Verdict::GaveUp(_)))
    }

    /// Whether part of the answer was dropped because other answers held the memory, which may be free by now.
    fn is_worth_another_try(&self) -> bool {
        let Progress { outcome, has_ended } = self.progress();
        has_ended && outcome.is_some_and(|outcome| outcome.is_trimmed)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.cancel.cancel();
    }
}

pub struct Background {
    pub(super) scheduler: Scheduler,
    tickets: HashMap<Question, Weak<Ticket>>,
    /// How many entries `tickets` had after the dead ones were last removed.
    tickets_after_sweep: usize,
    /// The tickets that recent edits have outdated, newest edit first. Holding them keeps their answers in `tickets`.
    recently_outdated: VecDeque<Vec<Arc<Ticket>>>,
    /// The jobs that were asked for since the last [`Self::commit`], and are not yet given to the scheduler.
    unsent: Vec<Arc<Job>>,
    edits: u64,
}

impl Background {
    /// Starts the background threads. On a host that has none, a [`Dispatcher`](super::remote::Dispatcher) must have
    /// the searches run elsewhere. `wake` is called after each answer, from the thread that reports it.
    pub fn new(
        host: Arc<dyn Host>,
        limits: Limits,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> std::io::Result<Self> {
        // One core is left for reading the next edit.
        let cores = host.cores().unwrap_or(1);
        let limits = Limits { jobs: limits.jobs.or(Some(cores.max(2) - 1)), ..limits };
        let scheduler = Scheduler::new(Session::new(host, limits)?, wake)?;
        Ok(Self {
            scheduler,
            tickets: HashMap::default(),
            tickets_after_sweep: 0,
            recently_outdated: VecDeque::new(),
            unsent: Vec::new(),
            edits: 0,
        })
    }

    /// Returns a ticket for the answer to the puzzle at `index`, or `None` if the puzzle is invalid. A question that is
    /// already being searched, or whose answer is still kept, needs no new search.
    pub(super) fn ask(&mut self, document: &Document, index: usize, asking: &Asking) -> Option<Arc<Ticket>> {
        let question = asking.question(&document.puzzles[index])?;
        let known = self.tickets.entry(question.clone()).or_default();
        known.upgrade().filter(|ticket| !ticket.is_worth_another_try()).or_else(|| {
            let origin = (!self.scheduler.has_threads()).then(|| Origin {
                source: document.source.clone(),
                used: document.used.clone(),
                puzzle: index,
                asking: asking.clone(),
            });
            let job = Arc::new(Job::new(question, self.edits, origin));
            self.unsent.push(job.clone());
            let ticket = Arc::new(Ticket(job));
            *known = Arc::downgrade(&ticket);
            Some(ticket)
        })
    }

    /// Returns a ticket for the analysis of the puzzle at `index` after the legal `steps`, or `None` if it is invalid.
    pub fn ask_for_analysis(
        &mut self,
        document: &Document,
        index: usize,
        steps: Vec<Text>,
    ) -> Option<Arc<Ticket>> {
        self.ask(document, index, &Asking::Moves(steps))
    }

    /// Ends an edit: starts the searches that it asked for, and releases the `outdated` tickets of the previous
    /// version.
    pub fn commit(&mut self, outdated: impl IntoIterator<Item = Arc<Ticket>>) {
        let proofs: Vec<_> = outdated
            .into_iter()
            .filter(|ticket| Arc::strong_count(ticket) == 1 && ticket.is_worth_keeping())
            .collect();
        if !proofs.is_empty() {
            self.recently_outdated.push_front(proofs);
            self.recently_outdated.truncate(EDITS_REMEMBERED);
        }
        // Dead tickets are removed only when the map has doubled, so that opening many files takes linear time.
        if self.tickets.len() > 2 * self.tickets_after_sweep {
            self.tickets.retain(|_, ticket| ticket.strong_count() > 0);
            self.tickets_after_sweep = self.tickets.len();
        }
        self.scheduler.start(std::mem::take(&mut self.unsent));
        self.edits += 1;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::document::Request;
    use crate::testing::{self, samples};

    #[test]
    fn only_a_change_of_meaning_costs_a_search_and_old_answers_are_let_go() {
        let (woken, wakes) = mpsc::channel();
        let mut background =
            Background::new(testing::host(), Limits::default(), move || woken.send(()).unwrap()).unwrap();
        let mut held = None;
        let mut save = |text: &str| {
            let ticket = background.ask(&samples::document(text), 0, &Asking::Answer(Request::default()));
            let searches = background.unsent.len();
            background.commit(std::mem::replace(&mut held, ticket));
            wakes.iter().take(searches).count();
            assert!(background.tickets.len() <= 2 * (EDITS_REMEMBERED + 1));
            searches
        };
        assert_eq!(save("sequence s { strands { AB BA } }"), 1);
        assert_eq!(save("# moved\nsequence t { title \"New\"; strands { AB, BA } }"), 0);
        assert_eq!(save("sequence t { strands"), 0);
        assert_eq!(save("sequence t { strands { AB BA } }"), 0);
        assert!((0..50).all(|number| save(&format!("sequence s {{ strands {{ {number} }} }}")) == 1));
    }
}
