//! Finding, reading, watching and safely writing the files of a command.

mod file_names;
mod find;
mod interruption;
pub mod output;
mod read;
mod repository;
mod rewriter;
mod user_cache;
mod watcher;
mod write;

pub use file_names::file_names;
pub use find::{find, walk_with_ignored};
pub use interruption::guard_writes;
#[cfg(unix)]
pub use interruption::on_signals;
pub use output::{Occupant, Origin};
pub use read::{read, read_as, read_if_there};
pub use repository::path_in_workflow;
pub use rewriter::Rewriter;
pub use user_cache::user_cache;
pub use watcher::{Hints, Notice, Stamp, Watcher};
pub use write::{Overwrite, WriteError, remove, write};
