//! A progress bar that appears only on a terminal, and only once work turns out to be long.

use parking_lot::Mutex;
use std::io::IsTerminal;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends within this time shows no bar.
const INITIAL_DELAY: Duration = Duration::from_millis(300);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Bar {
    done: AtomicU64,
    total: AtomicU64,
    /// The bar, once it is on the screen. The lock is held while it is drawn.
    shown: Mutex<Option<ProgressBar>>,
    is_hidden: AtomicBool,
}

impl Bar {
    /// Counts one more item as done.
    pub(super) fn tick(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// Counts one more item as done, and sets the `total`, for work whose total is not known in advance.
    pub(super) fn tick_toward(&self, total: usize) {
        self.total.store(total as u64, Relaxed);
        self.tick();
    }

    /// Takes the bar off the screen for good, to make room for other output.
    pub(super) fn hide(&self) {
        let mut shown = self.shown.lock();
        self.is_hidden.store(true, Relaxed);
        shown.take().inspect(ProgressBar::finish_and_clear);
    }

    fn draw(&self, verb: &'static str) {
        let mut shown = self.shown.lock();
        if !self.is_hidden.load(Relaxed) {
            let bar = shown.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}, {elapsed}")
                    .expect("the template is valid");
                ProgressBar::no_length()
                    .with_style(style.progress_chars("=> "))
                    .with_message(verb)
                    .with_elapsed(INITIAL_DELAY)
            });
            bar.set_length(self.total.load(Relaxed));
            bar.set_position(self.done.load(Relaxed));
            bar.tick();
        }
    }
}

/// Runs `work` under a progress bar that is labelled with `verb`. `work` should tick the bar `total` times.
pub(super) fn track<T>(verb: &'static str, total: usize, work: impl FnOnce(&Bar) -> T) -> T {
    let bar = &Bar { total: AtomicU64::new(total as u64), ..Bar::default() };
    if !std::io::stderr().is_terminal() {
        return work(bar);
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if still_working(INITIAL_DELAY) {
                while still_working(REDRAW_INTERVAL) {
                    bar.draw(verb);
                }
            }
            bar.hide();
        });
        let _working = working;
        work(bar)
    })
}
