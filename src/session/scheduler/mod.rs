//! Decides which background search runs next, with a multilevel feedback queue.
//!
//! A search is tried with a growing time slice at each level, and a level runs only while all earlier levels are empty.
//! So a quick puzzle never waits for a slow one to end, and whatever runs has all the threads and all the memory.
//! Searches recurse, and cannot be suspended. One that is interrupted, or runs out of its slice, starts again later and
//! finds its tables in the table cache.
//!
//! New work interrupts the searches that are running. Most edits ask only something easy, though, and must not keep a
//! long search from ever ending. So a small edit is first tried briefly on a second thread, and interrupts only if
//! that quick try fails.
//!
//! On a host without threads, [`super::remote`] takes the jobs from the same queue.

mod job;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use foldhash::HashMap;
pub(crate) use job::Question;
pub(super) use job::{Asking, Job, Origin, Progress};
use parking_lot::{Condvar, Mutex};

use super::Session;
use crate::model::{Answer, Outcome, Task, Verdict};
use crate::runtime::{Cancel, Stop};
use crate::text::sorting::SharedSort;

/// The time slices of the early levels, in milliseconds. The last level has the rest of the timeout.
const EARLY_SLICES_MS: [u64; 4] = [1, 10, 100, 1500];
/// One turn runs as many searches as have time slices that fit in this duration. They can then share tables, while an
/// interruption still wastes little work.
const TURN_TIME: Duration = Duration::from_secs(2);
/// The time that a search gets in its quick try.
const QUICK_TRY_TIME: Duration = Duration::from_millis(30);
/// An edit that asks at most this many questions is small enough for a quick try.
const MAX_QUICK_TRIES: usize = 4;

/// The scheduler's threads end when this is dropped.
pub(super) struct Scheduler {
    pub shared: Arc<Shared>,
    /// The channel to the thread for quick tries. A host without threads has none.
    quick_tries: Option<Sender<Vec<Arc<Job>>>>,
}

pub(super) struct Shared {
    pub session: Session,
    /// The time slice of each level.
    pub slices: Vec<Duration>,
    pub queue: Mutex<Queue>,
    changed: Condvar,
    wake: Box<dyn Fn() + Send + Sync>,
}

#[derive(Default)]
pub(super) struct Queue {
    /// The jobs of each level. The latest edit's come first, in the order in which they were asked.
    pub levels: Vec<VecDeque<Arc<Job>>>,
    /// The flag that interrupts the running turn, if there is one.
    turn: Option<Cancel>,
    is_closed: bool,
}

impl Queue {
    pub(super) fn insert(&mut self, level: usize, job: Arc<Job>) {
        let waiting = &mut self.levels[level];
        waiting.insert(waiting.partition_point(|other| other.edit >= job.edit), job);
    }
}

impl Scheduler {
    /// Starts the scheduler's threads, if the host has any. `wake` is called after each answer, from the thread that
    /// found it.
    pub(super) fn new(session: Session, wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let early = EARLY_SLICES_MS.into_iter().map(Duration::from_millis);
        let mut slices: Vec<Duration> = early.filter(|&slice| slice * 3 <= session.timeout).collect();
        slices.push(session.timeout - slices.iter().sum::<Duration>());
        let queue = Mutex::new(Queue { levels: vec![VecDeque::new(); slices.len()], ..Queue::default() });
        let shared =
            Arc::new(Shared { session, slices, queue, changed: Condvar::new(), wake: Box::new(wake) });
        let has_threads = shared.session.runtime.host.cores().is_some();
        Ok(Self { quick_tries: has_threads.then(|| start_threads(&shared)).transpose()?, shared })
    }

    /// Queues the jobs of a new edit.
    pub(super) fn start(&self, mut jobs: Vec<Arc<Job>>) {
        let would_interrupt = self.shared.queue.lock().turn.is_some();
        match &self.quick_tries {
            Some(quick_tries) if would_interrupt && jobs.len() <= MAX_QUICK_TRIES => {
                drop(quick_tries.send(jobs))
            }
            _ => {
                // Rarer kinds go first, so that a few puzzles of one kind do not wait for many of another.
                let (kind, mut counts) =
                    (|job: &Job| (&*job.question.0 as &dyn Any).type_id(), HashMap::default());
                jobs.iter().for_each(|job| *counts.entry(kind(job)).or_insert(0) += 1);
                jobs.sort_on(|job| counts[&kind(job)]);
                self.shared.enqueue(jobs);
            }
        }
    }

    pub(super) fn has_threads(&self) -> bool {
        self.quick_tries.is_some()
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.shared.interrupt(|queue| queue.is_closed = true);
    }
}

/// Starts one thread that takes the turns, and one for quick tries. Returns the channel to the second.
fn start_threads(shared: &Arc<Shared>) -> io::Result<Sender<Vec<Arc<Job>>>> {
    let (host, for_turns, for_tries) = (&shared.session.runtime.host, shared.clone(), shared.clone());
    let take_turns = move || {
        while for_turns.wait_for_jobs() {
            for_turns.take_turn();
        }
    };
    let ((sender, edits), session) = (mpsc::channel::<Vec<Arc<Job>>>(), shared.session.with_own_worker()?);
    let try_edits = move || {
        for mut jobs in edits {
            jobs.retain(|job| !for_tries.try_quickly(job, &session));
            for_tries.enqueue(jobs);
        }
    };
    host.spawn("quick tries", Box::new(try_edits))?;
    host.spawn("scheduler", Box::new(take_turns))?;
    Ok(sender)
}

impl Shared {
    pub(super) fn is_last(&self, level: usize) -> bool {
        level + 1 == self.slices.len()
    }

    fn interrupt(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        queue.turn.iter().for_each(Cancel::cancel);
        self.changed.notify_one();
    }

    fn enqueue(&self, jobs: Vec<Arc<Job>>) {
        if !jobs.is_empty() {
            self.interrupt(|queue| {
                queue.levels.iter_mut().for_each(|level| level.retain(|job| !job.cancel.is_cancelled()));
                jobs.into_iter().for_each(|job| queue.insert(0, job));
            });
        }
    }

    /// Gives `job` its quick try, and returns whether it needs no more work.
    fn try_quickly(&self, job: &Job, session: &Session) -> bool {
        // If the search panics, it will panic again in its turn, and be reported then.
        let _ = catch_unwind(AssertUnwindSafe(|| {
            session.solve(&[job.task(&job.cancel)], QUICK_TRY_TIME.min(session.timeout), &|_, outcome| {
                let has_ended = outcome.verdict.stop().or(outcome.cut_short()).is_none();
                self.report(job, outcome, has_ended);
            })
        }));
        job.progress().has_ended || job.cancel.is_cancelled()
    }

    /// Blocks until a job is waiting. Returns `false` once the scheduler has been dropped.
    fn wait_for_jobs(&self) -> bool {
        let mut queue = self.queue.lock();
        self.changed
            .wait_while(&mut queue, |queue| !queue.is_closed && queue.levels.iter().all(VecDeque::is_empty));
        !queue.is_closed
    }

    fn take_turn(&self) {
        let Some((level, jobs, turn)) = self.next_turn() else { return };
        self.run(level, &jobs, &turn);
        self.queue.lock().turn = None;
    }

    /// Takes jobs of the latest edit from the first level that has any.
    fn next_turn(&self) -> Option<(usize, Vec<Arc<Job>>, Cancel)> {
        let mut queue = self.queue.lock();
        let level = queue.levels.iter().position(|jobs| !jobs.is_empty()).filter(|_| !queue.is_closed)?;
        let most = (TURN_TIME.div_duration_f64(self.slices[level]) as usize)
            .max(self.session.runtime.workers.count());
        let waiting = &mut queue.levels[level];
        let edit = waiting.front()?.edit;
        let jobs = waiting.drain(..waiting.partition_point(|job| job.edit == edit).min(most));
        let jobs = jobs.filter(|job| !job.cancel.is_cancelled()).collect();
        Some((level, jobs, queue.turn.insert(Cancel::default()).clone()))
    }

    fn run(&self, level: usize, jobs: &[Arc<Job>], turn: &Cancel) {
        let cancels: Vec<Cancel> = jobs.iter().map(|job| job.cancel.or(turn)).collect();
        let tasks: Vec<Task> = jobs.iter().zip(&cancels).map(|(job, cancel)| job.task(cancel)).collect();
        let is_done: Vec<AtomicBool> = jobs.iter().map(|_| AtomicBool::new(false)).collect();
        let done = |index: usize, outcome| {
            is_done[index].store(true, Relaxed);
            self.finish_try(level, &jobs[index], outcome);
        };
        let solve = || self.session.try_solving(&tasks, self.slices[level], self.is_last(level), &done);
        if catch_unwind(AssertUnwindSafe(solve)).is_ok() {
            return;
        }
        // After a panic the unfinished jobs run one by one, so that only the puzzle that causes it is blamed.
        for (job, _) in jobs.iter().zip(&is_done).filter(|(_, is_done)| !is_done.load(Relaxed)) {
            match jobs.len() {
                1 => self.finish_try(level, job, Verdict::stopped(Stop::Fault).into()),
                _ => self.run(level, std::slice::from_ref(job), turn),
            }
        }
    }

    /// Reports the outcome of one try, and queues the job again if another try could do better.
    pub(super) fn finish_try(&self, level: usize, job: &Arc<Job>, outcome: Outcome) {
        if job.cancel.is_cancelled() {
            return;
        }
        let side_stops =
            outcome.verdict.answer().into_iter().flat_map(Answer::unanswered).map(|(_, stop)| stop);
        // A verdict that only lacks a fuller reason or a better line is tried again at the early levels, but is not
        // worth the long wait of the last.
        let cut_short = outcome.cut_short().filter(|_| level + 2 < self.slices.len());
        let stops: Vec<Stop> =
            outcome.verdict.stop().into_iter().chain(side_stops).chain(cut_short).collect();
        let next_level = if stops.contains(&Stop::Cancelled) {
            Some(level)
        } else {
            let could_go_on = stops.contains(&Stop::Time) || stops.contains(&Stop::Memory);
            Some(level + 1).filter(|&next| could_go_on && next < self.slices.len())
        };
        self.report(job, outcome, next_level.is_none());
        if let Some(next) = next_level {
            self.queue.lock().insert(next, job.clone());
        }
    }

    fn report(&self, job: &Job, outcome: Outcome, has_ended: bool) {
        if job.progress().update(outcome, has_ended) {
            (self.wake)();
        }
    }
}
