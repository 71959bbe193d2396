//! Reads a file as a source.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::paths::{display, is_puz, reason};
use crate::text::source::{Charset, MAX_FILE_BYTES, Source};

/// Reads `input` to its end, or to one byte past the limit on a file's size, which is enough to see that it is too
/// large.
pub fn read_limited(input: impl Read, size_hint: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(size_hint.min(limit) as usize);
    input.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_file(path: &Path, charset: Charset) -> io::Result<Source> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok(Source::decoded(display(path), Some(path.into()), &read_limited(file, size)?, charset))
}

/// Reads a regular file. A pipe or a device could block for ever, so it is refused. An error gives the reason as a
/// clause, without the path.
pub fn read_regular(path: &Path) -> Result<Source, String> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".into()),
        _ => read_file(path, UTF_8).map_err(|error| reason(&error)),
    }
}

/// Fails with the reason if a `use` line may not name `path`.
pub fn check_used(path: &Path) -> Result<(), String> {
    if is_puz(path) { Ok(()) } else { Err("it is not a .puz file".into()) }
}

pub fn read_used(path: &Path) -> Result<Arc<Source>, String> {
    check_used(path).and_then(|()| read_regular(path)).map(Arc::new)
}
