//! Finds the user's cache folder, and measures and removes the tables in it.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use super::write::remove_if_there;
use crate::runtime::disk::{CacheFolder, PathError};

/// Returns the folder that `PUZ_CACHE` names, or else `puz` in the system's cache folder for this user. Returns `None`
/// if the variable is not set and the user has no home folder.
pub(crate) fn user_cache() -> Option<Arc<CacheFolder>> {
    let chosen = std::env::var_os("PUZ_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::cache_dir()?.join("puz"))).map(|folder| Arc::new(CacheFolder::at(&folder)))
}

impl CacheFolder {
    /// The size of the table called `name`, if it has a file.
    pub fn size_of(&self, name: &str) -> Result<Option<u64>, PathError> {
        let path = self.path(name);
        match path.symlink_metadata() {
            Ok(metadata) => Ok(Some(metadata.len())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(PathError::new("read", &path, &error)),
        }
    }

    /// Removes the tables with these names, and then their game's folder if nothing else is in it.
    pub fn clear(&self, game: &str, names: impl Iterator<Item = String>) -> Result<(), PathError> {
        names.map(|name| self.path(&name)).try_for_each(|path| remove_if_there(&path))?;
        let _ = fs::remove_dir(self.tables.join(game));
        Ok(())
    }

    /// The free space on the cache's disk, if the system reports it.
    pub fn free_bytes(&self) -> Option<u64> {
        #[cfg(unix)]
        {
            let folder = std::path::absolute(&self.tables).ok()?;
            let disk = folder.ancestors().find_map(|folder| nix::sys::statvfs::statvfs(folder).ok())?;
            // A file system that is not a disk may have no size at all.
            (disk.blocks() > 0).then(|| (disk.blocks_available() as f64 * disk.fragment_size() as f64) as u64)
        }
        #[cfg(not(unix))]
        None
    }
}
