//! The workspace's folders, and paths as the client spells them.

use std::path::{Component, Path, PathBuf};

use gen_lsp_types::Uri;
use serde_json::Value;

use super::uri::{path_of, uri_of};
use crate::cli::workspace;
use crate::runtime::disk::{self, identity};

#[derive(Default)]
pub struct Roots(Vec<Root>);

struct Root {
    /// As the client has it, which may be through a link.
    path: PathBuf,
    identity: PathBuf,
}

impl Roots {
    pub fn add(&mut self, uri: &Value) {
        self.remove(uri);
        self.0.extend(uri.as_str().and_then(path_of).map(|path| Root { identity: identity(&path), path }));
    }

    pub fn remove(&mut self, uri: &Value) {
        let path = uri.as_str().and_then(path_of);
        self.0.retain(|root| Some(&root.path) != path.as_ref());
    }

    pub fn hold(&self, identity: &Path) -> bool {
        self.0.iter().any(|root| identity.starts_with(&root.identity))
    }

    /// The URI of a file that is not open. It stays within the workspace if it can.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        let path = tidy(path);
        if self.0.iter().any(|root| path.starts_with(&root.path)) {
            return uri_of(&path);
        }
        let identity = identity(&path);
        let within = |root: &Root| Some(root.path.join(identity.strip_prefix(&root.identity).ok()?));
        uri_of(&self.0.iter().find_map(within).unwrap_or(path))
    }

    /// The files of the workspace, those that `paths` name or hold, and their neighbours if they lie outside it.
    pub fn files(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let mut places: Vec<PathBuf> = self.0.iter().map(|root| root.path.clone()).collect();
        for path in paths.into_iter().map(|path| tidy(&path)) {
            let is_outside = !self.hold(&disk::place(&path)) && !self.hold(&identity(&path));
            // The whole disk is too much to search.
            let folder = path.parent().filter(|folder| is_outside && folder.parent().is_some());
            places.extend(folder.map(PathBuf::from));
            places.push(path);
        }
        places.sort();
        places.dedup();
        workspace::find(&places).0
    }
}

/// An absolute path to the same file without `.` or `..`. A link is resolved only where `..` leaves it.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part != Component::ParentDir {
            tidy.push(part);
            continue;
        }
        if tidy.is_symlink() {
            tidy = identity(&tidy);
        }
        tidy.pop();
    }
    tidy
}
