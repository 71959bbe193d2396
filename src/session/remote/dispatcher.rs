//! The side that has the jobs.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::order::{File, Order};
use crate::model::{Outcome, Verdict};
use crate::runtime::Stop;
use crate::session::Background;
use crate::session::scheduler::{Job, Origin, Shared};
use crate::text::source::Source;

/// An order holds as many tries as fit in this time, or else one. The levels with longer tries are in the slow lane.
const QUICK_TURN_TIME: Duration = Duration::from_millis(200);

/// A searcher hears nothing while it works, so there are two. An edit then never waits long for the first tries of its
/// puzzles, and need not end a long search to have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Quick,
    Slow,
}

impl Lane {
    pub const ALL: [Self; 2] = [Self::Quick, Self::Slow];

    fn of(level: usize, shared: &Shared) -> Self {
        if shared.is_last(level) || shared.slices[level] > QUICK_TURN_TIME { Self::Slow } else { Self::Quick }
    }
}

#[derive(Default)]
pub struct Dispatcher {
    lanes: [LaneState; 2],
}

#[derive(Default)]
struct LaneState {
    /// The jobs that the lane's searcher is working on.
    turn: Option<Turn>,
    /// The files that the searcher already has.
    files: Vec<Arc<Source>>,
}

struct Turn {
    /// The queue that the jobs go back to. A change of settings may have replaced it in the meantime.
    shared: Arc<Shared>,
    level: usize,
    jobs: Vec<Arc<Job>>,
}

impl Dispatcher {
    /// The next order for the lane's searcher, if it is idle and has jobs waiting.
    pub fn next_order(&mut self, lane: Lane, background: &Background) -> Option<Order> {
        let shared = &background.scheduler.shared;
        let is_alone = self.lanes.iter().all(|lane| lane.turn.is_none());
        let state = Some(&mut self.lanes[lane as usize]).filter(|state| state.turn.is_none())?;
        let Turn { level, jobs, .. } = state.turn.insert(Turn::take(shared, lane, is_alone)?);
        let files = files(&jobs[0]);
        let is_known = are_same(files.clone(), &state.files);
        state.files = files.cloned().collect();
        Some(Order {
            files: state.files.iter().filter(|_| !is_known).map(File::of).collect(),
            questions: jobs.iter().map(|job| (origin(job).puzzle, origin(job).asking.clone())).collect(),
            microseconds: shared.slices[*level].as_micros() as u64,
            is_last_try: shared.is_last(*level),
            memory_bytes: shared.session.memory_bytes(),
        })
    }

    /// Takes the outcomes of the lane's order.
    pub fn finish(&mut self, lane: Lane, outcomes: Vec<Outcome>) {
        let Some(Turn { shared, level, jobs }) = self.lanes[lane as usize].turn.take() else { return };
        jobs.iter().zip(outcomes).for_each(|(job, outcome)| shared.finish_try(level, job, outcome));
    }

    /// Gives up on the slow lane's order if it is a last try that is outdated, or that a shorter try waits for. If
    /// this returns `true`, the searcher must be replaced. A shorter try is always left to end, to keep its tables.
    pub fn interrupt(&mut self) -> bool {
        let is_in_the_way = |Turn { shared, level, jobs }: &Turn| {
            let queue = shared.queue.lock();
            let earlier = (0..*level).filter(|&earlier| Lane::of(earlier, shared) == Lane::Slow);
            let is_awaited = earlier.flat_map(|earlier| &queue.levels[earlier]).any(|job| is_wanted(job));
            shared.is_last(*level) && (is_awaited || !jobs.iter().any(|job| is_wanted(job)))
        };
        let interrupts = self.lanes[Lane::Slow as usize].turn.as_ref().is_some_and(is_in_the_way);
        if interrupts {
            self.abandon(Lane::Slow, |_| Stop::Cancelled);
        }
        interrupts
    }

    /// Takes note that the lane's searcher has crashed, and is to be replaced. Its jobs are tried again one by one, so
    /// that only the puzzle that causes the crash is blamed. Returns whether this order's puzzle was.
    pub fn crash(&mut self, lane: Lane) -> bool {
        let is_blamed = self.lanes[lane as usize].turn.as_ref().is_some_and(|turn| turn.jobs.len() == 1);
        self.abandon(lane, |job| {
            job.is_suspect.store(true, Relaxed);
            if is_blamed { Stop::Fault } else { Stop::Cancelled }
        });
        is_blamed
    }

    fn abandon(&mut self, lane: Lane, stop_of: impl Fn(&Job) -> Stop) {
        let LaneState { turn, .. } = std::mem::take(&mut self.lanes[lane as usize]);
        let Some(Turn { shared, level, jobs }) = turn else { return };
        jobs.iter().for_each(|job| shared.finish_try(level, job, Verdict::stopped(stop_of(job)).into()));
    }
}

impl Turn {
    /// Takes jobs of one file from the lane's first level that has any. A last try is likely to be interrupted by any
    /// other job, so it starts only if the lane `is_alone` and nothing else waits.
    fn take(shared: &Arc<Shared>, lane: Lane, is_alone: bool) -> Option<Self> {
        let levels = &mut shared.queue.lock().levels;
        for waiting in levels.iter_mut() {
            waiting.drain(..waiting.iter().take_while(|job| !is_wanted(job)).count());
        }
        let mut occupied = (0..levels.len()).filter(|&level| !levels[level].is_empty()).enumerate();
        let (place, level) = occupied.find(|&(_, level)| Lane::of(level, shared) == lane)?;
        if shared.is_last(level) && (place > 0 || !is_alone) {
            return None;
        }
        let waiting = &mut levels[level];
        let first = waiting.pop_front()?;
        let may_share = |job: &Arc<Job>| !job.is_suspect.load(Relaxed) && are_same(files(job), files(&first));
        let most = if may_share(&first) {
            QUICK_TURN_TIME.div_duration_f64(shared.slices[level]) as usize
        } else {
            1
        };
        let count = waiting.iter().take(most.saturating_sub(1)).take_while(|job| may_share(job)).count();
        let jobs = [first].into_iter().chain(waiting.drain(..count)).filter(|job| is_wanted(job)).collect();
        Some(Self { shared: shared.clone(), level, jobs })
    }
}

fn is_wanted(job: &Job) -> bool {
    !job.cancel.is_cancelled()
}

fn origin(job: &Job) -> &Origin {
    job.origin.as_ref().expect("on a host without threads, every job has its origin")
}

/// The job's file, followed by those that it uses.
fn files(job: &Job) -> impl Iterator<Item = &Arc<Source>> + Clone {
    [&origin(job).source].into_iter().chain(&origin(job).used)
}

/// Whether these are the very same versions of the same files.
fn are_same<'a, 'b>(
    some: impl IntoIterator<Item = &'a Arc<Source>>,
    others: impl IntoIterator<Item = &'b Arc<Source>>,
) -> bool {
    some.into_iter().map(Arc::as_ptr).eq(others.into_iter().map(Arc::as_ptr))
}
