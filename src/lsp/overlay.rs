//! The files as the client sees them: the open ones, laid over the saved ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_system::FileSystem;
use crate::runtime::{UsedFiles, disk};
use crate::text::source::Source;

pub(super) struct Overlay {
    pub saved: Arc<dyn FileSystem>,
    /// The key of an open file is its identity and its URI, because a client may open one file by several paths. A
    /// deleted file has no source.
    pub open: BTreeMap<(PathBuf, String), Option<Arc<Source>>>,
}

impl Overlay {
    /// The URI and source of each buffer of a file.
    pub(super) fn copies(&self, identity: PathBuf) -> impl Iterator<Item = (&String, &Option<Arc<Source>>)> {
        let from = self.open.range((identity.clone(), String::new())..);
        from.take_while(move |((own, _), _)| *own == identity).map(|((_, uri), source)| (uri, source))
    }

    pub(super) fn read_identified(&self, path: &Path, identity: PathBuf) -> Result<Arc<Source>, String> {
        disk::check_used(path)?;
        self.copies(identity).find_map(|(_, source)| source.clone()).map_or_else(|| self.saved.read(path), Ok)
    }
}

impl UsedFiles for Overlay {
    fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        self.read_identified(path, self.saved.identity(path))
    }

    fn direct_path(&self, path: &Path) -> PathBuf {
        self.saved.direct_path(path)
    }
}
