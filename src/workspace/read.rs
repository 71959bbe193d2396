//! Reads a file, or standard input, as a source.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{PathError, STANDARD_INPUT, display, is_puz, reason};
#[cfg(feature = "cli")]
use crate::source::{Charset, Fallback};
use crate::source::{MAX_FILE_BYTES, Source};

/// Reads no more than it takes to see that a file is over the limit.
fn read_bytes(input: impl Read, size_hint: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(size_hint.min(limit) as usize);
    input.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `decode` is given the file's name, its path and its bytes.
fn read_file<T>(path: &Path, decode: impl Fn(String, Option<PathBuf>, Vec<u8>) -> T) -> io::Result<T> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok(decode(display(path), Some(path.into()), read_bytes(file, size)?))
}

fn read_any<T>(path: &Path, decode: impl Fn(String, Option<PathBuf>, Vec<u8>) -> T) -> Result<T, PathError> {
    let source = match path == Path::new(STANDARD_INPUT) {
        true => read_bytes(io::stdin().lock(), 0).map(|bytes| decode("<stdin>".into(), None, bytes)),
        false => read_file(path, decode),
    };
    source.map_err(|error| PathError::new("read", path, &error))
}

pub fn read(path: &Path) -> Result<Source, PathError> {
    read_any(path, Source::new)
}

/// Reads a file of someone else's format.
#[cfg(feature = "cli")]
pub fn read_foreign(path: &Path, named: Option<Charset>) -> Result<(Source, Option<Fallback>), PathError> {
    read_any(path, |name, path, bytes| Source::foreign(name, path, &bytes, named))
}

/// A pipe or a device could block for ever, so it is refused. An error is only the reason.
pub fn read_regular(path: &Path) -> Result<Source, String> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".into()),
        _ => read_file(path, Source::new).map_err(|error| reason(&error)),
    }
}

/// The bytes of a regular file, for one who may replace them.
#[cfg(feature = "cli")]
pub fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, PathError> {
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    let file =
        if metadata.is_file() { File::open(path) } else { Err(io::Error::other("it is not a regular file")) };
    let bytes = file.and_then(|file| read_bytes(file, metadata.len()));
    bytes.map(Some).map_err(|error| PathError::new("read", path, &error))
}

/// Whether a `use` may name this path.
pub fn check_used(path: &Path) -> Result<(), String> {
    if is_puz(path) { Ok(()) } else { Err("it is not a .puz file".into()) }
}

pub fn read_used(path: &Path) -> Result<Arc<Source>, String> {
    check_used(path).and_then(|()| read_regular(path)).map(Arc::new)
}
