//! Where the files that `use` lines name are read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk;
use crate::text::source::Source;

/// The files that `use` lines can name.
pub trait UsedFiles: Sync {
    /// Reads the file at `path`. An error gives the reason as a clause, such as "it is not a .puz file".
    fn read(&self, path: &Path) -> Result<Arc<Source>, String>;

    /// Removes detours such as `folder/..`, so that a file which is named from several folders is read only once.
    fn direct_path(&self, path: &Path) -> PathBuf;
}

/// Used files that are named by paths on the disk. The wrapped function reads a file, and may return an editor's
/// unsaved copy instead.
pub struct OnDisk<Read>(pub Read);

impl<Read: Fn(&Path) -> Result<Arc<Source>, String> + Sync> UsedFiles for OnDisk<Read> {
    fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        self.0(path)
    }

    fn direct_path(&self, path: &Path) -> PathBuf {
        disk::without_detours(path)
    }
}

/// Files that are held in memory, by their paths.
#[derive(Default)]
pub struct InMemory(pub BTreeMap<PathBuf, Arc<Source>>);

impl UsedFiles for InMemory {
    fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        disk::check_used(path)?;
        self.0.get(path).cloned().ok_or_else(|| "no such file".into())
    }

    fn direct_path(&self, path: &Path) -> PathBuf {
        // There are no links in memory.
        disk::without_detours_through(path, |_| true)
    }
}
