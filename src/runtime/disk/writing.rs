//! Lets a process that is being interrupted wait for its writes, so that it leaves no temporary file.

use parking_lot::RwLock;

/// Each write holds this lock shared. A signal handler takes it exclusively before it ends the process.
pub static WRITES_IN_PROGRESS: RwLock<()> = RwLock::new(());
