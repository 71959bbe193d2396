//! An index from each used file to the open files that `use` it, so that a change finds them without a search.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::file_system::FileSystem;

/// The state of a used file on the disk, just before it was read.
pub(super) struct FileState {
    stamp: u64,
    /// The paths under which a change to the file may be reported: its identity, its place and its normalized path.
    aliases: [PathBuf; 3],
}

impl FileState {
    pub(super) fn of(path: &Path, files: &dyn FileSystem) -> Self {
        Self {
            stamp: files.stamp(path),
            aliases: [files.identity(path), files.place(path), files.normalize(path)],
        }
    }

    pub(super) fn identity(&self) -> &Path {
        &self.aliases[0]
    }
}

#[derive(Default)]
pub(super) struct Dependencies {
    /// Each used file's state and the URIs of its users, by the path that their `use` lines name.
    files: HashMap<PathBuf, (FileState, BTreeSet<String>)>,
    /// Pairs of an alias and a key of `files`. They are sorted, so the files within a folder form one range.
    by_alias: BTreeSet<(PathBuf, PathBuf)>,
    /// The change in the number of used files in each folder, since this map was last taken.
    pub folder_changes: BTreeMap<PathBuf, isize>,
}

impl Dependencies {
    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Records that `user` uses a file. A known file keeps its older state, which its other users were analysed with.
    pub(super) fn add(&mut self, path: &Path, user: &str, state: impl FnOnce() -> FileState) {
        match self.files.get_mut(path) {
            Some((_, users)) => drop(users.insert(user.into())),
            None => self.insert(path, state(), [user.into()].into()),
        }
    }

    pub(super) fn remove(&mut self, path: &Path, user: &str) {
        if self.files.get_mut(path).is_some_and(|(_, users)| users.remove(user) && users.is_empty()) {
            self.take(path);
        }
    }

    /// The paths of the files that have changed on the disk since they were read.
    pub(super) fn changed(&self, files: &dyn FileSystem) -> Vec<PathBuf> {
        let changed = self.files.iter().filter(|(path, (state, _))| files.stamp(path) != state.stamp);
        changed.map(|(_, (state, _))| state.aliases[2].clone()).collect()
    }

    /// Forgets the files at or under `changed`, and returns their users, which must be analysed again.
    pub(super) fn outdate(&mut self, changed: &Path) -> Vec<String> {
        let from = self.by_alias.range((changed.into(), PathBuf::new())..);
        let paths: Vec<PathBuf> =
            from.take_while(|(alias, _)| alias.starts_with(changed)).map(|(_, path)| path.clone()).collect();
        paths.iter().flat_map(|path| self.take(path)).collect()
    }

    fn insert(&mut self, path: &Path, state: FileState, users: BTreeSet<String>) {
        self.by_alias.extend(state.aliases.iter().map(|alias| (alias.clone(), path.into())));
        self.count(&state, 1);
        self.files.insert(path.into(), (state, users));
    }

    /// Forgets a file, and returns its users.
    fn take(&mut self, path: &Path) -> BTreeSet<String> {
        let Some((state, users)) = self.files.remove(path) else { return BTreeSet::new() };
        self.count(&state, -1);
        for alias in state.aliases {
            self.by_alias.remove(&(alias, path.into()));
        }
        users
    }

    fn count(&mut self, state: &FileState, change: isize) {
        if let Some(folder) = state.identity().parent() {
            *self.folder_changes.entry(folder.into()).or_default() += change;
        }
    }
}
