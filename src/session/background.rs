//! Searches that run while an author goes on editing, and the cache of their answers.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use foldhash::HashMap;

use super::scheduler::{Job, Progress, Question, Scheduler};
use super::{Limits, Session};
use crate::document::{Puzzle, Request};
use crate::model::{Outcome, Verdict};
use crate::runtime::Host;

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
    scheduler: Scheduler,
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
    /// Starts the background threads, if the host has any. `wake` is called after each answer, from the thread that
    /// found it.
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

    /// Returns a ticket for the puzzle's answer, or `None` if the puzzle is invalid. A question that is already being
    /// searched, or whose answer is still kept, needs no new search.
    pub fn ask(&mut self, puzzle: &Puzzle, request: &Request) -> Option<Arc<Ticket>> {
        let question = (puzzle.model.clone()?, puzzle.query(request)?);
        let known = self.tickets.entry(question.clone()).or_default();
        known.upgrade().filter(|ticket| !ticket.is_worth_another_try()).or_else(|| {
            let job = Arc::new(Job::new(question, self.edits));
            self.unsent.push(job.clone());
            let ticket = Arc::new(Ticket(job));
            *known = Arc::downgrade(&ticket);
            Some(ticket)
        })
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

    /// On a host without threads, nothing is searched until this is called. Each call runs one turn of the scheduler,
    /// and returns `false` once no search is waiting.
    pub fn take_turn(&self) -> bool {
        self.scheduler.take_turn()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::mpsc;

    use super::*;
    use crate::document::{Document, Library};
    use crate::runtime::{Clock, Embedded, InMemory};
    use crate::session::live::Live;
    use crate::testing::{self, samples};
    use crate::text::source::Source;

    #[test]
    fn a_host_without_threads_or_a_disk_solves_every_kind_on_the_calling_thread() {
        thread_local!(static IS_CALLER: Cell<bool> = const { Cell::new(false) });
        IS_CALLER.set(true);
        let clock = Clock(|| {
            assert!(IS_CALLER.get(), "another thread is at work");
            Clock::SYSTEM.0()
        });
        let source = |path: &str, text: &str| Arc::new(Source::new(path, Some(path.into()), text));
        let ring = source("ring.puz", "layout ring { cells { a b c }; move R (a b c); goal { 1 2 3 } }");
        let host = Arc::new(Embedded { clock, files: InMemory([("ring.puz".into(), ring)].into()) });
        let text = r#"use "../ring.puz"
            rotation turned { layout ring; scramble R }
            sequence pair { strands { AB BA } }
            graph line { edges { a -> b: 4 }; from a; to b }
            checkers shot { rules english; fen "W:W24,25,32:B9,18,20"; goal white wins }"#;
        let document = Document::new(source("pack/levels.puz", text), &Library::new(host.used_files()));
        let mut background = Background::new(host, Limits::default(), || {}).unwrap();
        let live = Live::new(document.into(), |_| true, Request::default(), &mut background);
        background.commit([]);
        assert_eq!(live.pending(), 4);
        while background.take_turn() {}
        let solved = live.solved();
        let values =
            solved.entries.iter().map(|entry| entry.verdict().unwrap().answer().unwrap().value().to_string());
        assert_eq!(Vec::from_iter(values), ["cost 2", "cost 3", "cost 4", "White wins"]);
    }

    #[test]
    fn only_a_change_of_meaning_costs_a_search_and_old_answers_are_let_go() {
        let (woken, wakes) = mpsc::channel();
        let mut background =
            Background::new(testing::host(), Limits::default(), move || woken.send(()).unwrap()).unwrap();
        let mut held = None;
        let mut save = |text: &str| {
            let ticket = background.ask(&samples::document(text).puzzles[0], &Request::default());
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
