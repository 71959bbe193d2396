//! The open files, which stand in for those on disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::{
    self as types, DidChangeTextDocumentParams, TextDocumentContentChangeEvent as Change, Uri,
};

use super::analysis::Analysis;
use super::client::span_of;
use super::uri::{path_of, uri_of};
use crate::document::{Document, Library};
use crate::session::{Background, Ticket};
use crate::source::{Source, Unit};
use crate::workspace;

pub struct Buffer {
    /// Exactly as the client spelt it.
    pub uri: Uri,
    pub version: i32,
    pub source: Arc<Source>,
    /// The same for every path to its file.
    identity: Option<PathBuf>,
    analysis: Option<Analysis>,
    is_stale: bool,
    pub is_deleted: bool,
    /// `None` until this version's diagnostics are sent.
    pub published: RefCell<Option<Vec<types::Diagnostic>>>,
}

impl Buffer {
    /// `None` only if analysing it has panicked.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }
}

#[derive(Default)]
pub struct Buffers {
    open: BTreeMap<String, Buffer>,
    outdated: Vec<Arc<Ticket>>,
}

impl Buffers {
    pub fn all(&self) -> impl Iterator<Item = &Buffer> {
        self.open.values()
    }

    pub fn get(&self, uri: &Uri) -> Option<&Buffer> {
        self.open.get(&uri.0)
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        self.close(&uri);
        let path = path_of(&uri.0);
        let identity = path.as_deref().map(workspace::identity);
        let source =
            Arc::new(Source::of_text(path.as_deref().map_or(uri.0.clone(), workspace::display), path, text));
        self.outdate_users(identity.as_deref());
        let buffer = Buffer {
            uri,
            version,
            source,
            identity,
            analysis: None,
            is_stale: true,
            is_deleted: false,
            published: None.into(),
        };
        self.open.insert(buffer.uri.0.clone(), buffer);
    }

    pub fn edit(&mut self, params: DidChangeTextDocumentParams, unit: Unit) {
        let Some(buffer) = self.open.get_mut(&params.text_document.text_document_identifier.uri.0) else {
            return;
        };
        for change in params.content_changes {
            let old = &buffer.source;
            let text = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let replaced = span_of(old, part.range, unit).range();
                    [&old.text[..replaced.start], &part.text, &old.text[replaced.end..]].concat()
                }
            };
            buffer.source = Arc::new(Source::of_text(&old.name, old.path.clone(), text));
        }
        (buffer.version, buffer.is_stale, buffer.is_deleted) = (params.text_document.version, true, false);
        let identity = buffer.identity.clone();
        self.outdate_users(identity.as_deref());
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(buffer) = self.open.remove(&uri.0) {
            self.outdated.extend(buffer.analysis.into_iter().flat_map(Analysis::into_tickets));
            self.outdate_users(buffer.identity.as_deref());
        }
    }

    pub fn changed_on_disk(&mut self, uri: &Uri, is_deleted: bool) {
        let Some(identity) = path_of(&uri.0).as_deref().map(workspace::identity) else { return };
        for buffer in self
            .open
            .values_mut()
            .filter(|buffer| buffer.identity.as_ref().is_some_and(|own| own.starts_with(&identity)))
        {
            buffer.is_stale |= std::mem::replace(&mut buffer.is_deleted, is_deleted) != is_deleted;
        }
        self.outdate_users(Some(&identity));
    }

    pub fn outdate_all(&mut self) {
        self.open.values_mut().for_each(|buffer| buffer.is_stale = true);
    }

    /// Marks the buffers that `use` a file, or anything in a folder.
    fn outdate_users(&mut self, identity: Option<&Path>) {
        let Some(identity) = identity else { return };
        for buffer in self.open.values_mut() {
            let mut uses = buffer.analysis.iter().flat_map(|analysis| &analysis.document.uses);
            buffer.is_stale |= uses.any(|path| workspace::identity(path).starts_with(identity));
        }
    }

    pub fn analyse(&mut self, background: &mut Background) {
        let stale: Vec<String> =
            self.open.iter().filter(|(_, buffer)| buffer.is_stale).map(|(uri, _)| uri.clone()).collect();
        if stale.is_empty() && self.outdated.is_empty() {
            return;
        }
        for uri in stale {
            // Cleared first, so that a panic leaves no analysis of an older text behind.
            let Some(buffer) = self.open.get_mut(&uri) else { continue };
            self.outdated.extend(buffer.analysis.take().into_iter().flat_map(Analysis::into_tickets));
            (buffer.is_stale, buffer.published) = (false, None.into());
            let source = buffer.source.clone();
            let document = Arc::new(self.with_library(|library| Document::new(source, library)));
            let analysis = Analysis::new(document, background);
            self.open.entry(uri).and_modify(|buffer| buffer.analysis = Some(analysis));
        }
        background.commit(self.outdated.drain(..));
    }

    /// A library in which open files are read from their buffers.
    pub fn with_library<T>(&self, work: impl FnOnce(&Library) -> T) -> T {
        let open: Vec<_> = self
            .all()
            .filter(|buffer| !buffer.is_deleted)
            .filter_map(|buffer| Some((buffer.identity.as_ref()?, &buffer.source)))
            .collect();
        work(&Library::new(&|path| {
            workspace::check_used(path)?;
            let identity = workspace::identity(path);
            open.iter()
                .find(|(own, _)| **own == identity)
                .map_or_else(|| workspace::read_used(path), |(_, source)| Ok(Arc::clone(source)))
        }))
    }

    pub fn annotated<'a>(&self, buffer: &'a Buffer) -> Option<&'a Document> {
        let annotate = || self.with_library(|library| Document::annotated(buffer.source.clone(), library));
        Some(buffer.analysis()?.annotated.get_or_init(annotate))
    }

    /// The buffer that holds a source's file.
    pub fn holding(&self, source: &Source) -> Option<&Buffer> {
        self.all()
            .find(|buffer| std::ptr::eq(&*buffer.source, source))
            .or_else(|| self.at(source.path.as_deref()?))
    }

    pub fn at(&self, path: &Path) -> Option<&Buffer> {
        let identity = workspace::identity(path);
        self.all().find(|buffer| buffer.identity.as_ref() == Some(&identity))
    }

    /// `None` for the built-in layout.
    pub fn uri_of(&self, source: &Source) -> Option<Uri> {
        let on_disk = || uri_of(&workspace::identity(source.path.as_ref()?));
        self.holding(source).map(|buffer| buffer.uri.clone()).or_else(on_disk)
    }
}
