//! Code actions for a client that takes only commands: it asks for one to be run, and is then sent the edit.

use gen_lsp_types::{ApplyWorkspaceEditParams, CodeAction, CodeActionResponse, Command, Uri, WorkspaceEdit};
use lsp_server::ErrorCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::cli::lsp::buffers::{Buffer, Buffers};
use crate::cli::lsp::open_file::OpenFile;
use crate::cli::lsp::transport::Refusal;

pub const APPLY: &str = "puz.apply";

#[derive(Deserialize)]
pub struct Execute {
    command: String,
    arguments: (Offer,),
}

/// An edit, and the text that it was made for.
#[derive(Deserialize, Serialize)]
struct Offer {
    uri: Uri,
    version: Option<i32>,
    title: String,
    edit: WorkspaceEdit,
}

/// An action in a form that the client takes, if there is one.
pub fn offer(file: &OpenFile, action: CodeAction) -> Option<CodeActionResponse> {
    if file.client.takes_action_literals {
        return Some(action.into());
    }
    let (Buffer { uri, version, .. }, CodeAction { title, edit, .. }) = (file.buffer, action);
    let offer = Offer { uri: uri.clone(), version: *version, title: title.clone(), edit: edit? };
    let command =
        Command { title, tooltip: None, command: APPLY.into(), arguments: Some(vec![json!(offer)]) };
    file.client.needs_commands().then(|| command.into())
}

pub fn execute(execute: Execute, buffers: &Buffers) -> Result<ApplyWorkspaceEditParams, Refusal> {
    let Execute { command, arguments: (Offer { uri, version, title, edit },) } = execute;
    if command != APPLY {
        return Err((ErrorCode::InvalidParams, format!("puz does not know `{command}`")));
    }
    let is_current =
        |buffer: &Buffer| buffer.version == version && buffers.is_in_step(&buffer.source, Some(buffer));
    match buffers.get(&uri).is_some_and(is_current) {
        true => Ok(ApplyWorkspaceEditParams { label: Some(title), edit, metadata: None }),
        false => Err((ErrorCode::ContentModified, "the file has changed since this was offered".into())),
    }
}
