//! The server's state as a request sees it, which is also the workspace of the editor's features.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;

use super::buffers::{Buffer, Buffers};
use super::client::Client;
use crate::document::Library;
use crate::editor::{Analysis, Mismatch, OpenFile, Workspace};
use crate::runtime::UsedFiles;
use crate::text::source::Source;

pub(super) struct Context<'a> {
    pub buffers: &'a Buffers,
    pub client: &'a Client,
}

/// The open file that a message is about.
pub(super) struct Target<'a> {
    pub context: &'a Context<'a>,
    pub buffer: &'a Buffer,
    pub file: OpenFile<'a>,
}

impl Context<'_> {
    /// Returns `None` if the file is not open, or if analysing it has panicked.
    pub(super) fn target(&self, uri: &Uri) -> Option<Target<'_>> {
        let buffer = self.buffers.get(uri)?;
        Some(Target { context: self, buffer, file: OpenFile::new(buffer.analysis.as_ref()?, self) })
    }

    /// The URI by which the client knows a source. The built-in layout has none.
    pub(super) fn uri_of(&self, source: &Source) -> Option<Uri> {
        let path = source.path.as_deref();
        let buffer = self.buffers.holding(source).or_else(|| self.buffers.at(path?).next());
        buffer.map(|buffer| buffer.uri.clone()).or_else(|| self.client.roots.uri_of(path?))
    }
}

impl Workspace for Context<'_> {
    fn files(&self) -> &dyn UsedFiles {
        &self.buffers.overlay
    }

    fn open_files(&self) -> Vec<&Analysis> {
        self.buffers.all().filter_map(|buffer| buffer.analysis.as_ref()).collect()
    }

    fn closed_files(&self, near: &[&Path]) -> Box<dyn Iterator<Item = Arc<Source>> + '_> {
        let paths = self.client.roots.files(near).into_iter();
        let closed = paths.filter(|path| self.buffers.at(path).next().is_none());
        Box::new(closed.filter_map(|path| self.buffers.files().read(&path).ok()))
    }

    fn mismatch(&self, source: &Source) -> Option<Mismatch> {
        self.buffers.mismatch(source)
    }

    fn library(&self) -> Library<'_> {
        self.buffers.library()
    }

    fn exists(&self, path: &Path) -> bool {
        self.buffers.files().exists(path)
    }

    fn normalize(&self, path: &Path) -> PathBuf {
        self.buffers.files().normalize(path)
    }

    fn place(&self, path: &Path) -> PathBuf {
        self.buffers.files().place(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.buffers.files().identity(path)
    }
}
