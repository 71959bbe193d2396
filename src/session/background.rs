//! Searches that run while an author goes on editing, and the cache of their answers.
//!
//! A search passes through lanes with growing time limits, so that a quick puzzle never waits behind a slow
//! one. The lanes share one memory budget, and so their tables.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use foldhash::HashMap;

use super::{Limits, Session};
use crate::cost::Cost;
use crate::document::{Puzzle, Request};
use crate::model::{Model, Outcome, Query, Task, Verdict};
use crate::search::{Cancel, Memory, Stop};

/// What the early lanes give each puzzle. The last has the rest of the timeout.
const EARLY_LANE_TIMES: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(1500)];
/// The answers that this many edits have dropped are kept, so that mending a typo or restoring a file needs no search.
const EDITS_REMEMBERED: usize = 8;

type Question = (Arc<dyn Model>, Query);

struct Job {
    question: Question,
    cancel: Cancel,
    outcome: OnceLock<Arc<Outcome>>,
}

/// An interest in one answer. When the last is dropped, its search is cancelled.
pub struct Ticket(Arc<Job>);

impl Ticket {
    pub fn outcome(&self) -> Option<&Arc<Outcome>> {
        self.0.outcome.get()
    }

    fn is_proved(&self) -> bool {
        self.outcome().is_some_and(|outcome| !matches!(outcome.verdict, Verdict::GaveUp { .. }))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.cancel.cancel();
    }
}

pub struct Background {
    first_lane: Sender<Vec<Arc<Job>>>,
    tickets: HashMap<Question, Weak<Ticket>>,
    retired: VecDeque<Vec<Arc<Ticket>>>,
    /// Asked for since the last [`Self::commit`].
    unsent: Vec<Arc<Job>>,
}

impl Background {
    /// `wake` is called, from another thread, after each answer.
    pub fn new(limits: Limits, wake: impl Fn() + Send + Sync + 'static) -> std::io::Result<Self> {
        let (memory, wake) = (Arc::new(Memory::new(limits.memory_bytes)), Arc::new(wake));
        let mut times: Vec<Duration> =
            EARLY_LANE_TIMES.into_iter().filter(|&time| time * 3 <= limits.timeout).collect();
        times.push(limits.timeout - times.iter().sum::<Duration>());
        // One core is left for reading the next edit.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = limits.jobs.or(Some(cores.max(2) - 1));
        let (first_lane, mut inbox) = mpsc::channel();
        for (number, &timeout) in times.iter().enumerate() {
            let (next, next_inbox) = mpsc::channel();
            let session = Session::sharing(Limits { timeout, jobs, ..limits }, memory.clone())?;
            let lane = Lane { session, next: (number + 1 < times.len()).then_some(next), wake: wake.clone() };
            let inbox = std::mem::replace(&mut inbox, next_inbox);
            std::thread::Builder::new().name(format!("lane {number}")).spawn(move || lane.run(&inbox))?;
        }
        Ok(Self { first_lane, tickets: HashMap::default(), retired: VecDeque::new(), unsent: Vec::new() })
    }

    /// `None` for an invalid puzzle. Only a question not asked before costs a search.
    pub fn ask(&mut self, puzzle: &Puzzle, request: &Request) -> Option<Arc<Ticket>> {
        let question = (puzzle.model.clone()?, puzzle.query(request));
        let known = self.tickets.entry(question.clone()).or_default();
        known.upgrade().or_else(|| {
            let job = Arc::new(Job { question, cancel: Cancel::default(), outcome: OnceLock::new() });
            self.unsent.push(job.clone());
            let ticket = Arc::new(Ticket(job));
            *known = Arc::downgrade(&ticket);
            Some(ticket)
        })
    }

    /// Ends an edit: starts what it asked for, and gives up the tickets that it has outdated.
    pub fn commit(&mut self, outdated: impl IntoIterator<Item = Arc<Ticket>>) {
        let proofs: Vec<_> = outdated
            .into_iter()
            .filter(|ticket| Arc::strong_count(ticket) == 1 && ticket.is_proved())
            .collect();
        if !proofs.is_empty() {
            self.retired.push_front(proofs);
            self.retired.truncate(EDITS_REMEMBERED);
        }
        self.tickets.retain(|_, ticket| ticket.strong_count() > 0);
        // A lane ends only once its inbox is dropped.
        let _ = self.first_lane.send(std::mem::take(&mut self.unsent));
    }
}

struct Lane<Wake> {
    session: Session,
    next: Option<Sender<Vec<Arc<Job>>>>,
    wake: Arc<Wake>,
}

impl<Wake: Fn() + Send + Sync> Lane<Wake> {
    /// Takes a few jobs at a time, the newest edit's first.
    fn run(&self, inbox: &Receiver<Vec<Arc<Job>>>) {
        let mut waiting: Vec<Arc<Job>> = Vec::new();
        let at_once = self.session.pool.current_num_threads();
        while let Some(first) = if waiting.is_empty() { inbox.recv().ok() } else { Some(Vec::new()) } {
            let before = waiting.len();
            waiting
                .extend([first].into_iter().chain(inbox.try_iter()).flat_map(|jobs| jobs.into_iter().rev()));
            if waiting.len() > before {
                waiting.retain(|job| !job.cancel.is_cancelled());
            }
            let jobs = waiting.split_off(waiting.len().saturating_sub(at_once));
            let tasks: Vec<Task> = jobs
                .iter()
                .map(|job| Task { model: &*job.question.0, query: &job.question.1, cancel: &job.cancel })
                .collect();
            let solve = || self.session.solve(&tasks, &|index, outcome| self.deliver(&jobs[index], outcome));
            if catch_unwind(AssertUnwindSafe(solve)).is_err() {
                let broken = Verdict::GaveUp { bound: Cost::default(), stop: Stop::Cancelled };
                jobs.iter().for_each(|job| self.deliver(job, broken.clone().into()));
            }
        }
    }

    fn deliver(&self, job: &Arc<Job>, outcome: Outcome) {
        match (&outcome.verdict, &self.next) {
            _ if job.cancel.is_cancelled() => {}
            (Verdict::GaveUp { stop: Stop::Time | Stop::Memory, .. }, Some(next)) => {
                drop(next.send(vec![job.clone()]))
            }
            _ => {
                job.outcome.get_or_init(|| Arc::new(outcome));
                (self.wake)();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::samples;

    #[test]
    fn only_a_change_of_meaning_costs_a_search_and_old_answers_are_let_go() {
        let (woken, wakes) = mpsc::channel();
        let mut background = Background::new(Limits::default(), move || woken.send(()).unwrap()).unwrap();
        let mut held = None;
        let mut save = |text: &str| {
            let ticket = background.ask(&samples::document(text).puzzles[0], &Request::default());
            let searches = background.unsent.len();
            background.commit(std::mem::replace(&mut held, ticket));
            wakes.iter().take(searches).count();
            assert!(background.tickets.len() <= EDITS_REMEMBERED + 1);
            searches
        };
        assert_eq!(save("sequence s { strands { AB BA } }"), 1);
        assert_eq!(save("# moved\nsequence t { title \"New\"; strands { AB, BA } }"), 0);
        assert_eq!(save("sequence t { strands"), 0);
        assert_eq!(save("sequence t { strands { AB BA } }"), 0);
        assert!((0..50).all(|number| save(&format!("sequence s {{ strands {{ {number} }} }}")) == 1));
    }
}
