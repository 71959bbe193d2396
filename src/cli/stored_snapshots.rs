//! Finds the snapshots under some folders, and the files that they belong to.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::workspace;
use crate::report::snapshot;
use crate::runtime::disk;

/// A snapshot's path, and that of the `.puz` file that it belongs to.
pub(super) struct Stored {
    pub snapshot: PathBuf,
    pub owner: PathBuf,
}

/// Finds every snapshot under `paths`, including those that git ignores.
pub(super) fn find(paths: &[PathBuf]) -> Vec<Stored> {
    let mut folders = Vec::new();
    for root in paths.iter().filter(|path| path.is_dir()) {
        let entries = workspace::walk_with_ignored(root).flatten();
        let within = entries.filter(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()));
        folders.extend(within.map(|entry| entry.path().join(snapshot::FOLDER)));
        folders.extend(root.ends_with(snapshot::FOLDER).then(|| root.clone()));
    }
    let files = folders.iter().flat_map(|folder| disk::paths_in(folder));
    let with_owner = |path: PathBuf| {
        let owner = snapshot::owner_of(&path).filter(|owner| disk::is_puz(owner) && path.is_file())?;
        Some(Stored { snapshot: path, owner })
    };
    files.filter_map(with_owner).collect()
}

/// Returns the files under `paths` that have a snapshot but are missing from `found`, because they are ignored or
/// hidden.
pub(super) fn ignored_owners(stored: &[Stored], paths: &[PathBuf], found: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen: HashSet<PathBuf> = found.iter().map(|path| disk::identity(path)).collect();
    let is_within = |owner: &Path| paths.iter().any(|root| owner.starts_with(root));
    let owners =
        stored.iter().map(|stored| &stored.owner).filter(|owner| is_within(owner) && owner.is_file());
    owners.filter(|owner| seen.insert(disk::identity(owner))).cloned().collect()
}

/// The snapshots whose file is gone.
pub(super) fn orphans(stored: &[Stored]) -> Vec<&Stored> {
    let (mut orphans, owned): (Vec<_>, Vec<_>) = stored.iter().partition(|stored| is_gone(&stored.owner));
    if orphans.is_empty() {
        return orphans;
    }
    // Through symbolic links, one snapshot can seem to belong to several files. It is no orphan while any of them
    // exists.
    let mut seen: HashSet<PathBuf> = owned.iter().map(|stored| disk::identity(&stored.snapshot)).collect();
    orphans.sort_by_key(|orphan| &orphan.snapshot);
    orphans.retain(|orphan| {
        let identity = disk::identity(&orphan.snapshot);
        snapshot::owner_of(&identity).is_none_or(|owner| is_gone(&owner)) && seen.insert(identity)
    });
    orphans
}

fn is_gone(file: &Path) -> bool {
    file.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
}
