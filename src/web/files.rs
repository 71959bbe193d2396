//! Files without a disk. The client gives their texts, and names them by URIs of any scheme.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use parking_lot::Mutex;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::lsp::FileSystem;
use crate::runtime::{InMemory, UsedFiles, disk};
use crate::text::source::Source;

/// The bytes to escape in a URI: those that JavaScript's `encodeURIComponent` escapes, except for `/`.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

/// The path of `file:///a/b.puz` is `file:/a/b.puz`, and that of `git://host/b.puz` is `git:host/b.puz`.
#[derive(Default)]
pub(super) struct Files {
    texts: Mutex<InMemory>,
    /// Each path that has been read in vain.
    missing: Mutex<BTreeSet<PathBuf>>,
    /// The URIs of the missing files that the client has not yet been asked for.
    needed: Mutex<Vec<Uri>>,
}

impl Files {
    /// Stores a file, which is decoded as one on a disk is, or removes it.
    pub(super) fn set(&self, uri: &str, bytes: Option<Vec<u8>>) {
        let Some(path) = self.path_of(uri) else { return };
        let texts = &mut self.texts.lock().0;
        match bytes {
            Some(bytes) => {
                self.missing.lock().remove(&path);
                texts.insert(path.clone(), Arc::new(Source::new(self.name_of(&path), Some(path), bytes)))
            }
            None => texts.remove(&path),
        };
    }

    pub(super) fn take_needed(&self) -> Vec<Uri> {
        std::mem::take(&mut self.needed.lock())
    }
}

impl UsedFiles for Files {
    fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        self.texts.lock().read(path).inspect_err(|_| {
            if disk::is_puz(path) && self.missing.lock().insert(path.into()) {
                self.needed.lock().extend(self.uri_of(path));
            }
        })
    }

    fn direct_path(&self, path: &Path) -> PathBuf {
        self.texts.lock().direct_path(path)
    }
}

impl FileSystem for Files {
    fn path_of(&self, uri: &str) -> Option<PathBuf> {
        let (scheme, rest) = uri.split_once("://")?;
        Some(format!("{scheme}:{}", percent_decode_str(rest).decode_utf8().ok()?).into())
    }

    fn uri_of(&self, path: &Path) -> Option<Uri> {
        let (scheme, rest) = path.to_str()?.split_once(':')?;
        Some(Uri(format!("{scheme}://{}", utf8_percent_encode(rest, ESCAPED))))
    }

    fn name_of(&self, path: &Path) -> String {
        path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn exists(&self, path: &Path) -> bool {
        self.texts
            .lock()
            .0
            .range(PathBuf::from(path)..)
            .next()
            .is_some_and(|(next, _)| next.starts_with(path))
    }

    /// The client gives only the files of its workspace, and those that they use, so all of them are found.
    fn find(&self, _: &[PathBuf]) -> Vec<PathBuf> {
        self.texts.lock().0.keys().cloned().collect()
    }
}
