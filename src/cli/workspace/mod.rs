//! Finding, reading, watching and safely writing the files of a command.

mod file_names;
mod find;
mod interruption;
pub(super) mod output;
mod read;
mod repository;
mod rewriter;
mod user_cache;
mod watcher;
mod write;

pub(super) use file_names::file_names;
pub(super) use find::{find, walk_with_ignored};
pub(super) use interruption::guard_writes;
#[cfg(unix)]
pub(super) use interruption::on_signals;
pub(super) use output::{Occupant, Origin};
pub(super) use read::{read, read_as, read_if_there};
pub(super) use repository::path_in_workflow;
pub(super) use rewriter::Rewriter;
pub(super) use user_cache::user_cache;
pub(super) use watcher::{Hints, Notice, Stamp, Watcher};
pub(super) use write::{Overwrite, WriteError, remove, write};
