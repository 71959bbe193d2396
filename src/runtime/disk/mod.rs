//! The native host's files: reading sources, and keeping tables in the cache folder.

#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this is where the core gets its files"
)]

mod cache_folder;
mod paths;
mod read;
mod writing;

pub use cache_folder::CacheFolder;
pub(crate) use paths::without_detours_through;
pub use paths::{
    PathError, STANDARD_INPUT, display, identity, is_puz, paths_in, place, reason, without_detours,
};
pub use read::{check_used, read_file, read_limited, read_regular, read_used};
pub use writing::WRITES_IN_PROGRESS;
