//! The file that a feature is asked about.

use super::analysis::Analysis;
use super::edits::EditMaker;
use super::workspace::{Mismatch, Workspace};
use crate::document::Document;
use crate::text::source::Source;

/// An open file, together with the workspace that it is in.
pub struct OpenFile<'a> {
    pub source: &'a Source,
    pub(super) analysis: &'a Analysis,
    pub(super) workspace: &'a dyn Workspace,
}

impl<'a> OpenFile<'a> {
    pub fn new(analysis: &'a Analysis, workspace: &'a dyn Workspace) -> Self {
        Self { source: analysis.source(), analysis, workspace }
    }

    /// The document with its notes: the names that it mentions, and where each is declared.
    pub(super) fn annotated(&self) -> &'a Document {
        self.analysis.annotated(&self.workspace.library())
    }

    pub(super) fn edit_maker(&self) -> Result<EditMaker<'a>, Mismatch> {
        EditMaker::new(self.source, self.workspace)
    }
}
