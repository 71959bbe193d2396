//! The additions to the protocol, by which a client shows the puzzle at the cursor and edits it in its picture.

use gen_lsp_types::{Position, VersionedTextDocumentIdentifier};
use lsp_server::ErrorCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Target;
use super::dispatch::read;
use super::outbox::Refusal;
use crate::editor::{self, Change, Previewer};
use crate::session::Background;
use crate::syntax::Text;

pub(super) const PREVIEW: &str = "puz/preview";
pub(super) const EDIT: &str = "puz/edit";
/// The notification that the last preview may be out of date, although the client has changed nothing in its file.
pub(super) const PREVIEW_CHANGED: &str = "puz/previewChanged";

#[derive(Deserialize)]
struct PreviewParams {
    position: Position,
    /// The moves to the position that is to be analysed, if one is.
    after: Option<Vec<Text>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EditParams {
    text_document: VersionedTextDocumentIdentifier,
    position: Position,
    change: Change,
}

pub(super) fn preview(
    target: &Target,
    params: &Value,
    previewer: &mut Previewer,
    background: &mut Background,
) -> Result<Value, Refusal> {
    let PreviewParams { position, after } = read(params)?;
    Ok(json!(previewer.preview(&target.file, target.offset(position), after.as_deref(), background)))
}

pub(super) fn edit(target: &Target, params: &Value) -> Result<Value, Refusal> {
    let EditParams { text_document, position, change } = read(params)?;
    let failure = |message: String| (ErrorCode::RequestFailed, message);
    if target.buffer.version != Some(text_document.version) {
        return Err(failure("The text has changed in the meantime.".into()));
    }
    let edits = editor::edit_picture(&target.file, target.offset(position), change).map_err(failure)?;
    Ok(json!(target.context.text_edits(target.file.source, edits)))
}
