//! What the features need to know about files other than the one in hand.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::analysis::Analysis;
use crate::document::Library;
use crate::runtime::UsedFiles;
use crate::text::source::Source;

/// The files that an author works on. The provided methods suit files that have no symbolic links.
pub trait Workspace {
    /// Reads a file by its path. For a file that is open, it gives the text in the editor, saved or not.
    fn files(&self) -> &dyn UsedFiles;

    /// The latest analysis of each open file.
    fn open_files(&self) -> Vec<&Analysis>;

    /// The `.puz` files that are not open, and could use or be one of the files or folders in `near`.
    fn closed_files(&self, near: &[&Path]) -> Box<dyn Iterator<Item = Arc<Source>> + '_>;

    /// Why the text in the editor may differ from `source`, if it may. Such a file is offered no edit.
    fn mismatch(&self, _source: &Source) -> Option<Mismatch> {
        None
    }

    fn library(&self) -> Library<'_> {
        Library::new(self.files())
    }

    fn exists(&self, path: &Path) -> bool {
        self.files().read(path).is_ok()
    }

    /// A path to the same file, without `.` or `..`. It keeps its symbolic links where it can.
    fn normalize(&self, path: &Path) -> PathBuf {
        self.files().direct_path(path)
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

/// A reason why a source may not be exactly what the editor holds, so that an edit could land in the wrong place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// The editor's text is not valid Unicode, and the source has U+FFFD in place of the invalid parts.
    BadEncoding,
    /// Lines end in line feeds, yet a carriage return stands alone. Editors differ on whether it ends a line.
    StrayReturn,
    /// The editor's latest text has not arrived.
    MissedChange,
}

/// Writes a clause whose subject is the file.
impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Mismatch::BadEncoding => "it is not valid Unicode",
            Mismatch::StrayReturn => "it has a stray ^M, which editors may or may not count as a new line",
            Mismatch::MissedChange => "its latest change could not be read; close it and open it again",
        })
    }
}
