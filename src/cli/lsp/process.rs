//! Ends the server once the client's process is gone, even if another process holds its input open.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use super::transport::Event;

/// The time between two checks of the client's process.
const INTERVAL: Duration = Duration::from_millis(500);

/// Sends [`Event::EndOfInput`] when the process ends. A process that cannot be seen at the start is ignored, since it
/// may be on another machine or outside this container.
pub(super) fn follow(id: u32, sender: Sender<Event>) {
    if !is_running(id) {
        return;
    }
    thread::spawn(move || {
        while is_running(id) {
            thread::sleep(INTERVAL);
        }
        let _ = sender.send(Event::EndOfInput);
        // The server may be stuck writing to a pipe that nobody reads.
        thread::sleep(4 * INTERVAL);
        std::process::exit(1);
    });
}

#[cfg(unix)]
fn is_running(id: u32) -> bool {
    use nix::errno::Errno;
    use nix::sys::signal::kill;
    use nix::unistd::Pid;
    // A process that has ended keeps its id until its parent waits for it. Only Linux's `/proc` shows that state.
    let is_zombie = || {
        let stat = std::fs::read(format!("/proc/{id}/stat")).unwrap_or_default();
        stat.rsplit(|&byte| byte == b')').next().is_some_and(|fields| fields.starts_with(b" Z"))
    };
    let pid = i32::try_from(id).ok().filter(|&id| id > 0).map(Pid::from_raw);
    pid.is_some_and(|pid| kill(pid, None) != Err(Errno::ESRCH)) && !is_zombie()
}

/// On other systems no process is followed, and only the end of input shows that the client is gone.
#[cfg(not(unix))]
fn is_running(_: u32) -> bool {
    false
}
