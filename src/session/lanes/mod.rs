//! Decides which background search runs next: a multilevel feedback queue.
//!
//! A search passes through lanes with growing time limits, and a lane has its turn only while those before it are
//! empty. New work interrupts the turn, whose searches start again later with the tables that they had built. So a
//! quick puzzle never waits for a slow one to end, and whatever runs has all the threads and all the memory.
//!
//! Most edits ask only something easy, and must not keep a long search from ever ending. So the few questions of a
//! small edit first get a *glance* on a thread of its own, and interrupt only if that is not enough.

mod job;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use foldhash::HashMap;
pub use job::{Job, Progress, Question};

use super::Session;
use crate::model::{Answer, Outcome, Task, Verdict};
use crate::search::{Cancel, Stop};

/// What the early lanes give each puzzle, in milliseconds. The last has the rest of the timeout.
const EARLY_LANE_TIMES: [u64; 4] = [1, 10, 100, 1500];
/// A turn takes as many searches as fit in this time, so that they share tables but an interruption wastes little.
const TURN: Duration = Duration::from_secs(2);
const GLANCE: Duration = Duration::from_millis(30);
const MAX_GLANCED: usize = 4;

/// The way in to the threads that run the lanes and the glances, which end when this is dropped.
pub struct Lanes {
    shared: Arc<Shared>,
    glances: Sender<Vec<Arc<Job>>>,
}

struct Shared {
    queues: Mutex<Queues>,
    changed: Condvar,
    wake: Box<dyn Fn() + Send + Sync>,
}

struct Queues {
    /// For each lane its jobs in their order: the latest edit's first, and of one edit as they came.
    waiting: Vec<VecDeque<Arc<Job>>>,
    /// Interrupts the current turn.
    turn: Cancel,
    is_running: bool,
    is_closed: bool,
}

impl Queues {
    fn enter(&mut self, lane: usize, job: Arc<Job>) {
        let waiting = &mut self.waiting[lane];
        waiting.insert(waiting.partition_point(|other| other.edit >= job.edit), job);
    }
}

impl Shared {
    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn interrupt(&self, change: impl FnOnce(&mut Queues)) {
        let mut queues = self.queues();
        change(&mut queues);
        queues.turn.cancel();
        self.changed.notify_one();
    }

    fn enter_first_lane(&self, jobs: Vec<Arc<Job>>) {
        if !jobs.is_empty() {
            self.interrupt(|queues| {
                queues.waiting.iter_mut().for_each(|lane| lane.retain(|job| !job.cancel.is_cancelled()));
                jobs.into_iter().for_each(|job| queues.enter(0, job));
            });
        }
    }

    /// Whether the glance has answered all that the job asks.
    fn glance(&self, job: &Job, session: &Session) -> bool {
        // After a panic, the lanes will meet it again and report it.
        let _ = catch_unwind(AssertUnwindSafe(|| {
            session.solve(&[job.task(&job.cancel)], GLANCE.min(session.timeout), &|_, outcome| {
                let is_whole = outcome.verdict.stop().or(outcome.cut_short()).is_none();
                if job.progress().update(outcome, is_whole) {
                    (self.wake)();
                }
            })
        }));
        job.progress().has_ended || job.cancel.is_cancelled()
    }
}

impl Lanes {
    /// `wake` is called, from another thread, after each answer.
    pub fn new(session: Session, wake: impl Fn() + Send + Sync + 'static) -> std::io::Result<Self> {
        let early = EARLY_LANE_TIMES.into_iter().map(Duration::from_millis);
        let mut times: Vec<Duration> = early.filter(|&time| time * 3 <= session.timeout).collect();
        times.push(session.timeout - times.iter().sum::<Duration>());
        let queues = Queues {
            waiting: vec![VecDeque::new(); times.len()],
            turn: Cancel::default(),
            is_running: false,
            is_closed: false,
        };
        let shared =
            Arc::new(Shared { queues: Mutex::new(queues), changed: Condvar::new(), wake: Box::new(wake) });
        let ((glances, inbox), beside, own) =
            (mpsc::channel::<Vec<Arc<Job>>>(), session.beside()?, shared.clone());
        std::thread::Builder::new().name("glances".into()).spawn(move || {
            for mut jobs in inbox {
                jobs.retain(|job| !own.glance(job, &beside));
                own.enter_first_lane(jobs);
            }
        })?;
        let runner = Runner { shared: shared.clone(), session, times };
        std::thread::Builder::new().name("lanes".into()).spawn(move || runner.run())?;
        Ok(Self { shared, glances })
    }

    /// Starts the jobs of a new edit. A few of one kind go before a crowd of another.
    pub fn start(&self, mut jobs: Vec<Arc<Job>>) {
        // With nothing to interrupt, there is no need for a glance.
        if (1..=MAX_GLANCED).contains(&jobs.len()) && self.shared.queues().is_running {
            return drop(self.glances.send(jobs));
        }
        let (kind, mut crowds) = (|job: &Job| (&*job.question.0 as &dyn Any).type_id(), HashMap::default());
        jobs.iter().for_each(|job| *crowds.entry(kind(job)).or_insert(0) += 1);
        jobs.sort_by_cached_key(|job| crowds[&kind(job)]);
        self.shared.enter_first_lane(jobs);
    }
}

impl Drop for Lanes {
    fn drop(&mut self) {
        self.shared.interrupt(|queues| queues.is_closed = true);
    }
}

struct Runner {
    shared: Arc<Shared>,
    session: Session,
    /// What each lane gives a search.
    times: Vec<Duration>,
}

impl Runner {
    fn run(&self) {
        while let Some((lane, jobs, turn)) = self.next_turn() {
            self.take_turn(lane, &jobs, &turn);
            self.shared.queues().is_running = false;
        }
    }

    fn next_turn(&self) -> Option<(usize, Vec<Arc<Job>>, Cancel)> {
        let is_idle =
            |queues: &mut Queues| !queues.is_closed && queues.waiting.iter().all(VecDeque::is_empty);
        let mut queues = self
            .shared
            .changed
            .wait_while(self.shared.queues(), is_idle)
            .unwrap_or_else(PoisonError::into_inner);
        let lane = queues.waiting.iter().position(|jobs| !jobs.is_empty()).filter(|_| !queues.is_closed)?;
        let at_once =
            (TURN.div_duration_f64(self.times[lane]) as usize).max(self.session.pool.current_num_threads());
        let waiting = &mut queues.waiting[lane];
        let edit = waiting.front()?.edit;
        let jobs = waiting.drain(..waiting.partition_point(|job| job.edit == edit).min(at_once));
        let jobs = jobs.filter(|job| !job.cancel.is_cancelled()).collect();
        (queues.turn, queues.is_running) = (Cancel::default(), true);
        Some((lane, jobs, queues.turn.clone()))
    }

    fn take_turn(&self, lane: usize, jobs: &[Arc<Job>], turn: &Cancel) {
        let cancels: Vec<Cancel> = jobs.iter().map(|job| job.cancel.or(turn)).collect();
        let tasks: Vec<Task> = jobs.iter().zip(&cancels).map(|(job, cancel)| job.task(cancel)).collect();
        let is_delivered: Vec<AtomicBool> = jobs.iter().map(|_| AtomicBool::new(false)).collect();
        let done = |index: usize, outcome| {
            is_delivered[index].store(true, Relaxed);
            self.deliver(lane, &jobs[index], outcome);
        };
        // Only the last lane gives up for good.
        let solve = if lane + 1 == self.times.len() { Session::solve_or_approximate } else { Session::solve };
        if catch_unwind(AssertUnwindSafe(|| solve(&self.session, &tasks, self.times[lane], &done))).is_ok() {
            return;
        }
        // Only the puzzle that causes a panic is to be blamed for it.
        for (job, _) in jobs.iter().zip(&is_delivered).filter(|(_, is_delivered)| !is_delivered.load(Relaxed))
        {
            match jobs.len() {
                1 => self.deliver(lane, job, Verdict::stopped(Stop::Fault).into()),
                _ => self.take_turn(lane, std::slice::from_ref(job), turn),
            }
        }
    }

    fn deliver(&self, lane: usize, job: &Arc<Job>, outcome: Outcome) {
        let side_stops =
            outcome.verdict.answer().into_iter().flat_map(Answer::unanswered).map(|(_, stop)| stop);
        // A fuller reason or a better line is worth the early lanes, but not the wait for the last.
        let cut_short = outcome.cut_short().filter(|_| lane + 2 < self.times.len());
        let stops: Vec<Stop> =
            outcome.verdict.stop().into_iter().chain(side_stops).chain(cut_short).collect();
        let next_lane = if stops.contains(&Stop::Cancelled) {
            Some(lane)
        } else {
            let could_go_on = stops.contains(&Stop::Time) || stops.contains(&Stop::Memory);
            Some(lane + 1).filter(|&next| could_go_on && next < self.times.len())
        };
        if job.cancel.is_cancelled() {
            return;
        }
        if job.progress().update(outcome, next_lane.is_none()) {
            (self.shared.wake)();
        }
        if let Some(next) = next_lane {
            self.shared.queues().enter(next, job.clone());
        }
    }
}
