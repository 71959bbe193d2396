//! The parts of requests' parameters that the server reads.

use gen_lsp_types::{FileRename, Position, Range, ReferenceContext, TextDocumentIdentifier};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InFile {
    pub text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
pub(super) struct AtPosition {
    pub position: Position,
}

#[derive(Deserialize)]
pub(super) struct InRange {
    pub range: Range,
}

#[derive(Deserialize)]
pub(super) struct References {
    pub position: Position,
    pub context: ReferenceContext,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rename {
    pub position: Position,
    pub new_name: String,
}

#[derive(Deserialize)]
pub(super) struct CodeActions {
    pub range: Range,
    pub context: Option<ActionFilter>,
}

#[derive(Deserialize)]
pub(super) struct RenameFiles {
    pub files: Vec<FileRename>,
}

#[derive(Deserialize)]
pub(super) struct ActionFilter {
    pub only: Option<Vec<String>>,
}
