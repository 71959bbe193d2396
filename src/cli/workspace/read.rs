//! Reads the files that a command is given, or standard input.

use std::fs::File;
use std::io;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::runtime::disk::{PathError, STANDARD_INPUT, read_file, read_limited};
use crate::text::source::{Charset, Source};

pub(crate) fn read(path: &Path) -> Result<Source, PathError> {
    read_as(path, UTF_8)
}

/// Reads a file that is in the encoding `charset`, unless a byte-order mark says otherwise.
pub(crate) fn read_as(path: &Path, charset: Charset) -> Result<Source, PathError> {
    let source = if path == Path::new(STANDARD_INPUT) {
        read_limited(io::stdin().lock(), 0)
            .map(|bytes| Source::decoded("<stdin>".into(), None, &bytes, charset))
    } else {
        read_file(path, charset)
    };
    source.map_err(|error| PathError::new("read", path, &error))
}

/// Reads the exact bytes of a regular file, for a caller that may replace them. Returns `None` if there is no file.
pub(crate) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, PathError> {
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    let file =
        if metadata.is_file() { File::open(path) } else { Err(io::Error::other("it is not a regular file")) };
    let bytes = file.and_then(|file| read_limited(file, metadata.len()));
    bytes.map(Some).map_err(|error| PathError::new("read", path, &error))
}
