//! `didOpen` and `didChange`, read from their bytes so that no character is lost.

use gen_lsp_types::{
    DidChangeTextDocumentNotification, DidOpenTextDocumentNotification, Notification as _, Range, Uri,
};
use lsp_server::Notification;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::json::RawString;

pub struct Update {
    /// `None` if not even this could be read.
    pub uri: Option<Uri>,
    pub version: Option<i32>,
    pub action: Action,
}

pub enum Action {
    Open(RawString),
    Change(Vec<Change>),
    Unreadable,
}

#[derive(Deserialize)]
pub struct Change {
    /// `None` for the whole text.
    pub range: Option<Range>,
    pub text: RawString,
}

#[derive(Deserialize)]
struct Message<Params> {
    params: Params,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Opened {
    text_document: Item,
}

#[derive(Deserialize)]
struct Item {
    text: RawString,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Changed {
    content_changes: Vec<Change>,
}

impl Update {
    /// `note` is a lossy reading of `body`. `None` for any other notification.
    pub fn read(note: &Notification, body: &[u8]) -> Option<Self> {
        let document = &note.params["textDocument"];
        let uri = document["uri"].as_str().map(|uri| Uri(uri.into()));
        let action = if note.method == DidChangeTextDocumentNotification::METHOD.as_str() {
            params(body).map(|Changed { content_changes }| Action::Change(content_changes))
        } else if note.method == DidOpenTextDocumentNotification::METHOD.as_str() && uri.is_some() {
            params(body).map(|Opened { text_document }| Action::Open(text_document.text))
        } else {
            return None;
        };
        let version = i32::deserialize(&document["version"]).ok();
        Some(Self { uri, version, action: action.unwrap_or(Action::Unreadable) })
    }

    /// If input that had to be skipped shows signs of a change, which may have been to any file.
    pub fn lost_in(skipped: &[u8]) -> Option<Self> {
        let holds = |sign: &str| memchr::memmem::find(skipped, sign.as_bytes()).is_some();
        let lost = Self { uri: None, version: None, action: Action::Unreadable };
        (holds("didChange\"") || holds("contentChanges")).then_some(lost)
    }
}

impl Action {
    /// Whether a carriage return stands alone in a text whose lines end in line feeds.
    pub fn has_stray_return(&self) -> bool {
        let has_one = |RawString(text): &RawString| {
            text.contains(&b'\n')
                && memchr::memchr_iter(b'\r', text).any(|at| text.get(at + 1) != Some(&b'\n'))
        };
        match self {
            Action::Open(text) => has_one(text),
            Action::Change(changes) => changes.iter().any(|change| has_one(&change.text)),
            Action::Unreadable => false,
        }
    }
}

fn params<Params: DeserializeOwned>(body: &[u8]) -> Option<Params> {
    serde_json::from_slice(body).ok().map(|Message { params }| params)
}
