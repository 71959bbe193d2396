//! Finds the `.puz` files under a folder.

use parking_lot::{Mutex, MutexGuard};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use ignore::{DirEntry, WalkBuilder};

use super::repository::is_repository;
use crate::runtime::disk::{PathError, STANDARD_INPUT, display, identity, is_puz};

/// Lists everything under a folder that is neither hidden nor ignored by git. If several symbolic links lead to one
/// folder, only the first is followed. The folder is still entered by its real path too, because different ignore rules
/// may apply there.
///
/// As in git, a `.gitignore` above a repository has no effect inside it. Outside any repository, the `.gitignore` files
/// within `folder` apply.
pub(super) fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, ignore::Error>> + use<> {
    let (visits, mut current) = (Visits::starting_at(folder), None::<ignore::Walk>);
    std::iter::from_fn(move || {
        loop {
            if let Some(entry) = current.as_mut().and_then(Iterator::next) {
                return Some(entry);
            }
            let root = visits.lock().roots.pop()?;
            let (in_repository, visits) = (identity(&root).ancestors().any(is_repository), visits.clone());
            let mut builder = builder(&root);
            builder.git_ignore(true).git_exclude(true).require_git(in_repository).parents(in_repository);
            current = Some(builder.filter_entry(move |entry| visits.enters(entry, !in_repository)).build());
        }
    })
}

/// Lists everything under a folder that is not hidden, whatever git ignores.
pub(crate) fn walk_with_ignored(folder: &Path) -> ignore::Walk {
    let visits = Visits::starting_at(folder);
    builder(folder).filter_entry(move |entry| visits.enters(entry, false)).build()
}

fn builder(folder: &Path) -> WalkBuilder {
    let mut builder = WalkBuilder::new(folder);
    builder.standard_filters(false).hidden(true).follow_links(true).sort_by_file_name(Ord::cmp);
    builder
}

/// The state that a walk shares with its filter, which decides which folders to enter.
#[derive(Clone)]
struct Visits(Arc<Mutex<Folders>>);

struct Folders {
    /// The folder where the walk began, both as it was given and as its [`identity`].
    top: (PathBuf, PathBuf),
    /// The [`identity`] of each folder that has been entered.
    entered: HashSet<PathBuf>,
    /// The folders that still need a walk of their own: at first the top folder, and later any repositories in it.
    roots: Vec<PathBuf>,
}

impl Visits {
    fn starting_at(folder: &Path) -> Self {
        let entered = [identity(folder)].into_iter().collect();
        Self(Arc::new(Mutex::new(Folders {
            top: (folder.into(), identity(folder)),
            entered,
            roots: vec![folder.into()],
        })))
    }

    fn lock(&self) -> MutexGuard<'_, Folders> {
        self.0.lock()
    }

    /// Whether the walk should include `entry`. With `defers_repositories`, a repository is left out and queued for a
    /// walk of its own, in which the ignore rules from above it do not apply.
    fn enters(&self, entry: &DirEntry, defers_repositories: bool) -> bool {
        if entry.depth() == 0 || !entry.file_type().is_some_and(|kind| kind.is_dir()) {
            return true;
        }
        let mut folders = self.lock();
        let (own, (top, real_top)) = (identity(entry.path()), &folders.top);
        let is_real = entry.path().strip_prefix(top).is_ok_and(|below| real_top.join(below) == own);
        let is_new = folders.entered.insert(own) || is_real;
        if is_new && defers_repositories && is_repository(entry.path()) {
            folders.roots.push(entry.path().into());
            return false;
        }
        is_new
    }
}

/// Returns the files that `paths` name and the `.puz` files in the folders that they name, each once and in path order.
/// Also returns an error for each folder that cannot be read.
pub(crate) fn find(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<PathError>) {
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
                Err(error) => match unreadable_path(&error) {
                    Some((path, error)) if path.is_dir() => {
                        errors.push(PathError::new("read", path, &error.kind().into()))
                    }
                    // A broken link is listed as a file. Reading it then reports the error, and `watch` notices when it
                    // is mended.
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

/// Returns the path that a walk could not enter, and why. Returns `None` for a hidden path or a loop of links.
fn unreadable_path(error: &ignore::Error) -> Option<(&Path, &io::Error)> {
    match error {
        ignore::Error::WithDepth { err, .. } => unreadable_path(err),
        ignore::Error::WithPath { path, err } => {
            let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            err.io_error().filter(|_| !hidden).map(|error| (path.as_path(), error))
        }
        _ => None,
    }
}
