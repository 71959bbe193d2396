//! Time limits and cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{Lease, Memory, Stop};

/// Keeps a deadline within what a clock can hold.
pub const FOREVER: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Debug, Default)]
pub struct Cancel {
    own: Arc<AtomicBool>,
    others: Option<Arc<[Cancel; 2]>>,
}

impl Cancel {
    pub fn cancel(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    /// One that is cancelled as soon as either of two is.
    pub fn or(&self, other: &Cancel) -> Self {
        Self { own: Arc::default(), others: Some([self.clone(), other.clone()].into()) }
    }

    /// Runs `work`, and cancels once `time` has passed.
    pub fn after<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                    self.cancel();
                }
            });
            let _working = working;
            work()
        })
    }

    pub fn is_cancelled(&self) -> bool {
        self.own.load(Ordering::Relaxed)
            || self.others.as_ref().is_some_and(|others| others.iter().any(Cancel::is_cancelled))
    }
}

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub deadline: Instant,
    pub cancel: &'a Cancel,
    pub memory: &'a Memory,
}

impl Budget<'_> {
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if Instant::now() >= self.deadline {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// One thread's share of a [`Budget`]: counts its nodes and bytes, and looks at the clock now and then.
pub struct Meter<'a> {
    pub budget: Budget<'a>,
    pub nodes: u64,
    pub bytes: usize,
    nodes_at_first_solution: Option<u64>,
    lease: Lease,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, nodes: 0, bytes: 0, nodes_at_first_solution: None, lease: Lease::default() }
    }

    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(256) { self.budget.check() } else { Ok(()) }
    }

    pub fn note_solution(&mut self) {
        self.nodes_at_first_solution.get_or_insert(self.nodes);
    }

    /// Without those that side questions took after the first solution.
    pub fn reported_nodes(&self) -> u64 {
        self.nodes_at_first_solution.unwrap_or(self.nodes)
    }

    /// Reserves `bytes` more, until the meter is dropped.
    #[inline]
    pub fn spend(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes.saturating_add(bytes);
        if total > self.lease.bytes() {
            self.lease.resize(self.budget.memory, total.saturating_add(16 << 10))?;
        }
        self.bytes = total;
        Ok(())
    }

    /// Reserves one more entry of a growing hash table or vector. Just after it doubles, a table is
    /// less than half full and its old copy is still there.
    #[inline]
    pub fn spend_entry(&mut self, bytes: usize) -> Result<(), Stop> {
        self.spend((bytes + 1) * 7 / 2)
    }
}
