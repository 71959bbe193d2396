//! Writes a file whole or not at all, and never over a change that was not seen.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::runtime::disk::{PathError, WRITES_IN_PROGRESS, display};

/// What a write may replace.
#[derive(Clone, Copy)]
pub enum Over<'a> {
    /// There was no file. Its folder is made if need be, but not the folders above.
    Nothing,
    /// The file as it was read.
    Bytes(&'a [u8]),
    /// Whatever this test allows, which is made just before the file is replaced. All its folders are made if need be.
    Approved(&'a dyn Fn() -> bool),
}

pub enum WriteError {
    /// The file is no longer what the write was to replace.
    Changed,
    Failed(io::Error),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        WriteError::Failed(error)
    }
}

impl WriteError {
    pub fn at(self, path: &Path) -> PathError {
        match self {
            WriteError::Changed => PathError {
                message: format!("{} was changed or moved meanwhile, so it is left as it is", display(path)),
            },
            WriteError::Failed(error) => PathError::new("write", path, &error),
        }
    }
}

/// Keeps an existing file's permissions, and writes through a symbolic link rather than over it.
pub fn write(path: &Path, mut contents: impl Read, over: Over) -> Result<(), WriteError> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::Error::from(ErrorKind::InvalidInput))?;
    let existing = target.metadata().ok();
    match (over, &existing) {
        (Over::Nothing, Some(_)) | (Over::Bytes(_), None) => return Err(WriteError::Changed),
        (_, Some(existing)) => check_writable(&target, existing)?,
        (Over::Nothing, None) => {
            fs::create_dir(folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?
        }
        (Over::Approved(_), None) => fs::create_dir_all(folder)?,
    }
    let _uninterrupted = WRITES_IN_PROGRESS.read();
    // Made like any new file, so that it gets the usual permissions rather than a temporary's.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root needs to.
            let _ = fchown(file.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut contents, file.as_file_mut())?;
    file.as_file().sync_all()?;
    let persisted = match over {
        // A link that leads nowhere holds nothing to lose.
        Over::Nothing if !target.is_symlink() => file.persist_noclobber(&target).or_else(|failure| {
            // Some file systems cannot rename in that way.
            if failure.error.kind() == ErrorKind::AlreadyExists || target.exists() {
                Err(failure)
            } else {
                failure.file.persist(&target)
            }
        }),
        Over::Bytes(read) => {
            let _lock = lock(&target);
            if !holds(&target, read)? {
                return Err(WriteError::Changed);
            }
            file.persist(&target)
        }
        Over::Approved(is_allowed) if !is_allowed() => return Err(WriteError::Changed),
        Over::Nothing | Over::Approved(_) => file.persist(&target),
    };
    match persisted {
        Ok(_) => Ok(()),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(WriteError::Changed),
        Err(failure) => Err(failure.error.into()),
    }
}

pub fn remove(path: &Path) -> Result<(), PathError> {
    let removed = path
        .metadata()
        .and_then(|existing| check_writable(path, &existing))
        .and_then(|()| fs::remove_file(path));
    removed.map_err(|error| PathError::new("remove", path, &error))
}

/// Removes a file that `puz` has made. Another process may have removed it meanwhile.
pub fn remove_if_there(path: &Path) -> Result<(), PathError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(PathError::new("remove", path, &error)),
        _ => Ok(()),
    }
}

/// A rename asks only for the folder's permission, and root is refused nothing.
fn check_writable(target: &Path, existing: &Metadata) -> io::Result<()> {
    if !existing.is_file() {
        Err(io::Error::other("it is not a regular file"))
    } else if existing.permissions().readonly() {
        Err(io::Error::other("it is read-only"))
    } else {
        File::options().write(true).open(target).map(drop)
    }
}

/// Keeps another `puz` from coming between the last look and the rename. It waits only briefly, since a lock that is
/// held for longer is another program's. On Windows an open file cannot be replaced, which does the same.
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

/// A file's length and the time of its last change.
pub type Stamp = (u64, Option<SystemTime>);

pub fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// Whether the file has these bytes, and was not saved while they were compared.
fn holds(target: &Path, bytes: &[u8]) -> io::Result<bool> {
    let (before, mut found) = (stamp(target), Vec::with_capacity(bytes.len()));
    if before.is_none_or(|(length, _)| length != bytes.len() as u64) {
        return Ok(false);
    }
    File::open(target)?.take(bytes.len() as u64).read_to_end(&mut found)?;
    Ok(found == bytes && stamp(target) == before)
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
            [Over::Nothing, Over::Bytes(b"older"), Over::Bytes(b"save")]
                .into_iter()
                .all(|over| is_refused(&path, over))
        );
        assert!(
            is_refused(&moved, Over::Bytes(b"saved")) && write(&moved, &b"ours"[..], Over::Nothing).is_err()
        );
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"saved".into(), 1)
        );
        assert!(write(&path, &b"ours"[..], Over::Bytes(b"saved")).is_ok());
        assert_eq!(fs::read(&path).unwrap(), b"ours");
    }
}
