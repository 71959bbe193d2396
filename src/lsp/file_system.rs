//! The files that are not open in the client.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;

use crate::runtime::UsedFiles;

/// The saved files, on a disk or in memory. The provided methods suit files that have no symbolic links.
pub trait FileSystem: UsedFiles + Send {
    /// Returns `None` if the URI names no file, as that of a text which has never been saved does not.
    fn path_of(&self, uri: &str) -> Option<PathBuf>;

    fn uri_of(&self, path: &Path) -> Option<Uri>;

    /// What messages call the file.
    fn name_of(&self, path: &Path) -> String;

    fn exists(&self, path: &Path) -> bool;

    /// The `.puz` files that `places` name or hold.
    fn find(&self, places: &[PathBuf]) -> Vec<PathBuf>;

    /// A number that changes when the file does, by which to find the changes that the client does not report.
    fn stamp(&self, _path: &Path) -> u64 {
        0
    }

    /// A full path to the same file, without `.` or `..`. A symbolic link is resolved only if `..` follows it.
    fn normalize(&self, path: &Path) -> PathBuf {
        self.direct_path(path)
    }

    /// The path with the links in its folders resolved. If the file itself is a link, the result names that link.
    fn place(&self, path: &Path) -> PathBuf {
        self.normalize(path)
    }

    /// The path with all links resolved, which is the same for every path to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        self.place(path)
    }
}
