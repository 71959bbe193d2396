//! The workspace's folders, and paths as the client spells them.

use std::path::{Component, Path, PathBuf};

use gen_lsp_types::Uri;
use serde_json::Value;

use super::uri::{path_of, uri_of};
use crate::cli::workspace;
use crate::runtime::disk::{self, identity};

#[derive(Default)]
pub(super) struct Roots(Vec<Root>);

struct Root {
    /// The path as the client gave it, which may go through a symbolic link.
    path: PathBuf,
    identity: PathBuf,
}

impl Roots {
    pub(super) fn add(&mut self, uri: &Value) {
        self.remove(uri);
        self.0.extend(uri.as_str().and_then(path_of).map(|path| Root { identity: identity(&path), path }));
    }

    pub(super) fn remove(&mut self, uri: &Value) {
        let path = uri.as_str().and_then(path_of);
        self.0.retain(|root| Some(&root.path) != path.as_ref());
    }

    /// Whether a path whose links are resolved lies within the workspace.
    pub(super) fn contain(&self, identity: &Path) -> bool {
        self.0.iter().any(|root| identity.starts_with(&root.identity))
    }

    /// The URI of a file that is not open. If the file is in the workspace, the URI starts with the client's own
    /// path to its root.
    pub(super) fn uri_of(&self, path: &Path) -> Option<Uri> {
        let path = normalize(path);
        if self.0.iter().any(|root| path.starts_with(&root.path)) {
            return uri_of(&path);
        }
        let identity = identity(&path);
        let within = |root: &Root| Some(root.path.join(identity.strip_prefix(&root.identity).ok()?));
        uri_of(&self.0.iter().find_map(within).unwrap_or(path))
    }

    /// The `.puz` files of the workspace, and those that `paths` name or hold. For a path outside the workspace, the
    /// files of its parent folder are included too.
    pub(super) fn files(&self, paths: &[&Path]) -> Vec<PathBuf> {
        let mut places: Vec<PathBuf> = self.0.iter().map(|root| root.path.clone()).collect();
        for path in paths.iter().map(|path| normalize(path)) {
            let is_outside = !self.contain(&disk::place(&path)) && !self.contain(&identity(&path));
            // The root folder is left out, because the whole disk is too large to search.
            let folder = path.parent().filter(|folder| is_outside && folder.parent().is_some());
            places.extend(folder.map(PathBuf::from));
            places.push(path);
        }
        places.sort();
        places.dedup();
        workspace::find(&places).0
    }
}

/// An absolute path to the same file without `.` or `..`. A symbolic link is resolved only if `..` follows it.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part != Component::ParentDir {
            normal.push(part);
            continue;
        }
        if normal.is_symlink() {
            normal = identity(&normal);
        }
        normal.pop();
    }
    normal
}
