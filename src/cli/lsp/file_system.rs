//! The disk, as the language server sees it.

use std::hash::BuildHasher;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use foldhash::quality::FixedState;
use gen_lsp_types::Uri;
use url::Url;

use crate::cli::workspace::{self, Stamp};
use crate::lsp::FileSystem;
use crate::runtime::{UsedFiles, disk};
use crate::text::source::Source;

pub(super) struct Disk;

impl UsedFiles for Disk {
    fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        disk::read_used(path)
    }

    fn direct_path(&self, path: &Path) -> PathBuf {
        disk::without_detours(path)
    }
}

impl FileSystem for Disk {
    fn path_of(&self, uri: &str) -> Option<PathBuf> {
        Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
    }

    fn uri_of(&self, path: &Path) -> Option<Uri> {
        Url::from_file_path(path).ok().map(|url| Uri(url.into()))
    }

    fn name_of(&self, path: &Path) -> String {
        disk::display(path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn find(&self, places: &[PathBuf]) -> Vec<PathBuf> {
        workspace::find(places).0
    }

    fn stamp(&self, path: &Path) -> u64 {
        FixedState::default().hash_one(Stamp::of(path))
    }

    fn normalize(&self, path: &Path) -> PathBuf {
        let mut normal = PathBuf::new();
        for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
            if part != Component::ParentDir {
                normal.push(part);
                continue;
            }
            if normal.is_symlink() {
                normal = disk::identity(&normal);
            }
            normal.pop();
        }
        normal
    }

    fn place(&self, path: &Path) -> PathBuf {
        disk::place(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        disk::identity(path)
    }
}
