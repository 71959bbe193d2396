//! The signals that end `watch`. They are caught so that it can restore the terminal.

use std::io;

/// Calls `stop`, from another thread, on Ctrl-C, a request to terminate, or a hang-up that is not ignored.
#[cfg(unix)]
pub fn on_stop(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let hang_up = (!ignores_hang_up()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| stop())).map(drop)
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
