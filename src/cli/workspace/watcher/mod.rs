//! Tells which files may have changed. The system's events are only hints: the caller must read the files to know.

mod roots;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use foldhash::{HashMap, HashSet};
use notify::{Config, EventKindMask, RecommendedWatcher, Watcher as _};
use roots::Strategy;

use super::find::walk;
use crate::runtime::disk::{PathError, display, is_puz, place, reason};

/// Some file systems store times only this precisely. A file that was changed more recently than this may change again
/// without getting a new time.
const TIMESTAMP_RESOLUTION: Duration = Duration::from_secs(2);

pub(crate) type Notice = notify::Result<notify::Event>;

/// A file's metadata, taken just before the file is read. If it differs later, the file may have changed.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    /// The paths by which events may name the file: its own, and the target of its symbolic links.
    places: [PathBuf; 2],
    size: Option<u64>,
    /// The modification time and the [`change_time`].
    times: Option<(SystemTime, SystemTime)>,
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok();
        let link = || path.read_link().map(|target| place(&path.with_file_name(target)));
        let end = dunce::canonicalize(path).or_else(|_| link()).unwrap_or_default();
        let times =
            metadata.as_ref().and_then(|metadata| Some((metadata.modified().ok()?, change_time(metadata)?)));
        Self { places: [place(path), end], size: metadata.map(|metadata| metadata.len()), times }
    }
}

/// The time of the file's last status change (ctime). Unlike the modification time, a program cannot set it back.
#[cfg(unix)]
fn change_time(metadata: &std::fs::Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(
        SystemTime::UNIX_EPOCH
            + Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32),
    )
}

#[cfg(not(unix))]
fn change_time(metadata: &std::fs::Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}

/// What needs to be checked, according to the events since the last refresh.
#[derive(Default)]
pub(crate) struct Hints {
    /// Tracked files that events have named.
    pub files: BTreeSet<PathBuf>,
    /// Whether to search the folders again, because files may have come or gone, or changed without an event.
    pub rescan: bool,
    /// Whether to set up the watches again, because a watched folder has changed and may have lost its watch.
    pub rewatch: bool,
}

pub(crate) struct Watcher {
    /// Receives the system's events. It is `None` when polling.
    deliver: Option<Arc<dyn Fn(Notice) + Send + Sync>>,
    system: Option<RecommendedWatcher>,
    strategy: Strategy,
    /// The folders whose entries are watched.
    folders: BTreeSet<PathBuf>,
    /// The folders that lie under the paths that the user named, as opposed to folders that only hold a used file.
    trees: BTreeSet<PathBuf>,
    /// Each tracked file's stamp, and whether the file had changed within [`TIMESTAMP_RESOLUTION`] of being stamped.
    stamps: HashMap<PathBuf, (Stamp, bool)>,
    /// For each path that an event may name, the tracked files that the event concerns.
    by_place: HashMap<PathBuf, Vec<PathBuf>>,
    /// Every component of the paths of the tracked files and the roots, and `.gitignore`. An event about any other
    /// name, such as an editor's temporary file, is ignored unless it is a folder or a `.puz` file.
    names: HashSet<OsString>,
}

impl Watcher {
    pub(crate) fn new(deliver: Option<Arc<dyn Fn(Notice) + Send + Sync>>) -> Self {
        let (folders, trees, stamps, by_place, names) = Default::default();
        Self { deliver, system: None, strategy: Strategy::NATIVE, folders, trees, stamps, by_place, names }
    }

    /// Starts tracking `path`, or renews its stamp. This must be called just before the file is read.
    pub(crate) fn track(&mut self, path: &Path) {
        let stamp = Stamp::of(path);
        let fresh = stamp
            .times
            .is_some_and(|(_, changed)| !changed.elapsed().is_ok_and(|age| age > TIMESTAMP_RESOLUTION));
        self.stamps.insert(path.into(), (stamp, fresh));
    }

    pub(crate) fn is_tracked(&self, path: &Path) -> bool {
        self.stamps.contains_key(path)
    }

    /// The tracked files whose stamp has changed, or is too recent to be trusted.
    pub(crate) fn possibly_changed(&self) -> impl Iterator<Item = PathBuf> {
        self.stamps
            .iter()
            .filter(|(path, (stamp, fresh))| *fresh || Stamp::of(path) != *stamp)
            .map(|(path, _)| path.clone())
    }

    /// Adds to `hints` whatever an event means for the watched files, and returns whether the event concerns them.
    pub(crate) fn note(&self, notice: Notice, hints: &mut Hints) -> bool {
        let Some(event) = notice.ok().filter(|event| !event.need_rescan()) else {
            (hints.rescan, hints.rewatch) = (true, true);
            return true;
        };
        let mut matters = false;
        for path in event.paths {
            let name = path.file_name().unwrap_or_default();
            if let Some(files) = self.by_place.get(&path) {
                hints.files.extend(files.iter().cloned());
                // Only one of several paths to a file is listed. If this one has gone or is a link, another may have to
                // take its place.
                hints.rescan |= !path.is_file() || path.is_symlink();
            } else if self.folders.contains(&path) {
                (hints.rescan, hints.rewatch) = (true, true);
            } else if self.is_near(&path) && (self.names.contains(name) || is_puz(&path) || path.is_dir()) {
                hints.rescan = true;
            } else {
                continue;
            }
            matters = true;
        }
        matters
    }

    /// Whether a path is directly in a watched folder, or is an ancestor of one. A recursive watch also reports many
    /// other paths.
    fn is_near(&self, path: &Path) -> bool {
        path.parent().is_some_and(|parent| self.folders.contains(parent))
            || self.folders.range(path.to_path_buf()..).next().is_some_and(|next| next.starts_with(path))
    }

    /// Stops tracking every file that is not `needed`, and watches the folders of the needed files. With `hints.rescan`
    /// it also watches every folder under `roots`. Returns whether the watches were set up anew, in which case an event
    /// may have been missed.
    pub(crate) fn update_watches(
        &mut self,
        roots: &[PathBuf],
        needed: &HashSet<&Path>,
        hints: &Hints,
    ) -> Result<bool, PathError> {
        self.stamps.retain(|path, _| needed.contains(path.as_path()));
        let Some(deliver) = self.deliver.clone() else { return Ok(false) };
        self.by_place.clear();
        for (path, (stamp, _)) in &self.stamps {
            stamp
                .places
                .iter()
                .for_each(|place| self.by_place.entry(place.clone()).or_default().push(path.clone()));
        }
        let root_places: Vec<PathBuf> = roots.iter().map(|root| place(root)).collect();
        let places = || self.by_place.keys().chain(&root_places);
        self.names = places().chain(self.stamps.keys()).flatten().map(OsString::from).collect();
        self.names.insert(".gitignore".into());

        // Folders are watched instead of files, because editors save by renaming, which would end a watch on the file.
        let parents: HashSet<&Path> = places().filter_map(|place| place.parent()).collect();
        let mut folders: BTreeSet<PathBuf> = parents
            .iter()
            .filter_map(|parent| parent.ancestors().find(|folder| folder.is_dir()))
            .map(PathBuf::from)
            .collect();
        if hints.rescan {
            let entries = roots.iter().flat_map(|root| walk(root)).flatten();
            self.trees = entries
                .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()))
                .flat_map(|entry| dunce::canonicalize(entry.path()))
                .collect();
            folders.extend(self.trees.iter().cloned());
        } else {
            folders.extend(self.folders.iter().cloned());
        }
        if folders == self.folders && !hints.rewatch {
            return Ok(false);
        }

        self.system = None;
        // Without this mask, reading a file would cause an event too.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut system = RecommendedWatcher::new(move |notice| deliver(notice), config)
            .map_err(|error| watch_error(Path::new("."), &error))?;
        for (folder, mode) in roots::choose(self.strategy, &folders, &self.trees, roots::volume) {
            match system.watch(folder, mode) {
                // A failure is ignored if the folder has gone or may not be read, since no file in it could be read
                // anyway.
                Err(error)
                    if folder.read_dir().is_ok()
                        && !matches!(error.kind, notify::ErrorKind::PathNotFound) =>
                {
                    return Err(watch_error(folder, &error));
                }
                _ => {}
            }
        }
        (self.system, self.folders) = (Some(system), folders);
        Ok(true)
    }
}

fn watch_error(folder: &Path, error: &notify::Error) -> PathError {
    let cause = match &error.kind {
        notify::ErrorKind::MaxFilesWatch => {
            "the system's limit on watched folders is reached (on Linux, raise fs.inotify.max_user_watches)"
                .into()
        }
        notify::ErrorKind::Io(error) => {
            format!("{} (on Linux, fs.inotify.max_user_instances may be too low)", reason(error))
        }
        _ => error.to_string(),
    };
    PathError { message: format!("cannot watch {}: {cause}; `--poll` needs no watches", display(folder)) }
}

#[cfg(test)]
mod tests {
    use notify::event::{Event, EventKind, Flag};

    use super::*;

    #[test]
    fn an_overflowed_queue_means_looking_at_everything() {
        let mut hints = Hints::default();
        Watcher::new(None).note(Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan)), &mut hints);
        assert!(hints.rescan && hints.rewatch);
    }

    #[test]
    fn either_strategy_sees_a_deep_save_and_nothing_in_a_hidden_folder() {
        for strategy in [Strategy::EachFolder, Strategy::Recursive] {
            let sandbox = tempfile::tempdir().unwrap();
            let root = dunce::canonicalize(sandbox.path()).unwrap().join("set");
            let (file, hidden) = (root.join("x/y/a.puz"), root.join(".git/b.puz"));
            for path in [&file, &hidden] {
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            }
            let (sender, notices) = std::sync::mpsc::channel();
            let deliver = Arc::new(move |notice| drop(sender.send(notice)));
            let mut watcher = Watcher { strategy, ..Watcher::new(Some(deliver)) };
            watcher.track(&file);
            let rescan = Hints { rescan: true, ..Hints::default() };
            assert!(
                watcher.update_watches(&[root], &[file.as_path()].into_iter().collect(), &rescan).unwrap()
            );

            let mut hints = Hints::default();
            assert!(!watcher.note(Ok(Event::new(EventKind::Any).add_path(hidden)), &mut hints));
            std::fs::write(&file, "saved").unwrap();
            while hints.files.is_empty() {
                watcher.note(notices.recv_timeout(Duration::from_secs(60)).unwrap(), &mut hints);
            }
            assert_eq!(hints.files, [file].into());
        }
    }

    #[test]
    fn the_watch_limit_is_explained() {
        let message =
            watch_error(Path::new("deep"), &notify::Error::new(notify::ErrorKind::MaxFilesWatch)).message;
        assert!(message.contains("max_user_watches") && message.contains("--poll"), "{message}");
    }
}
