//! A progress bar that appears only on a terminal, and only once work turns out to be long.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// Runs `work`, which calls its argument once for each of `total` things done.
pub fn track<T>(verb: &'static str, total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(&|| {});
    }
    let done = &AtomicU64::new(0);
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !still_working(PATIENCE) {
                return;
            }
            let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}, {elapsed}")
                .expect("the template is valid");
            let bar = ProgressBar::new(total as u64)
                .with_style(style.progress_chars("=> "))
                .with_message(verb)
                .with_elapsed(PATIENCE);
            while still_working(REDRAW) {
                bar.set_position(done.load(Relaxed));
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(&|| {
            done.fetch_add(1, Relaxed);
        })
    })
}
