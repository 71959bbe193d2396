//! The time, as the host tells it. The standard library's clock panics in a browser.

use std::ops::{Add, Sub};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Stands for no time limit. It is over a century, yet small enough to add and multiply without overflow.
pub const FOREVER: Duration = Duration::from_secs(1 << 32);

/// A reading of a [`Clock`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    /// The time from `earlier` to this instant, or zero if `earlier` is the later of the two.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl Sub<Duration> for Instant {
    type Output = Self;

    fn sub(self, time: Duration) -> Self {
        Self(self.0.saturating_sub(time))
    }
}

/// A monotonic clock: a function that gives the time since any fixed moment.
#[derive(Clone, Copy)]
pub struct Clock(pub fn() -> Duration);

impl Clock {
    /// The operating system's clock.
    #[expect(clippy::disallowed_methods, reason = "this is where the core gets the time")]
    pub const SYSTEM: Self = Self(|| {
        static ORIGIN: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
        ORIGIN.elapsed()
    });

    /// Advances by a millisecond each time that it is read, and otherwise stands still. A search reads the clock at
    /// fixed intervals of work, so under this clock a timeout allows the same work however busy the machine is.
    pub const SIMULATED: Self = Self(|| {
        static READINGS: AtomicU64 = AtomicU64::new(0);
        Duration::from_millis(READINGS.fetch_add(1, Ordering::Relaxed))
    });

    pub fn now(self) -> Instant {
        Instant(self.0())
    }

    /// The time that has passed since `start`.
    pub fn elapsed(self, start: Instant) -> Duration {
        self.now().since(start)
    }

    /// Runs `work`, and also returns how long it took.
    pub fn measure<T>(self, work: impl FnOnce() -> T) -> (T, Duration) {
        let start = self.now();
        (work(), self.elapsed(start))
    }
}
