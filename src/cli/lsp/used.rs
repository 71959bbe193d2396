//! The files that open files `use`, so that a change finds their users without a search.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::roots::tidy;
use crate::cli::workspace::Stamp;
use crate::runtime::disk::{identity, place};

/// A used file as it was just before it was read.
pub struct Sighting {
    stamp: Stamp,
    /// Its identity, and the other paths under which a change to it may be reported.
    places: [PathBuf; 3],
}

impl Sighting {
    pub fn of(path: &Path) -> Self {
        Self { stamp: Stamp::of(path), places: [identity(path), place(path), tidy(path)] }
    }

    pub fn identity(&self) -> &Path {
        &self.places[0]
    }
}

#[derive(Default)]
pub struct UsedFiles {
    /// By the path that a `use` gives, with the URIs of the users.
    files: HashMap<PathBuf, (Sighting, BTreeSet<String>)>,
    /// Each place, with the path that leads to it.
    by_place: BTreeSet<(PathBuf, PathBuf)>,
    /// The folders that files have come to or gone from, with the change in their number.
    pub turnover: BTreeMap<PathBuf, isize>,
}

impl UsedFiles {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// A file that is known keeps its older sighting, which its other users still depend on.
    pub fn add(&mut self, path: &Path, user: &str, sighting: impl FnOnce() -> Sighting) {
        match self.files.get_mut(path) {
            Some((_, users)) => drop(users.insert(user.into())),
            None => self.insert(path, sighting(), [user.into()].into()),
        }
    }

    pub fn remove(&mut self, path: &Path, user: &str) {
        if self.files.get_mut(path).is_some_and(|(_, users)| users.remove(user) && users.is_empty()) {
            self.take(path);
        }
    }

    /// The paths of the files that are not on disk what they were.
    pub fn changed(&self) -> Vec<PathBuf> {
        let changed = self.files.iter().filter(|(path, (seen, _))| Stamp::of(path) != seen.stamp);
        changed.map(|(_, (seen, _))| seen.places[2].clone()).collect()
    }

    /// Forgets the files at or under a place, and gives their users, which must be analysed again.
    pub fn outdate(&mut self, place: &Path) -> Vec<String> {
        let from = self.by_place.range((place.into(), PathBuf::new())..);
        let paths: Vec<PathBuf> =
            from.take_while(|(own, _)| own.starts_with(place)).map(|(_, path)| path.clone()).collect();
        paths.iter().flat_map(|path| self.take(path)).collect()
    }

    fn insert(&mut self, path: &Path, sighting: Sighting, users: BTreeSet<String>) {
        self.by_place.extend(sighting.places.iter().map(|place| (place.clone(), path.into())));
        self.count(&sighting, 1);
        self.files.insert(path.into(), (sighting, users));
    }

    fn take(&mut self, path: &Path) -> BTreeSet<String> {
        let Some((sighting, users)) = self.files.remove(path) else { return BTreeSet::new() };
        self.count(&sighting, -1);
        for place in sighting.places {
            self.by_place.remove(&(place, path.into()));
        }
        users
    }

    fn count(&mut self, sighting: &Sighting, change: isize) {
        if let Some(folder) = sighting.identity().parent() {
            *self.turnover.entry(folder.into()).or_default() += change;
        }
    }
}
