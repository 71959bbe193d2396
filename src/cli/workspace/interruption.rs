//! Makes Ctrl-C wait for the writes that are under way, so that it leaves no temporary file.

use std::io;

#[cfg(unix)]
use nix::sys::signal::{SigSet, Signal, raise};

use crate::runtime::disk::WRITES_IN_PROGRESS;

/// Makes the signals that end the process wait until no write is in progress. This must be called before any thread is
/// started.
#[cfg(unix)]
pub(crate) fn guard_writes() -> io::Result<()> {
    let signals = SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM]);
    on_signals(signals, move |signal| {
        let _no_writes = WRITES_IN_PROGRESS.write();
        // Raise the signal again, unblocked, so that it has its usual effect. That is none if the process ignores it.
        let _ = signals.thread_unblock().and_then(|()| raise(signal)).and_then(|()| signals.thread_block());
    })
}

/// Calls `handle` on a new thread for each of the `signals` that arrives. No other thread may have been started yet:
/// the signals must be blocked in every thread, and a thread inherits that only when it starts.
#[cfg(unix)]
pub(crate) fn on_signals(signals: SigSet, handle: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    signals.thread_block()?;
    let wait = move || {
        while let Ok(signal) = signals.wait() {
            handle(signal);
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(wait).map(drop)
}

#[cfg(not(unix))]
pub(crate) fn guard_writes() -> io::Result<()> {
    let end = || {
        let _no_writes = WRITES_IN_PROGRESS.write();
        std::process::exit(130)
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
