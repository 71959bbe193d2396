//! Every edit is made here, so that none is offered that could damage a file.

use std::cell::OnceCell;
use std::sync::Arc;

use super::workspace::{Mismatch, Workspace};
use crate::text::source::{Source, Span};

/// Replaces a span of a source with a text.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// Edits to one file. They are in file order and do not overlap, and all their spans refer to `source`.
pub struct FileEdits {
    pub source: Arc<Source>,
    pub edits: Vec<Edit>,
}

/// Makes the edits to one file. It exists only for a source that is exactly what the editor holds.
pub(super) struct EditMaker<'a> {
    workspace: &'a dyn Workspace,
    is_any_file_badly_encoded: OnceCell<bool>,
}

impl<'a> EditMaker<'a> {
    pub(super) fn new(source: &Source, workspace: &'a dyn Workspace) -> Result<Self, Mismatch> {
        workspace
            .mismatch(source)
            .map_or(Ok(Self { workspace, is_any_file_badly_encoded: OnceCell::new() }), Err)
    }

    /// Returns `None` if `text` may have been copied from another open file, where U+FFFD stands for invalid Unicode.
    pub(super) fn replace(&self, span: Span, text: impl Into<String>) -> Option<Edit> {
        let text = text.into();
        let is_badly_encoded =
            |source: &Source| self.workspace.mismatch(source) == Some(Mismatch::BadEncoding);
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER)
            && *self.is_any_file_badly_encoded.get_or_init(|| {
                self.workspace.open_files().iter().any(|open| is_badly_encoded(open.source()))
            });
        (!is_garbled).then_some(Edit { span, text })
    }
}
