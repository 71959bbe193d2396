//! Writes files atomically, by renaming a temporary file, and never overwrites a change that the caller has not seen.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::runtime::disk::{PathError, WRITES_IN_PROGRESS, display};

/// What a write may replace.
#[derive(Clone, Copy)]
pub(crate) enum Overwrite<'a> {
    /// No file may exist yet. The file's folder is created if necessary, but not the folders above that.
    Nothing,
    /// The file must still have exactly these bytes.
    Bytes(&'a [u8]),
    /// This function must return `true`; it is called just before the file is replaced. All the folders of the path are
    /// created if necessary.
    Approved(&'a dyn Fn() -> bool),
}

pub(crate) enum WriteError {
    /// The file does not meet the condition of [`Overwrite`], because it has changed meanwhile.
    Changed,
    Failed(io::Error),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        WriteError::Failed(error)
    }
}

impl WriteError {
    pub(crate) fn at(self, path: &Path) -> PathError {
        match self {
            WriteError::Changed => PathError {
                message: format!("{} was changed or moved meanwhile, so it is left as it is", display(path)),
            },
            WriteError::Failed(error) => PathError::new("write", path, &error),
        }
    }
}

/// Writes `contents` to `path`, if `over` allows it. An existing file keeps its permissions. If `path` is a symbolic
/// link, the file that it leads to is replaced, and the link stays.
pub(crate) fn write(path: &Path, mut contents: impl Read, over: Overwrite) -> Result<(), WriteError> {
    let target = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::Error::from(ErrorKind::InvalidInput))?;
    let existing = target.metadata().ok();
    match (over, &existing) {
        (Overwrite::Nothing, Some(_)) | (Overwrite::Bytes(_), None) => return Err(WriteError::Changed),
        (_, Some(existing)) => check_writable(&target, existing)?,
        (Overwrite::Nothing, None) => {
            fs::create_dir(folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?
        }
        (Overwrite::Approved(_), None) => fs::create_dir_all(folder)?,
    }
    let _uninterrupted = WRITES_IN_PROGRESS.read();
    // The file is created like any new file, so that it gets the usual permissions and not those of a temporary file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // This keeps the owner when root writes another user's file. It may fail for other users, which is
            // harmless.
            let _ = fchown(file.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut contents, file.as_file_mut())?;
    file.as_file().sync_all()?;
    let persisted = match over {
        // A broken symbolic link holds nothing that could be lost, so it is simply replaced below.
        Overwrite::Nothing if !target.is_symlink() => file.persist_noclobber(&target).or_else(|failure| {
            // Some file systems have no rename that refuses to overwrite, so fall back on a plain one.
            if failure.error.kind() == ErrorKind::AlreadyExists || target.exists() {
                Err(failure)
            } else {
                failure.file.persist(&target)
            }
        }),
        Overwrite::Bytes(read) => {
            let _lock = lock(&target);
            if !holds(&target, read)? {
                return Err(WriteError::Changed);
            }
            file.persist(&target)
        }
        Overwrite::Approved(is_allowed) if !is_allowed() => return Err(WriteError::Changed),
        Overwrite::Nothing | Overwrite::Approved(_) => file.persist(&target),
    };
    match persisted {
        Ok(_) => Ok(()),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(WriteError::Changed),
        Err(failure) => Err(failure.error.into()),
    }
}

pub(crate) fn remove(path: &Path) -> Result<(), PathError> {
    let removed = path
        .metadata()
        .and_then(|existing| check_writable(path, &existing))
        .and_then(|()| fs::remove_file(path));
    removed.map_err(|error| PathError::new("remove", path, &error))
}

/// Removes a file that `puz` has made. Another process may have removed it meanwhile.
pub(super) fn remove_if_there(path: &Path) -> Result<(), PathError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(PathError::new("remove", path, &error)),
        _ => Ok(()),
    }
}

/// Fails if the file is not a regular file that we may write. The system would not stop us by itself: a rename needs
/// only permission to write to the folder, and root may write even a read-only file.
fn check_writable(target: &Path, existing: &Metadata) -> io::Result<()> {
    if !existing.is_file() {
        Err(io::Error::other("it is not a regular file"))
    } else if existing.permissions().readonly() {
        Err(io::Error::other("it is read-only"))
    } else {
        File::options().write(true).open(target).map(drop)
    }
}

/// Locks the file, so that another `puz` cannot replace it between our last comparison and our rename. This waits for
/// about two seconds at most, since a lock that is held for longer belongs to another program. Windows needs no lock,
/// because an open file cannot be replaced there.
fn lock(target: &Path) -> Option<File> {
    let file = cfg!(unix).then(|| File::open(target).ok()).flatten()?;
    for _ in 0..1000 {
        if !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Some(file)
}

/// A file's length and modification time, which change when it is saved.
pub(super) type FileVersion = (u64, Option<SystemTime>);

pub(super) fn version(path: &Path) -> Option<FileVersion> {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// Whether the file has these bytes, and was not saved while they were compared.
fn holds(target: &Path, bytes: &[u8]) -> io::Result<bool> {
    let (before, mut found) = (version(target), Vec::with_capacity(bytes.len()));
    if before.is_none_or(|(length, _)| length != bytes.len() as u64) {
        return Ok(false);
    }
    File::open(target)?.take(bytes.len() as u64).read_to_end(&mut found)?;
    Ok(found == bytes && version(target) == before)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_read_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (path, moved) = (folder.path().join("a.puz"), folder.path().join("moved/snapshots/a.puz.snap"));
        let is_refused =
            |path: &Path, over| matches!(write(path, &b"ours"[..], over), Err(WriteError::Changed));
        fs::write(&path, "saved").unwrap();
        assert!(
            [Overwrite::Nothing, Overwrite::Bytes(b"older"), Overwrite::Bytes(b"save")]
                .into_iter()
                .all(|over| is_refused(&path, over))
        );
        assert!(
            is_refused(&moved, Overwrite::Bytes(b"saved"))
                && write(&moved, &b"ours"[..], Overwrite::Nothing).is_err()
        );
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"saved".into(), 1)
        );
        assert!(write(&path, &b"ours"[..], Overwrite::Bytes(b"saved")).is_ok());
        assert_eq!(fs::read(&path).unwrap(), b"ours");
    }
}
