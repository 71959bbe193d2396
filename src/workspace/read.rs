//! Reads a file, or standard input, as a source.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::paths::{PathError, STANDARD_INPUT, display, is_puz, reason};
use crate::source::{Charset, MAX_FILE_BYTES, Source};

/// Reads no more than it takes to see that a file is over the limit.
fn read_bytes(input: impl Read, size_hint: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(size_hint.min(limit) as usize);
    input.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_file(path: &Path, charset: Charset) -> io::Result<Source> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok(Source::decoded(display(path), Some(path.into()), &read_bytes(file, size)?, charset))
}

pub fn read(path: &Path) -> Result<Source, PathError> {
    read_as(path, UTF_8)
}

/// Reads a file that is in the encoding `charset`, unless a byte-order mark says otherwise.
pub fn read_as(path: &Path, charset: Charset) -> Result<Source, PathError> {
    let source = if path == Path::new(STANDARD_INPUT) {
        read_bytes(io::stdin().lock(), 0)
            .map(|bytes| Source::decoded("<stdin>".into(), None, &bytes, charset))
    } else {
        read_file(path, charset)
    };
    source.map_err(|error| PathError::new("read", path, &error))
}

/// A pipe or a device could block for ever, so it is refused. An error is only the reason.
pub fn read_regular(path: &Path) -> Result<Source, String> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".into()),
        _ => read_file(path, UTF_8).map_err(|error| reason(&error)),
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
