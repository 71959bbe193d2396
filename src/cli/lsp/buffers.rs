//! The open files, which stand in for those on disk.

use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use gen_lsp_types::Uri;

use super::analysis::Analysis;
use super::roots::Roots;
use super::text::Text;
use super::update::Change;
use super::uri::path_of;
use super::used::{Sighting, UsedFiles};
use crate::document::{Document, Library, Shelf};
use crate::runtime::{OnDisk, disk};
use crate::session::{Background, Ticket};
use crate::text::source::{Source, Span, Unit};

pub struct Buffer {
    /// Exactly as the client spelt it.
    pub uri: Uri,
    pub version: Option<i32>,
    text: Text,
    /// The text as of the last analysis.
    pub source: Arc<Source>,
    /// Where that has stand-ins.
    pub odd: Vec<Span>,
    /// The same for every path to its file.
    identity: Option<PathBuf>,
    analysis: Option<Analysis>,
    pub is_deleted: bool,
}

impl Buffer {
    /// `None` only if analysing it has panicked.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    pub fn annotated(&self, library: &Library) -> Option<&Document> {
        Some(self.analysis()?.annotated.get_or_init(|| Document::annotated(self.source.clone(), library)))
    }
}

/// The open files by identity and URI, each with its source unless it is deleted.
type Files = BTreeMap<(PathBuf, String), Option<Arc<Source>>>;

/// What a round of analysis has done.
#[derive(Default)]
pub struct Analysed {
    pub uris: BTreeSet<String>,
    /// Some were outdated by a file that they use, which the client cannot know.
    pub for_a_used_file: bool,
}

#[derive(Default)]
pub struct Buffers {
    open: BTreeMap<String, Buffer>,
    files: Files,
    pub used: UsedFiles,
    shelf: Shelf,
    /// The URIs of the files that have missed a change, each with its identity.
    out_of_step: BTreeMap<String, Option<PathBuf>>,
    /// The URIs of the buffers whose source lags behind their text.
    edited: BTreeSet<String>,
    due: Analysed,
    outdated: Vec<Arc<Ticket>>,
}

impl Buffers {
    pub fn all(&self) -> impl Iterator<Item = &Buffer> {
        self.open.values()
    }

    pub fn get(&self, uri: &Uri) -> Option<&Buffer> {
        self.open.get(&uri.0)
    }

    /// Says whether the buffer is in step, as [`Self::edit`] does.
    pub fn open(&mut self, uri: &Uri, version: Option<i32>, whole: Change, unit: Unit) -> bool {
        self.close(uri);
        let path = path_of(&uri.0);
        let identity = path.as_deref().map(disk::identity);
        let name = path.as_deref().map_or(uri.0.clone(), disk::display);
        let buffer = Buffer {
            uri: uri.clone(),
            version,
            text: Text::new(unit),
            source: Arc::new(Source::of_text(name, path, String::new())),
            odd: Vec::new(),
            identity,
            analysis: None,
            is_deleted: false,
        };
        self.open.insert(uri.0.clone(), buffer);
        self.edit(uri, version, &[whole])
    }

    /// Says whether every change could be made as the client has made it.
    pub fn edit(&mut self, uri: &Uri, version: Option<i32>, changes: &[Change]) -> bool {
        let Some(buffer) = self.open.get_mut(&uri.0) else { return false };
        self.edited.insert(uri.0.clone());
        (buffer.version, buffer.is_deleted) = (version, false);
        changes.iter().filter(|change| !buffer.text.replace(change.range, &change.text.0)).count() == 0
    }

    pub fn close(&mut self, uri: &Uri) {
        self.out_of_step.remove(&uri.0);
        self.drop_analysis(&uri.0);
        if let Some(identity) = self.open.remove(&uri.0).and_then(|buffer| buffer.identity) {
            self.outdate_users(&identity);
            self.files.remove(&(identity, uri.0.clone()));
        }
    }

    /// Marks a file, or every open one, until it is opened again. Says whether that is news.
    pub fn lose_step(&mut self, uri: Option<&Uri>) -> bool {
        let before = self.out_of_step.len();
        match uri {
            Some(uri) => drop(self.out_of_step.insert(uri.0.clone(), identity_of(uri))),
            None => self
                .out_of_step
                .extend(self.open.iter().map(|(uri, own)| (uri.clone(), own.identity.clone()))),
        }
        self.out_of_step.len() > before
    }

    /// `buffer` is the one that holds `source`. A file that has none may still be open, if its `didOpen` was lost.
    pub fn is_in_step(&self, source: &Source, buffer: Option<&Buffer>) -> bool {
        if let Some(buffer) = buffer {
            return !self.out_of_step.contains_key(&buffer.uri.0);
        }
        let identity = source.path.as_deref().map(disk::identity);
        !self.out_of_step.values().any(|lost| *lost == identity)
    }

    /// `uri` is a file's or a folder's.
    pub fn changed_on_disk(&mut self, uri: &Uri, is_deleted: bool) {
        let Some(path) = path_of(&uri.0) else { return };
        self.catch_up();
        let identity = disk::identity(&path);
        let from = self.files.range_mut((identity.clone(), String::new())..);
        for ((_, uri), source) in from.take_while(|((own, _), _)| own.starts_with(&identity)) {
            if let Some(buffer) = self.open.get_mut(uri).filter(|buffer| buffer.is_deleted != is_deleted) {
                (buffer.is_deleted, *source) = (is_deleted, (!is_deleted).then(|| buffer.source.clone()));
                self.due.uris.insert(uri.clone());
            }
        }
        for place in [identity, disk::place(&path), path] {
            self.outdate_users(&place);
        }
    }

    /// For the changes that the client does not report.
    pub fn poll(&mut self) {
        self.used.changed().iter().for_each(|place| self.outdate_users(place));
    }

    pub fn outdate_all(&mut self) {
        self.due.uris.extend(self.open.keys().cloned());
    }

    /// Marks the buffers that `use` a file, or anything in a folder.
    fn outdate_users(&mut self, place: &Path) {
        let users = self.used.outdate(place);
        self.due.for_a_used_file |= !users.is_empty();
        self.due.uris.extend(users);
    }

    fn drop_analysis(&mut self, uri: &str) {
        if let Some(analysis) = self.open.get_mut(uri).and_then(|buffer| buffer.analysis.take()) {
            analysis.document.uses.iter().for_each(|path| self.used.remove(path, uri));
            self.outdated.extend(analysis.into_tickets());
        }
    }

    /// Makes a source of each edited text, once for any number of changes.
    fn catch_up(&mut self) {
        for uri in std::mem::take(&mut self.edited) {
            let Some(buffer) = self.open.get_mut(&uri) else { continue };
            let ((text, odd), old) = (buffer.text.readable(), &buffer.source);
            (buffer.source, buffer.odd) = (Arc::new(Source::of_text(&old.name, old.path.clone(), text)), odd);
            if let Some(identity) = buffer.identity.clone() {
                let source = (!buffer.is_deleted).then(|| buffer.source.clone());
                self.outdate_users(&identity);
                self.files.insert((identity, uri.clone()), source);
            }
            self.due.uris.insert(uri);
        }
    }

    pub fn analyse(&mut self, any: bool, background: &mut Background) -> Analysed {
        self.catch_up();
        let due = std::mem::take(&mut self.due);
        if due.uris.is_empty() && self.outdated.is_empty() {
            return due;
        }
        // Dropped first, so that a panic leaves no analysis of an older text behind.
        due.uris.iter().for_each(|uri| self.drop_analysis(uri));
        let (files, sightings) = (&self.files, Mutex::new(HashMap::default()));
        let read = |path: &Path| {
            let sighting = Sighting::of(path);
            let source = read(files, path, sighting.identity());
            sightings.lock().insert(path.to_path_buf(), sighting);
            source
        };
        let used_files = OnDisk(read);
        let library = Library::new(&used_files).beside(&self.shelf);
        for uri in &due.uris {
            let Some(buffer) = self.open.get_mut(uri) else { continue };
            let analyse =
                || Analysis::new(Arc::new(Document::new(buffer.source.clone(), &library)), any, background);
            buffer.analysis = catch_unwind(AssertUnwindSafe(analyse)).ok();
            for path in buffer.analysis.iter().flat_map(|analysis| &analysis.document.uses) {
                let seen = sightings.lock().remove(path);
                self.used.add(path, uri, || seen.unwrap_or_else(|| Sighting::of(path)));
            }
        }
        background.commit(self.outdated.drain(..));
        due
    }

    /// A library in which open files are read from their buffers.
    pub fn with_library<T>(&self, work: impl FnOnce(&Library) -> T) -> T {
        let files = &self.files;
        work(
            &Library::new(&OnDisk(|path: &Path| read(files, path, &disk::identity(path))))
                .beside(&self.shelf),
        )
    }

    /// The buffers that hold a file. A client may have opened it by several paths.
    pub fn at(&self, path: &Path) -> impl Iterator<Item = &Buffer> + use<'_> {
        copies(&self.files, disk::identity(path)).filter_map(|(uri, _)| self.open.get(uri))
    }

    /// `None` for the built-in layout.
    pub fn uri_of(&self, source: &Source, roots: &Roots) -> Option<Uri> {
        let is_it = |buffer: &&Buffer| std::ptr::eq(&*buffer.source, source);
        let Some(path) = &source.path else {
            return self.open.get(&source.name).filter(is_it).map(|buffer| buffer.uri.clone());
        };
        let buffer = self.at(path).min_by_key(|buffer| !is_it(buffer));
        buffer.map(|buffer| buffer.uri.clone()).or_else(|| roots.uri_of(path))
    }
}

fn identity_of(uri: &Uri) -> Option<PathBuf> {
    path_of(&uri.0).as_deref().map(disk::identity)
}

fn copies(files: &Files, identity: PathBuf) -> impl Iterator<Item = (&String, &Option<Arc<Source>>)> {
    let from = files.range((identity.clone(), String::new())..);
    from.take_while(move |((own, _), _)| *own == identity).map(|((_, uri), source)| (uri, source))
}

fn read(files: &Files, path: &Path, identity: &Path) -> Result<Arc<Source>, String> {
    disk::check_used(path)?;
    copies(files, identity.into())
        .find_map(|(_, source)| source.clone())
        .map_or_else(|| disk::read_used(path), Ok)
}
