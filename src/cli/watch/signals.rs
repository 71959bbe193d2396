//! The signals that end `watch`. They are caught so that it can restore the terminal.

use std::io;

/// Calls `stop`, from another thread, on Ctrl-C, a request to terminate, or a hang-up that is not ignored. To be
/// called before any thread is started.
#[cfg(unix)]
pub fn on_stop(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    let hang_up = (!ignores_hang_up()).then_some(Signal::SIGHUP);
    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM].into_iter().chain(hang_up));
    crate::cli::workspace::on_signals(signals, move |_| stop())
}

#[cfg(not(unix))]
pub fn on_stop(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(stop).map_err(io::Error::other)
}

/// As under `nohup`. Asking `sigaction` needs `unsafe` and macOS has no `/proc`, but a child inherits the answer.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let survivor = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).env_clear().output();
    survivor.is_ok_and(|output| output.status.success())
}
