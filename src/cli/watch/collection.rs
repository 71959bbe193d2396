//! The watched files as they were last read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Arguments;
use crate::cli::status::Run;
use crate::cli::stored_snapshots;
use crate::cli::workspace::{self, Hints, Watcher};
use crate::document::{Document, Library};
use crate::report::{Baseline, Reporter, snapshot};
use crate::runtime::{OnDisk, disk};
use crate::session::{Background, Live, Solved, Tally, Ticket};
use crate::text::source::Source;

pub(super) struct WatchedFile {
    pub live: Live,
    /// The file's answers before its latest save, or `None` if it has not changed since watching began.
    pub baseline: Option<Baseline>,
    /// The [`Collection::revision`] in which the file was last analysed.
    pub revision: u64,
    /// `None` without `--test`. Otherwise the file's snapshot, or `Some(None)` if it has none.
    stored: Option<Option<Arc<Source>>>,
    /// The other files that its results depend on: the files that it uses, and with `--test` its snapshot.
    needs: Vec<PathBuf>,
    /// The file's tally, which is cached once every answer has arrived.
    tally: std::cell::OnceCell<Tally>,
}

impl WatchedFile {
    /// Returns the answers so far. Once all have arrived, differences from the snapshot are added as errors.
    pub(super) fn solved(&self) -> Solved<'_> {
        let mut file = self.live.solved();
        if let Some(stored) =
            self.stored.clone().filter(|_| !file.entries.iter().any(|entry| entry.is_pending()))
        {
            let whole = file.entries.len() == file.document.puzzles.len();
            let found = snapshot::read(stored).map_or_else(
                |damage| vec![damage],
                |stored| snapshot::compare(&file, stored, whole).differences,
            );
            file.diagnostics.extend(found);
        }
        file
    }

    pub(super) fn tally(&self) -> Tally {
        self.tally.get().copied().unwrap_or_else(|| {
            let tally = Tally::of(&self.solved());
            if tally.pending == 0 { *self.tally.get_or_init(|| tally) } else { tally }
        })
    }
}

pub(super) struct Collection<'a> {
    arguments: &'a Arguments,
    pub reporter: Reporter,
    pub watcher: Watcher,
    background: Background,
    /// The tickets of the searches for old versions of files. Dropping a ticket cancels its search, so they are kept
    /// until the refresh ends: a later pass of the refresh may need the same searches.
    outdated: Vec<Arc<Ticket>>,
    pub files: BTreeMap<PathBuf, WatchedFile>,
    /// The contents of each tracked path when it was last read, or the reason why it could not be read.
    contents: HashMap<PathBuf, Result<Arc<Source>, String>>,
    /// The puzzle files that were found under the watched paths, readable or not.
    found: BTreeSet<PathBuf>,
    /// Counts the refreshes that changed something.
    pub revision: u64,
    /// The names of the files that have been removed. A view empties this list when it shows them.
    pub removed: Vec<String>,
}

impl<'a> Collection<'a> {
    pub(super) fn new(
        arguments: &'a Arguments,
        reporter: Reporter,
        watcher: Watcher,
        background: Background,
    ) -> Self {
        let (outdated, files, contents, found, removed) = Default::default();
        Self {
            arguments,
            reporter,
            watcher,
            background,
            outdated,
            files,
            contents,
            found,
            revision: 0,
            removed,
        }
    }

    pub(super) fn pending(&self) -> usize {
        self.files.values().filter(|file| file.tally.get().is_none()).map(|file| file.live.pending()).sum()
    }

    pub(super) fn tally(&self) -> Tally {
        self.files.values().map(WatchedFile::tally).sum()
    }

    /// An error message for each file that exists but cannot be read.
    pub(super) fn unreadable(&self) -> impl Iterator<Item = String> {
        let failure = |path: &PathBuf| {
            Some(format!("cannot read {}: {}", disk::display(path), self.contents.get(path)?.as_ref().err()?))
        };
        self.found.iter().filter(|path| !self.files.contains_key(*path) && path.exists()).filter_map(failure)
    }

    /// Whether a file in `hints` that had contents is now gone or empty, as happens while an editor saves it.
    pub(super) fn is_mid_save(&self, hints: &Hints) -> bool {
        let had_contents = |path: &&PathBuf| {
            self.contents
                .get(*path)
                .is_some_and(|read| read.as_ref().is_ok_and(|source| !source.text.is_empty()))
        };
        hints
            .files
            .iter()
            .filter(had_contents)
            .any(|path| !path.metadata().is_ok_and(|metadata| metadata.len() > 0))
    }

    /// Brings the collection up to date with the disk, and returns whether anything had changed.
    pub(super) fn refresh(&mut self, mut hints: Hints) -> Run<bool> {
        let (roots, mut changed) = (&self.arguments.solving.inputs.paths, false);
        loop {
            if hints.rescan {
                hints.files.extend(self.watcher.possibly_changed());
                let mut found = workspace::find(roots).0;
                if self.arguments.test {
                    found.extend(stored_snapshots::ignored_owners(
                        &stored_snapshots::find(roots),
                        roots,
                        &found,
                    ));
                }
                self.found = found.into_iter().collect();
                hints.files.extend(self.found.iter().filter(|path| !self.watcher.is_tracked(path)).cloned());
            }
            let untracked = self.reload(&hints.files, &mut changed);
            let needed: HashSet<&Path> = self
                .files
                .values()
                .flat_map(|file| &file.needs)
                .chain(&self.found)
                .map(PathBuf::as_path)
                .collect();
            self.contents.retain(|path, _| needed.contains(path.as_path()));
            // A change that was made before its folder was watched has sent no event, so new watches need another pass.
            let rescan = self.watcher.update_watches(roots, &needed, &hints)?;
            if !rescan && untracked.is_empty() {
                self.background.commit(self.outdated.drain(..));
                self.revision += u64::from(changed);
                return Ok(changed);
            }
            hints = Hints { files: untracked, rescan, rewatch: false };
        }
    }

    /// Reads `paths` again, and analyses every file that has changed or that depends on a changed file. Returns the
    /// paths that the analysed files depend on but that are not tracked yet.
    fn reload(&mut self, paths: &BTreeSet<PathBuf>, any_change: &mut bool) -> BTreeSet<PathBuf> {
        let mut changed = HashSet::default();
        for path in paths {
            self.watcher.track(path);
            let read = disk::read_regular(path).map(Arc::new);
            let text = |read: &Result<Arc<Source>, String>| {
                read.as_ref().map(|source| (source.text.clone(), source.flaw)).map_err(String::clone)
            };
            if self.contents.get(path).is_none_or(|known| text(known) != text(&read)) {
                *any_change |= self.found.contains(path);
                self.contents.insert(path.clone(), read);
                changed.insert(path);
            }
        }
        let readable =
            |path: &PathBuf| self.contents.get(path)?.clone().ok().filter(|_| self.found.contains(path));
        let mut outdated = Vec::new();
        for (_, file) in self.files.extract_if(.., |path, _| readable(path).is_none()) {
            self.removed.push(file.live.document.source.name.clone());
            outdated.extend(file.live.into_tickets());
            *any_change = true;
        }
        let is_stale = |path: &&PathBuf| {
            changed.contains(path)
                || self
                    .files
                    .get(*path)
                    .is_none_or(|file| file.needs.iter().any(|need| changed.contains(need)))
        };
        let stale: Vec<_> = self
            .found
            .iter()
            .filter(is_stale)
            .filter_map(|path| Some((path.clone(), readable(path)?)))
            .collect();

        let contents = &self.contents;
        let read_used = |path: &Path| {
            disk::check_used(path).and_then(|()| {
                contents.get(path).cloned().unwrap_or_else(|| Err("it is not read yet".into()))
            })
        };
        let used_files = OnDisk(read_used);
        let library = Library::new(&used_files);
        let documents: Vec<_> = stale
            .into_par_iter()
            .map(|(path, source)| (path, Arc::new(Document::new(source, &library))))
            .collect();
        let mut untracked = BTreeSet::new();
        for (path, document) in documents {
            let snapshot = self.arguments.test.then(|| snapshot::path_for(&path));
            let needs: Vec<PathBuf> = document.uses.iter().cloned().chain(snapshot.clone()).collect();
            untracked.extend(needs.iter().filter(|need| !contents.contains_key(*need)).cloned());
            let stored = snapshot.map(|path| contents.get(&path).and_then(|read| read.clone().ok()));
            let live = Live::new(
                document,
                |puzzle| self.arguments.solving.selection.has(puzzle),
                self.reporter.request,
                &mut self.background,
            );
            let baseline = match self.files.remove(&path) {
                // The old version came from an earlier pass of this same refresh, not from an earlier save, so the
                // baseline stays.
                Some(old) if old.revision > self.revision => {
                    outdated.extend(old.live.into_tickets());
                    old.baseline
                }
                Some(old) => {
                    let baseline = old.baseline.unwrap_or_default().after(&old.live.solved());
                    outdated.extend(old.live.into_tickets());
                    Some(baseline)
                }
                None => (self.revision > 0).then(Baseline::default),
            };
            self.removed.retain(|name| *name != live.document.source.name);
            self.files.insert(
                path,
                WatchedFile {
                    live,
                    baseline,
                    revision: self.revision + 1,
                    stored,
                    needs,
                    tally: Default::default(),
                },
            );
            *any_change = true;
        }
        self.outdated.append(&mut outdated);
        untracked
    }
}
