//! Code actions for a client that takes only commands. The server offers a command that holds the edit. The client
//! asks the server to run that command, and the server then asks the client to apply the edit.

use gen_lsp_types::{ApplyWorkspaceEditParams, CodeAction, CodeActionResponse, Command, Uri, WorkspaceEdit};
use lsp_server::ErrorCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::buffers::{Buffer, Buffers};
use super::context::Target;
use super::outbox::Refusal;

pub(super) const APPLY: &str = "puz.apply";

#[derive(Deserialize)]
pub(super) struct Execute {
    command: String,
    arguments: (Offer,),
}

/// An edit, and the version of the file that it was made for.
#[derive(Deserialize, Serialize)]
struct Offer {
    uri: Uri,
    version: Option<i32>,
    title: String,
    edit: WorkspaceEdit,
}

/// The action as a literal or as a command, whichever the client takes, or `None` if it takes neither.
pub(super) fn offer(target: &Target, action: CodeAction) -> Option<CodeActionResponse> {
    if target.context.client.takes_action_literals {
        return Some(action.into());
    }
    let (Buffer { uri, version, .. }, CodeAction { title, edit, .. }) = (target.buffer, action);
    let offer = Offer { uri: uri.clone(), version: *version, title: title.clone(), edit: edit? };
    let command =
        Command { title, tooltip: None, command: APPLY.into(), arguments: Some(vec![json!(offer)]) };
    target.context.client.needs_commands().then(|| command.into())
}

/// The edit that a command holds, if the file is still what it was when the command was offered.
pub(super) fn execute(execute: Execute, buffers: &Buffers) -> Result<ApplyWorkspaceEditParams, Refusal> {
    let Execute { command, arguments: (Offer { uri, version, title, edit },) } = execute;
    if command != APPLY {
        return Err((ErrorCode::InvalidParams, format!("puz does not know `{command}`")));
    }
    let is_current =
        |buffer: &Buffer| buffer.version == version && buffers.mismatch(&buffer.source).is_none();
    match buffers.get(&uri).is_some_and(is_current) {
        true => Ok(ApplyWorkspaceEditParams { label: Some(title), edit, metadata: None }),
        false => Err((ErrorCode::ContentModified, "the file has changed since this was offered".into())),
    }
}
