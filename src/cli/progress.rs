//! A progress bar that appears only on a terminal, and only once work turns out to be long.

use parking_lot::Mutex;
use std::io::IsTerminal;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Bar {
    done: AtomicU64,
    total: AtomicU64,
    /// Held while the bar is drawn. `Some` once it is on the screen.
    shown: Mutex<Option<ProgressBar>>,
    is_hidden: AtomicBool,
}

impl Bar {
    /// One more thing is done.
    pub fn tick(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The same, where the total is only known as the work goes on.
    pub fn tick_toward(&self, total: usize) {
        self.total.store(total as u64, Relaxed);
        self.tick();
    }

    /// Takes it off the screen for good, to make room for other output.
    pub fn hide(&self) {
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
                    .with_elapsed(PATIENCE)
            });
            bar.set_length(self.total.load(Relaxed));
            bar.set_position(self.done.load(Relaxed));
            bar.tick();
        }
    }
}

/// Runs `work`, which ticks once for each of `total` things done.
pub fn track<T>(verb: &'static str, total: usize, work: impl FnOnce(&Bar) -> T) -> T {
    let bar = &Bar { total: AtomicU64::new(total as u64), ..Bar::default() };
    if !std::io::stderr().is_terminal() {
        return work(bar);
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if still_working(PATIENCE) {
                while still_working(REDRAW) {
                    bar.draw(verb);
                }
            }
            bar.hide();
        });
        let _working = working;
        work(bar)
    })
}
