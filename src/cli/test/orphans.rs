//! Finds the snapshots whose file is gone.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use crate::{snapshot, workspace};

/// The orphans under `paths`, each with the file that is gone. Every folder that is searched for puzzles has its
/// snapshots looked at, even if git ignores them; and with `everywhere`, so has a folder that git ignores.
pub fn find(paths: &[PathBuf], everywhere: bool) -> Vec<(PathBuf, PathBuf)> {
    let mut folders = Vec::new();
    for root in paths.iter().filter(|path| path.is_dir()) {
        let entries: Box<dyn Iterator<Item = _>> = if everywhere {
            Box::new(workspace::walk_with_ignored(root))
        } else {
            Box::new(workspace::walk(root))
        };
        let within = entries.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()));
        folders.extend(within.map(|entry| entry.path().join(snapshot::FOLDER)));
        folders.extend(root.ends_with(snapshot::FOLDER).then(|| root.clone()));
    }
    let files =
        folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten().map(|entry| entry.path());
    let with_owner = |path: PathBuf| {
        let owner = snapshot::owner_of(&path).filter(|owner| workspace::is_puz(owner) && path.is_file())?;
        Some((path, owner))
    };
    let (mut orphans, owned): (Vec<_>, Vec<_>) =
        files.filter_map(with_owner).partition(|(_, owner)| is_gone(owner));
    if orphans.is_empty() {
        return orphans;
    }
    // Through a link, one snapshot can seem to belong to several files, and it stays while any of them does.
    let mut seen: HashSet<PathBuf> = owned.iter().map(|(path, _)| workspace::identity(path)).collect();
    orphans.sort();
    orphans.retain(|(path, _)| {
        let identity = workspace::identity(path);
        snapshot::owner_of(&identity).is_none_or(|owner| is_gone(&owner)) && seen.insert(identity)
    });
    orphans
}

fn is_gone(file: &Path) -> bool {
    file.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
}
