//! The signals that end `watch`. They are caught so that it can restore the terminal.

use std::io;

/// Calls `stop`, from another thread, on SIGINT (Ctrl-C), on SIGTERM, and on SIGHUP unless the process ignores that.
/// This must be called before any thread is started.
#[cfg(unix)]
pub(super) fn on_stop(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    let hang_up = (!ignores_hang_up()).then_some(Signal::SIGHUP);
    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM].into_iter().chain(hang_up));
    crate::cli::workspace::on_signals(signals, move |_| stop())
}

#[cfg(not(unix))]
pub(super) fn on_stop(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(stop).map_err(io::Error::other)
}

/// Whether this process ignores SIGHUP, as it does under `nohup`. Asking `sigaction` needs `unsafe`, and macOS has no
/// `/proc`. But a child process inherits ignored signals, so this tests whether a shell survives its own SIGHUP.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let survivor = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).env_clear().output();
    survivor.is_ok_and(|output| output.status.success())
}
