//! The parts of requests' parameters that the server reads.

use gen_lsp_types::{FileRename, Position, Range, ReferenceContext, TextDocumentIdentifier};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InFile {
    pub text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
pub struct AtPosition {
    pub position: Position,
}

#[derive(Deserialize)]
pub struct InRange {
    pub range: Range,
}

#[derive(Deserialize)]
pub struct References {
    pub position: Position,
    pub context: ReferenceContext,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rename {
    pub position: Position,
    pub new_name: String,
}

#[derive(Deserialize)]
pub struct CodeActions {
    pub range: Range,
    pub context: Option<ActionFilter>,
}

#[derive(Deserialize)]
pub struct RenameFiles {
    pub files: Vec<FileRename>,
}

#[derive(Deserialize)]
pub struct ActionFilter {
    pub only: Option<Vec<String>>,
}
