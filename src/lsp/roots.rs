//! The workspace's folders, and paths as the client spells them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use serde_json::Value;

use super::file_system::FileSystem;
use crate::text::sorting::SharedSort;

pub(super) struct Roots {
    files: Arc<dyn FileSystem>,
    roots: Vec<Root>,
}

struct Root {
    /// The path as the client gave it, which may go through a symbolic link.
    path: PathBuf,
    identity: PathBuf,
}

impl Roots {
    pub(super) fn new(files: Arc<dyn FileSystem>) -> Self {
        Self { files, roots: Vec::new() }
    }

    pub(super) fn add(&mut self, uri: &Value) {
        self.remove(uri);
        let path = uri.as_str().and_then(|uri| self.files.path_of(uri));
        self.roots.extend(path.map(|path| Root { identity: self.files.identity(&path), path }));
    }

    pub(super) fn remove(&mut self, uri: &Value) {
        let path = uri.as_str().and_then(|uri| self.files.path_of(uri));
        self.roots.retain(|root| Some(&root.path) != path.as_ref());
    }

    /// Whether a path whose links are resolved lies within the workspace.
    pub(super) fn contain(&self, identity: &Path) -> bool {
        self.roots.iter().any(|root| identity.starts_with(&root.identity))
    }

    /// The URI of a file that is not open. If the file is in the workspace, the URI starts with the client's own
    /// path to its root.
    pub(super) fn uri_of(&self, path: &Path) -> Option<Uri> {
        let path = self.files.normalize(path);
        if self.roots.iter().any(|root| path.starts_with(&root.path)) {
            return self.files.uri_of(&path);
        }
        let identity = self.files.identity(&path);
        let within = |root: &Root| Some(root.path.join(identity.strip_prefix(&root.identity).ok()?));
        self.files.uri_of(&self.roots.iter().find_map(within).unwrap_or(path))
    }

    /// The `.puz` files of the workspace, and those that `paths` name or hold. For a path outside the workspace, the
    /// files of its parent folder are included too.
    pub(super) fn files(&self, paths: &[&Path]) -> Vec<PathBuf> {
        let mut places: Vec<PathBuf> = self.roots.iter().map(|root| root.path.clone()).collect();
        for path in paths.iter().map(|path| self.files.normalize(path)) {
            let is_outside =
                !self.contain(&self.files.place(&path)) && !self.contain(&self.files.identity(&path));
            // The root folder is left out, because the whole disk is too large to search.
            let folder = path.parent().filter(|folder| is_outside && folder.parent().is_some());
            places.extend(folder.map(PathBuf::from));
            places.push(path);
        }
        places.sort_ascending();
        places.dedup();
        self.files.find(&places)
    }
}
