//! The files that are open in the client. Their text takes the place of what is on the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use gen_lsp_types::Uri;
use parking_lot::Mutex;

use super::dependencies::{Dependencies, FileState};
use super::file_system::FileSystem;
use super::overlay::Overlay;
use super::update::NewText;
use crate::document::{Library, UsedFileCache};
use crate::editor::{Analysis, Mismatch};
use crate::runtime::UsedFiles;
use crate::session::{Background, Ticket};
use crate::text::source::Source;

pub(super) struct Buffer {
    /// The URI exactly as the client spelt it.
    pub uri: Uri,
    pub version: Option<i32>,
    pub source: Arc<Source>,
    /// Why `source` may not be the text that the client sent, if it may not.
    mismatch: Option<Mismatch>,
    /// The [identity](FileSystem::identity) of its file, if the URI names a file.
    identity: Option<PathBuf>,
    /// After [`Buffers::analyse`], this is `None` only if analysing the buffer has panicked.
    pub analysis: Option<Analysis>,
    /// Whether the client has reported its file deleted, and has not changed the text since.
    pub is_deleted: bool,
}

/// Reads used files for an analysis, and notes the state of each just before it is read.
struct Noting<'a> {
    overlay: &'a Overlay,
    states: Mutex<HashMap<PathBuf, FileState>>,
}

impl UsedFiles for Noting<'_> {
    fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        let state = FileState::of(path, &*self.overlay.saved);
        let source = self.overlay.read_identified(path, state.identity().into());
        self.states.lock().insert(path.into(), state);
        source
    }

    fn direct_path(&self, path: &Path) -> PathBuf {
        self.overlay.direct_path(path)
    }
}

/// The buffers whose analysis is out of date.
#[derive(Default)]
pub(super) struct Outdated {
    pub uris: BTreeSet<String>,
    /// Whether any was outdated by a change to a file that it uses. The client cannot know of that effect.
    pub by_a_used_file: bool,
}

pub(super) struct Buffers {
    /// The buffers, by their URIs.
    open: BTreeMap<String, Buffer>,
    /// The URI of each buffer, by the address of its source. The editor's features name a file by its source.
    uris: HashMap<*const Source, String>,
    pub overlay: Overlay,
    pub dependencies: Dependencies,
    cache: UsedFileCache,
    /// The URI and identity of each file whose latest update was missed. If that was its `didOpen`, it has no buffer.
    missed: BTreeMap<String, Option<PathBuf>>,
    outdated: Outdated,
    /// The tickets of dropped analyses. They keep their searches alive until the new analyses have asked again.
    old_tickets: Vec<Arc<Ticket>>,
}

impl Buffers {
    pub(super) fn new(saved: Arc<dyn FileSystem>) -> Self {
        Self {
            open: BTreeMap::new(),
            uris: HashMap::default(),
            overlay: Overlay { saved, open: BTreeMap::new() },
            dependencies: Dependencies::default(),
            cache: UsedFileCache::default(),
            missed: BTreeMap::new(),
            outdated: Outdated::default(),
            old_tickets: Vec::new(),
        }
    }

    /// The saved files.
    pub(super) fn files(&self) -> &dyn FileSystem {
        &*self.overlay.saved
    }

    fn identity_of(&self, path: Option<&Path>) -> Option<PathBuf> {
        Some(self.files().identity(path?))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Buffer> {
        self.open.values()
    }

    pub(super) fn get(&self, uri: &Uri) -> Option<&Buffer> {
        self.open.get(&uri.0)
    }

    /// The buffers that hold a file. A client may have opened it by several paths.
    pub(super) fn at(&self, path: &Path) -> impl Iterator<Item = &Buffer> + use<'_> {
        self.overlay.copies(self.files().identity(path)).filter_map(|(uri, _)| self.open.get(uri))
    }

    /// The buffer whose current source is this very one, and not only an equal one.
    pub(super) fn holding(&self, source: &Source) -> Option<&Buffer> {
        self.open.get(self.uris.get(&std::ptr::from_ref(source))?)
    }

    /// A library that reads open files from their buffers.
    pub(super) fn library(&self) -> Library<'_> {
        Library::new(&self.overlay).with_cache(&self.cache)
    }

    /// Opens a file, or replaces its text. Returns its mismatch, unless the text before had the same one.
    pub(super) fn set_text(&mut self, NewText { uri, version, text, mismatch }: NewText) -> Option<Mismatch> {
        let old_mismatch = self.get(&uri).and_then(|old| old.mismatch);
        self.close(&uri);
        let path = self.files().path_of(&uri.0);
        let identity = self.identity_of(path.as_deref());
        let name = path.as_deref().map_or(uri.0.clone(), |path| self.files().name_of(path));
        let source = Arc::new(Source::of_text(name, path, text));
        if let Some(identity) = &identity {
            self.outdate_users(identity);
            self.overlay.open.insert((identity.clone(), uri.0.clone()), Some(source.clone()));
        }
        self.uris.insert(Arc::as_ptr(&source), uri.0.clone());
        self.outdated.uris.insert(uri.0.clone());
        let buffer = Buffer { uri, version, source, mismatch, identity, analysis: None, is_deleted: false };
        self.open.insert(buffer.uri.0.clone(), buffer);
        mismatch.filter(|_| mismatch != old_mismatch)
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        self.missed.remove(&uri.0);
        self.drop_analysis(&uri.0);
        let Some(buffer) = self.open.remove(&uri.0) else { return };
        self.uris.remove(&Arc::as_ptr(&buffer.source));
        if let Some(identity) = buffer.identity {
            self.outdate_users(&identity);
            self.overlay.open.remove(&(identity, uri.0.clone()));
        }
    }

    /// Records that an update of a file was missed, or of any open file if `uri` is `None`. Returns whether a file
    /// was marked that had not been before.
    pub(super) fn miss_update(&mut self, uri: Option<&Uri>) -> bool {
        let before = self.missed.len();
        match uri {
            Some(uri) => {
                let identity = self.identity_of(self.files().path_of(&uri.0).as_deref());
                self.missed.insert(uri.0.clone(), identity);
            }
            None => {
                self.missed.extend(self.open.iter().map(|(uri, own)| (uri.clone(), own.identity.clone())))
            }
        }
        self.missed.len() > before
    }

    /// Why the client's text may differ from `source`, which is a buffer's or has been read from the disk.
    pub(super) fn mismatch(&self, source: &Source) -> Option<Mismatch> {
        match self.holding(source) {
            Some(buffer) if self.missed.contains_key(&buffer.uri.0) => Some(Mismatch::MissedChange),
            Some(buffer) => buffer.mismatch,
            // A file without a buffer may be open all the same, if its `didOpen` could not be read.
            None => {
                let identity = self.identity_of(source.path.as_deref());
                self.missed.values().any(|missed| *missed == identity).then_some(Mismatch::MissedChange)
            }
        }
    }

    /// Takes note that a file, or a folder with all that it holds, has changed on the disk.
    pub(super) fn changed_on_disk(&mut self, uri: &Uri, is_deleted: bool) {
        let Some(path) = self.files().path_of(&uri.0) else { return };
        let identity = self.files().identity(&path);
        let from = self.overlay.open.range_mut((identity.clone(), String::new())..);
        for ((_, uri), source) in from.take_while(|((own, _), _)| own.starts_with(&identity)) {
            if let Some(buffer) = self.open.get_mut(uri).filter(|buffer| buffer.is_deleted != is_deleted) {
                (buffer.is_deleted, *source) = (is_deleted, (!is_deleted).then(|| buffer.source.clone()));
                self.outdated.uris.insert(uri.clone());
            }
        }
        for alias in [identity, self.files().place(&path), path] {
            self.outdate_users(&alias);
        }
    }

    /// Compares the used files with the disk, to find the changes that the client does not report.
    pub(super) fn poll(&mut self) {
        self.dependencies.changed(self.files()).iter().for_each(|path| self.outdate_users(path));
    }

    pub(super) fn outdate_all(&mut self) {
        self.outdated.uris.extend(self.open.keys().cloned());
    }

    /// Marks the buffers that `use` a file, or anything in a folder.
    fn outdate_users(&mut self, path: &Path) {
        let users = self.dependencies.outdate(path);
        self.outdated.by_a_used_file |= !users.is_empty();
        self.outdated.uris.extend(users);
    }

    fn drop_analysis(&mut self, uri: &str) {
        if let Some(analysis) = self.open.get_mut(uri).and_then(|buffer| buffer.analysis.take()) {
            analysis.document().uses.iter().for_each(|path| self.dependencies.remove(path, uri));
            self.old_tickets.extend(analysis.into_tickets());
        }
    }

    /// Analyses the outdated buffers again, starts their searches, and returns which buffers those were.
    pub(super) fn analyse(&mut self, any: bool, background: &mut Background) -> Outdated {
        let outdated = std::mem::take(&mut self.outdated);
        if outdated.uris.is_empty() && self.old_tickets.is_empty() {
            return outdated;
        }
        // The old analyses are dropped first, so that a panic cannot leave any of them behind.
        outdated.uris.iter().for_each(|uri| self.drop_analysis(uri));
        let used_files = Noting { overlay: &self.overlay, states: Mutex::default() };
        let library = Library::new(&used_files).with_cache(&self.cache);
        for uri in &outdated.uris {
            let Some(buffer) = self.open.get_mut(uri) else { continue };
            let analyse = || Analysis::new(buffer.source.clone(), &library, any, background);
            buffer.analysis = catch_unwind(AssertUnwindSafe(analyse)).ok();
            for path in buffer.analysis.iter().flat_map(|analysis| &analysis.document().uses) {
                let state = used_files.states.lock().remove(path);
                self.dependencies
                    .add(path, uri, || state.unwrap_or_else(|| FileState::of(path, &*self.overlay.saved)));
            }
        }
        background.commit(self.old_tickets.drain(..));
        outdated
    }
}
