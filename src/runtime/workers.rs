//! The one pool of threads on which all searching is done.

use std::cell::OnceCell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::host::Host;

pub struct Workers {
    pool: Arc<ThreadPool>,
    /// How many threads are neither solving a puzzle nor reserved as [`Helpers`].
    idle: AtomicUsize,
    is_shared: AtomicBool,
}

impl Workers {
    /// Starts `threads` threads, or one for each core. On a host without threads, the caller is the only worker.
    pub(super) fn start(host: &dyn Host, threads: Option<usize>) -> io::Result<Self> {
        let pool = match host.cores() {
            Some(cores) => {
                let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(cores));
                let builder = builder.spawn_handler(|thread| host.spawn("worker", Box::new(|| thread.run())));
                Arc::new(builder.build().map_err(io::Error::other)?)
            }
            None => pool_of_this_thread()?,
        };
        Ok(Self {
            idle: AtomicUsize::new(pool.current_num_threads() - 1),
            is_shared: AtomicBool::new(false),
            pool,
        })
    }

    pub fn count(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Runs `work` on one of the workers, so that its parallel iterators use these threads and no others.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Calls `work` for each index below `count`, each call on one thread. Threads that find no index left become
    /// idle, so the calls that are still running can [recruit](Self::recruit) them.
    ///
    /// Each thread works through a stretch of the indices, and then takes from the far end of another's. Neighbouring
    /// puzzles often need the same tables, so the second gains by waiting until the first has built them.
    ///
    /// The indices are not rayon jobs, because a thread that waits for its helpers steals such jobs, and one puzzle
    /// would then spend its timeout on solving another.
    pub fn for_each_index(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        if count > 1 {
            let threads = self.count();
            let stretch =
                |thread: usize| Mutex::new(count * thread / threads..count * (thread + 1) / threads);
            let stretches = Vec::from_iter((0..threads).map(stretch));
            self.idle.store(0, Relaxed);
            self.is_shared.store(threads > 1, Relaxed);
            self.pool.broadcast(|thread| {
                let next = || {
                    let own = stretches[thread.index()].lock().next();
                    own.or_else(|| stretches.iter().find_map(|other| other.lock().next_back()))
                };
                std::iter::from_fn(next).for_each(work);
                self.idle.fetch_add(1, Relaxed);
            });
        }
        self.idle.store(self.count() - 1, Relaxed);
        self.is_shared.store(false, Relaxed);
        if count == 1 {
            work(0);
        }
    }

    /// Whether [`Self::for_each_index`] is solving several puzzles side by side, so that they compete for memory.
    pub(crate) fn are_shared(&self) -> bool {
        self.is_shared.load(Relaxed)
    }

    /// Reserves up to `most` idle threads to help the calling thread. There may be none.
    pub fn recruit(&self, most: usize) -> Helpers<'_> {
        let (Ok(idle) | Err(idle)) =
            self.idle.fetch_update(Relaxed, Relaxed, |idle| Some(idle.saturating_sub(most)));
        Helpers { workers: self, count: idle.min(most) }
    }
}

/// A pool whose only thread is the calling thread. A thread can join only one rayon pool, and never leaves it, so all
/// the runtimes on a thread share that pool.
fn pool_of_this_thread() -> io::Result<Arc<ThreadPool>> {
    thread_local!(static POOL: OnceCell<Arc<ThreadPool>> = const { OnceCell::new() });
    POOL.with(|pool| match pool.get() {
        Some(pool) => Ok(pool.clone()),
        None => {
            let new = ThreadPoolBuilder::new()
                .num_threads(1)
                .use_current_thread()
                .build()
                .map_err(io::Error::other)?;
            Ok(pool.get_or_init(|| Arc::new(new)).clone())
        }
    })
}

/// Threads that are reserved for one search. They become idle again when this is dropped.
pub struct Helpers<'a> {
    workers: &'a Workers,
    count: usize,
}

impl Helpers<'_> {
    pub fn count(&self) -> usize {
        self.count
    }

    /// Runs `own_job` on the calling thread while the helpers run `jobs`, and returns when all have finished.
    pub fn run(&self, jobs: impl Iterator<Item = impl FnOnce() + Send>, own_job: impl FnOnce()) {
        self.workers.pool.in_place_scope(|scope| {
            jobs.for_each(|job| scope.spawn(|_| job()));
            own_job();
        });
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        self.workers.idle.fetch_add(self.count, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use crate::testing::runtime;

    #[test]
    fn only_threads_without_a_puzzle_can_be_recruited() {
        let (runtime, barrier) = (runtime(0, 3), Barrier::new(3));
        let workers = &runtime.workers;
        workers.for_each_index(3, &|_| {
            barrier.wait();
            let recruited = workers.recruit(9).count();
            barrier.wait();
            assert_eq!(recruited, 0);
        });
        let first = workers.recruit(1);
        assert_eq!((first.count(), workers.recruit(9).count()), (1, 1));
        drop(first);
        // Neither job can pass the barrier unless a thread of its own runs it.
        let meet = || _ = barrier.wait();
        workers.recruit(9).run([meet, meet].into_iter(), meet);
    }
}
