//! The cache folder, where tables are kept from one run to the next.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use super::paths::paths_in;
use super::writing::WRITES_IN_PROGRESS;
use crate::runtime::table_store::{TABLE_SIGNATURE, TableStore};

/// The file extension of a finished table.
const TABLE_EXTENSION: &str = "table";
/// The file extension of a table that is still being written.
const PARTIAL_EXTENSION: &str = "partial";

pub struct CacheFolder {
    /// The folder that holds a folder of tables for each game.
    pub tables: PathBuf,
    first_write: Once,
}

impl CacheFolder {
    pub fn at(folder: &Path) -> Self {
        Self { tables: folder.join("tables"), first_write: Once::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.tables.join(name).with_extension(TABLE_EXTENSION)
    }

    /// Removes the unfinished tables that killed processes have left, in the folders of all games.
    pub fn remove_abandoned(&self) {
        for path in paths_in(&self.tables).flat_map(|game| paths_in(&game)) {
            let is_partial = path.extension().is_some_and(|extension| extension == PARTIAL_EXTENSION)
                && path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
            if is_partial && is_abandoned_table(&path).unwrap_or(false) {
                // A failure is ignored, because the file does no harm beyond taking up space.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Whether `path` is the beginning of a table that no process is still writing. A writer holds a lock on its file,
/// which the system releases however the process ends. A file that is still locked gives an error.
fn is_abandoned_table(path: &Path) -> io::Result<bool> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    file.try_lock()?;
    file.take(TABLE_SIGNATURE.len() as u64).read_to_end(&mut start)?;
    Ok(TABLE_SIGNATURE.as_bytes().starts_with(&start))
}

fn write_table(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let _uninterrupted = WRITES_IN_PROGRESS.read();
    let mut file = tempfile::Builder::new()
        .prefix("")
        .suffix(&format!(".{PARTIAL_EXTENSION}"))
        .make_in(folder, |path| File::create_new(path))?;
    // A failure is ignored: on a file system without locks, no other process can judge the file abandoned either.
    let _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

impl TableStore for CacheFolder {
    /// The file is opened afresh for each read, since a search may use thousands of tables.
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let path = self.path(name);
        // Opening a named pipe would block for ever.
        if offset == 0 && !path.metadata()?.is_file() {
            return Err(ErrorKind::InvalidData.into());
        }
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }

    /// The file is not synced to the disk. A table that a power cut spoils fails its checksums, and is built again.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.first_write.call_once(|| self.remove_abandoned());
        let path = self.path(name);
        match write_table(&path, bytes) {
            // Another process has removed the new file in the instant before it was locked.
            Err(error) if error.kind() == ErrorKind::NotFound => write_table(&path, bytes),
            written => written,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_table_that_nobody_is_writing_is_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let cache = CacheFolder::at(folder.path());
        fs::create_dir_all(cache.tables.join("english")).unwrap();
        let files =
            [("killed", TABLE_SIGNATURE), ("empty", ""), ("busy", TABLE_SIGNATURE), ("notes", "mine")].map(
                |(name, text)| {
                    let path = cache.tables.join(format!("english/{name}.partial"));
                    fs::write(&path, text).unwrap();
                    path
                },
            );
        let writer = File::open(&files[2]).unwrap();
        writer.lock().unwrap();
        cache.write("russian/1k-1k", b"table").unwrap();
        assert_eq!(files.map(|path| path.exists()), [false, false, true, true]);
    }
}
