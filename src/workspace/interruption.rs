//! Makes Ctrl-C wait for the writes that are under way, so that it leaves no temporary file.

use std::io;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// Each write holds it shared, and the end of the process takes it alone.
static WRITING: RwLock<()> = RwLock::new(());

pub fn hold_off() -> RwLockReadGuard<'static, ()> {
    WRITING.read().unwrap_or_else(PoisonError::into_inner)
}

/// To be called before any thread is started, since threads inherit which signals they leave to this one.
#[cfg(unix)]
pub fn guard_writes() -> io::Result<()> {
    use nix::sys::signal::{SigSet, Signal, raise};
    let signals = SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM]);
    signals.thread_block()?;
    let wait = move || {
        while let Ok(signal) = signals.wait() {
            let _no_writes = WRITING.write();
            // It now does whatever it would have done: nothing, if it is ignored.
            let _ =
                signals.thread_unblock().and_then(|()| raise(signal)).and_then(|()| signals.thread_block());
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(wait).map(drop)
}

#[cfg(not(unix))]
pub fn guard_writes() -> io::Result<()> {
    let end = || {
        let _no_writes = WRITING.write();
        std::process::exit(130)
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
