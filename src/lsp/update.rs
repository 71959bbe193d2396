//! Reads `didOpen` and `didChange`. The server asks for a file's whole text in each, so any update that can be read
//! makes up for all that were lost before it.

use gen_lsp_types::{DidChangeTextDocumentNotification, DidOpenTextDocumentNotification, Uri};
use lsp_server::Notification;
use serde::Deserialize;
use serde_json::Value;

use super::notifications::is;
use crate::editor::Mismatch;

pub enum Update {
    /// The client has opened or changed a file.
    Text(NewText),
    /// The client has opened or changed a file, but has not sent a whole text that could be read. The URI is `None`
    /// if that could not be read either, so that any open file may have changed.
    Missed(Option<Uri>),
}

pub struct NewText {
    pub uri: Uri,
    pub version: Option<i32>,
    pub text: String,
    /// Why positions in `text` may not be the client's positions, if they may not.
    pub mismatch: Option<Mismatch>,
}

impl Update {
    /// Takes the update out of a notification, if it holds one. `is_lossy` says whether invalid Unicode was replaced
    /// when the notification was decoded.
    pub(super) fn take_from(note: &mut Notification, is_lossy: bool) -> Option<Self> {
        let document = &note.params["textDocument"];
        let uri = document["uri"].as_str().map(|uri| Uri(uri.into()));
        let version = i32::deserialize(&document["version"]).ok();
        let holder = if is::<DidOpenTextDocumentNotification>(note) && uri.is_some() {
            note.params.get_mut("textDocument")
        } else if is::<DidChangeTextDocumentNotification>(note) {
            match note.params.get_mut("contentChanges").and_then(Value::as_array_mut) {
                // Only the last change matters, provided that it is a whole text. An empty list changes nothing.
                Some(changes) => Some(changes.last_mut()?).filter(|change| change["range"].is_null()),
                None => None,
            }
        } else {
            return None;
        };
        Some(match (uri, holder.and_then(|holder| holder.get_mut("text")).map(Value::take)) {
            (Some(uri), Some(Value::String(text))) => {
                Update::Text(NewText { uri, version, mismatch: mismatch_in(&text, is_lossy), text })
            }
            (uri, _) => Update::Missed(uri),
        })
    }
}

fn mismatch_in(text: &str, is_lossy: bool) -> Option<Mismatch> {
    let has_lone_return = || text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with('\n'));
    if is_lossy && text.contains(char::REPLACEMENT_CHARACTER) {
        Some(Mismatch::BadEncoding)
    } else {
        // The protocol ends a line at a lone carriage return. Neovim does not, if the other lines end in line feeds.
        (text.contains('\n') && has_lone_return()).then_some(Mismatch::StrayReturn)
    }
}
