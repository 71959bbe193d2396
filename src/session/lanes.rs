//! Decides which background search runs next: a multilevel feedback queue.
//!
//! A search passes through lanes with growing time limits, and a lane has its turn only while those before it are
//! empty. New work interrupts the turn, whose searches start again later with the tables that they had built. So a
//! quick puzzle never waits for a slow one to end, and whatever runs has all the threads and all the memory.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use foldhash::HashMap;

use super::{Limits, Session};
use crate::model::{Answer, Model, Outcome, Query, Task, Verdict};
use crate::search::{Cancel, Stop};

/// What the early lanes give each puzzle, in milliseconds. The last has the rest of the timeout.
const EARLY_LANE_TIMES: [u64; 4] = [1, 10, 100, 1500];
/// A turn takes as many searches as fit in this time, so that they share tables but an interruption wastes little.
const TURN: Duration = Duration::from_secs(2);

pub type Question = (Arc<dyn Model>, Query);

pub struct Job {
    question: Question,
    /// The number of the edit that asked. Later edits go first.
    edit: u64,
    pub cancel: Cancel,
    progress: Mutex<Progress>,
}

#[derive(Clone, Default)]
pub struct Progress {
    /// Before the search has ended, only an answer whose side questions are still open.
    pub outcome: Option<Arc<Outcome>>,
    pub has_ended: bool,
}

impl Progress {
    /// Keeps the best outcome so far, and says whether there is anything new to show.
    fn update(&mut self, outcome: Outcome, has_ended: bool) -> bool {
        let open = |outcome: &Outcome| outcome.verdict.answer().map(|answer| answer.unanswered().count());
        let is_better = match (open(&outcome), self.outcome.as_deref().and_then(open)) {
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
    pub fn new(question: Question, edit: u64) -> Self {
        Self { question, edit, cancel: Cancel::default(), progress: Mutex::default() }
    }

    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The way in to the thread that runs the lanes, which ends when this is dropped.
pub struct Lanes(Arc<Shared>);

struct Shared {
    queues: Mutex<Queues>,
    changed: Condvar,
}

struct Queues {
    /// For each lane its jobs in their order: the latest edit's first, and of one edit as they came.
    waiting: Vec<VecDeque<Arc<Job>>>,
    /// Interrupts the current turn.
    turn: Cancel,
    is_closed: bool,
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
}

impl Lanes {
    /// `wake` is called, from another thread, after each answer.
    pub fn new(limits: Limits, wake: impl Fn() + Send + Sync + 'static) -> std::io::Result<Self> {
        let session = Session::new(limits)?;
        let early = EARLY_LANE_TIMES.into_iter().map(Duration::from_millis);
        let mut times: Vec<Duration> = early.filter(|&time| time * 3 <= session.timeout).collect();
        times.push(session.timeout - times.iter().sum::<Duration>());
        let queues =
            Queues { waiting: vec![VecDeque::new(); times.len()], turn: Cancel::default(), is_closed: false };
        let shared = Arc::new(Shared { queues: Mutex::new(queues), changed: Condvar::new() });
        let runner = Runner { shared: shared.clone(), session, times, wake: Box::new(wake) };
        std::thread::Builder::new().name("lanes".into()).spawn(move || runner.run())?;
        Ok(Self(shared))
    }

    /// Starts the jobs of a new edit. A few of one kind go before a crowd of another.
    pub fn start(&self, mut jobs: Vec<Arc<Job>>) {
        let (kind, mut crowds) = (|job: &Job| (&*job.question.0 as &dyn Any).type_id(), HashMap::default());
        jobs.iter().for_each(|job| *crowds.entry(kind(job)).or_insert(0) += 1);
        jobs.sort_by_cached_key(|job| crowds[&kind(job)]);
        if !jobs.is_empty() {
            self.0.interrupt(|queues| {
                queues.waiting.iter_mut().for_each(|lane| lane.retain(|job| !job.cancel.is_cancelled()));
                jobs.into_iter().rev().for_each(|job| queues.waiting[0].push_front(job));
            });
        }
    }
}

impl Drop for Lanes {
    fn drop(&mut self) {
        self.0.interrupt(|queues| queues.is_closed = true);
    }
}

struct Runner {
    shared: Arc<Shared>,
    session: Session,
    /// What each lane gives a search.
    times: Vec<Duration>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Runner {
    fn run(&self) {
        while let Some((lane, jobs, turn)) = self.next_turn() {
            self.take_turn(lane, &jobs, &turn);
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
        queues.turn = Cancel::default();
        Some((lane, jobs, queues.turn.clone()))
    }

    fn take_turn(&self, lane: usize, jobs: &[Arc<Job>], turn: &Cancel) {
        let cancels: Vec<Cancel> = jobs.iter().map(|job| job.cancel.or(turn)).collect();
        let tasks = jobs.iter().zip(&cancels);
        let tasks: Vec<Task> = tasks
            .map(|(job, cancel)| Task { model: &*job.question.0, query: &job.question.1, cancel })
            .collect();
        let is_delivered: Vec<AtomicBool> = jobs.iter().map(|_| AtomicBool::new(false)).collect();
        let done = |index: usize, outcome| {
            is_delivered[index].store(true, Relaxed);
            self.deliver(lane, &jobs[index], outcome);
        };
        if catch_unwind(AssertUnwindSafe(|| self.session.solve(&tasks, self.times[lane], &done))).is_ok() {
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
        let stops: Vec<Stop> = outcome.verdict.stop().into_iter().chain(side_stops).collect();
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
            (self.wake)();
        }
        if let Some(next) = next_lane {
            let waiting = &mut self.shared.queues().waiting[next];
            waiting.insert(waiting.partition_point(|other| other.edit >= job.edit), job.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{Hash, Hasher};
    use std::sync::atomic::AtomicUsize;
    use std::sync::mpsc::{self, Receiver};

    use super::*;
    use crate::model::presentation::Presentation;
    use crate::model::{Illegal, Played};
    use crate::scene::Scene;
    use crate::search::{Budget, Lease};
    use crate::syntax::Text;

    /// A search that does as the test says.
    struct Scripted(Box<dyn Fn(Budget) -> Result<(), Stop> + Send + Sync>);

    impl PartialEq for Scripted {
        fn eq(&self, other: &Self) -> bool {
            std::ptr::eq(self, other)
        }
    }

    impl Eq for Scripted {}

    impl Hash for Scripted {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    impl Model for Scripted {
        fn solve(&self, _: &Query, budget: Budget) -> Outcome {
            self.0(budget).map_or_else(Verdict::stopped, |()| Verdict::Unsolvable("".into())).into()
        }

        fn replay(&self, _: &[Text]) -> Result<Played, Illegal> {
            unreachable!()
        }

        fn next_steps(&self, _: &[Text]) -> Vec<Text> {
            unreachable!()
        }

        fn draw(&self, _: &[Text]) -> Scene<'_> {
            unreachable!()
        }

        fn presentation(&self) -> &dyn Presentation {
            unreachable!()
        }
    }

    fn job(edit: u64, search: impl Fn(Budget) -> Result<(), Stop> + Send + Sync + 'static) -> Arc<Job> {
        Arc::new(Job::new((Arc::new(Scripted(Box::new(search))), Query::PLAIN.clone()), edit))
    }

    fn lanes() -> (Lanes, Receiver<()>) {
        let (woken, wakes) = mpsc::channel();
        let limits = Limits { timeout: Duration::from_secs(3600), memory_bytes: 100, jobs: Some(1) };
        (Lanes::new(limits, move || _ = woken.send(())).unwrap(), wakes)
    }

    fn stop_of(job: &Job, wakes: &Receiver<()>) -> Option<Stop> {
        while !job.progress().has_ended {
            wakes.recv_timeout(Duration::from_secs(60)).expect("it waits behind a slow search");
        }
        job.progress().outcome.as_ref().unwrap().verdict.stop()
    }

    fn time_left(budget: Budget) -> Duration {
        budget.deadline.saturating_duration_since(std::time::Instant::now())
    }

    #[test]
    fn a_quick_search_waits_only_for_the_first_lane_of_the_slow_ones() {
        let ((lanes, wakes), tries) = (lanes(), Arc::new(AtomicUsize::new(0)));
        let slow = |tries: Arc<AtomicUsize>| {
            job(0, move |_| {
                tries.fetch_add(1, Relaxed);
                Err(Stop::Time)
            })
        };
        let mut jobs: Vec<_> = (0..200).map(|_| slow(tries.clone())).collect();
        let quick = job(0, move |_| if tries.load(Relaxed) <= 200 { Ok(()) } else { Err(Stop::Depth) });
        jobs.push(quick.clone());
        lanes.start(jobs);
        assert_eq!(stop_of(&quick, &wakes), None);
    }

    #[test]
    fn a_new_edit_gets_the_thread_and_the_memory_of_a_slow_search() {
        let ((lanes, wakes), (began, beginnings)) = (lanes(), mpsc::channel());
        let slow = job(0, move |budget| {
            let _all = Lease::new(budget.memory, 100)?;
            if time_left(budget) < Duration::from_secs(60) {
                return Err(Stop::Time);
            }
            let _ = began.send(());
            loop {
                budget.check()?;
                std::thread::sleep(Duration::from_millis(1));
            }
        });
        lanes.start(vec![slow.clone()]);
        beginnings.recv().unwrap();
        let quick = job(1, |budget| Lease::new(budget.memory, 100).map(drop));
        lanes.start(vec![quick.clone()]);
        assert_eq!(stop_of(&quick, &wakes), None);
        beginnings.recv_timeout(Duration::from_secs(60)).expect("the slow search goes on afterwards");
        assert!(!slow.progress().has_ended);
    }

    #[test]
    fn a_panic_is_blamed_on_its_own_puzzle_alone() {
        let (lanes, wakes) = lanes();
        let jobs = vec![job(0, |_| Ok(())), job(0, |_| panic!("on purpose")), job(0, |_| Ok(()))];
        lanes.start(jobs.clone());
        assert_eq!(
            Vec::from_iter(jobs.iter().map(|job| stop_of(job, &wakes))),
            [None, Some(Stop::Fault), None]
        );
    }
}
