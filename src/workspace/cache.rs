//! The cache folder, where tables outlast the process.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::search::Store;

pub(super) const TABLE: &str = "table";
/// Of a table while it is written.
pub(super) const PARTIAL: &str = "partial";

pub struct Cache {
    /// It has a folder for each game.
    pub tables: PathBuf,
}

impl Cache {
    pub fn at(folder: &Path) -> Self {
        Self { tables: folder.join("tables") }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.tables.join(name).with_extension(TABLE)
    }
}

impl Store for Cache {
    /// No file stays open, since a search may use thousands.
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let path = self.path(name);
        // To open a pipe would hang.
        if offset == 0 && !path.metadata()?.is_file() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }

    /// It does not wait for the disk: a table that a power cut spoils fails its checksums, and is built again.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(name);
        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(folder)?;
        #[cfg(feature = "cli")]
        let _uninterrupted = super::interruption::hold_off();
        let mut file = tempfile::Builder::new()
            .prefix("")
            .suffix(&format!(".{PARTIAL}"))
            .make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    }
}
