//! Finds the `.puz` files under a folder.

use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::paths::{PathError, STANDARD_INPUT, display, identity, is_puz};

/// Everything under a folder that is neither hidden nor ignored by git.
pub fn walk(folder: &Path) -> ignore::Walk {
    ignore::WalkBuilder::new(folder).require_git(false).git_global(false).follow_links(true).build()
}

/// The files that `paths` name or hold, each once, in path order.
pub fn find(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<PathError>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        if path == Path::new(STANDARD_INPUT) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in walk(path) {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) && is_puz(entry.path()) => {
                    files.push(entry.into_path());
                }
                Ok(_) => {}
                Err(error) => match obstacle(&error) {
                    Some((path, error)) if path.is_dir() => {
                        errors.push(PathError::new("read", path, &error.kind().into()))
                    }
                    // A broken link: reading it will say so, and a watch must see it mended.
                    Some((path, _)) if is_puz(path) => files.push(path.into()),
                    _ => {}
                },
            }
        }
    }
    files.sort_by_cached_key(|path| PathBuf::from(display(path)));
    let mut seen = HashSet::default();
    files.retain(|path| seen.insert(identity(path)));
    (files, errors)
}

/// The path that a walk could not enter, unless it is hidden or a loop of links.
fn obstacle(error: &ignore::Error) -> Option<(&Path, &io::Error)> {
    match error {
        ignore::Error::WithDepth { err, .. } => obstacle(err),
        ignore::Error::WithPath { path, err } => {
            let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            err.io_error().filter(|_| !hidden).map(|error| (path.as_path(), error))
        }
        _ => None,
    }
}
