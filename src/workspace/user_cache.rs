//! The user's own cache: where it is, and what is in it.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use super::cache::{Cache, PARTIAL, TABLE};
use super::paths::PathError;
use crate::search::Store;

/// A file that a [`Cache`] has written, or begun to.
pub struct CachedFile {
    pub path: PathBuf,
    pub bytes: u64,
}

pub fn user_store() -> Option<Arc<dyn Store>> {
    Cache::of_user().map(|cache| Arc::new(cache) as Arc<dyn Store>)
}

impl Cache {
    /// `None` if the user has no home.
    pub fn of_user() -> Option<Self> {
        let chosen = std::env::var_os("PUZ_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(dirs::cache_dir()?.join("puz"))).map(|folder| Self::at(&folder))
    }

    /// In the order of their paths. Other people's files are left out.
    pub fn files(&self, game: &str) -> Result<Vec<CachedFile>, PathError> {
        let folder = self.tables.join(game);
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| PathError::new("read", &folder, &error))?,
        };
        let mut files: Vec<CachedFile> = entries
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| {
                path.extension().is_some_and(|extension| extension == TABLE || extension == PARTIAL)
            })
            // Another process may have removed it meanwhile.
            .filter_map(|path| Some(CachedFile { bytes: path.symlink_metadata().ok()?.len(), path }))
            .collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// Removes a game's files, and tells which there were.
    pub fn clear(&self, game: &str) -> Result<Vec<CachedFile>, PathError> {
        let files = self.files(game)?;
        for CachedFile { path, .. } in &files {
            match fs::remove_file(path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(PathError::new("remove", path, &error));
                }
                _ => {}
            }
        }
        // It stays if anything else is in it.
        let _ = fs::remove_dir(self.tables.join(game));
        Ok(files)
    }

    /// What its disk has room for, if the system says.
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
