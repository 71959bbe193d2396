//! The messages that the client sends.

use gen_lsp_types::{CancelNotification, ExitNotification};
use lsp_server::{ErrorCode, Message, RequestId};
use serde::Deserialize;
use serde_json::Value;

use super::json;
use super::notifications::is;
use super::update::Update;

pub enum Incoming {
    Message(Message),
    Update(Update),
    /// A message that could not be read, with its `id` or else `null`.
    Malformed(Value, ErrorCode),
}

impl Incoming {
    pub fn parse(body: &[u8]) -> Self {
        let exact = serde_json::from_slice::<Value>(body).ok();
        let is_lossy = exact.is_none();
        let Some(value) = exact.or_else(|| json::lossy(body)) else {
            return Self::Malformed(Value::Null, ErrorCode::ParseError);
        };
        let id = value["id"].clone();
        match serde_json::from_value(value) {
            Ok(Message::Notification(mut note)) => Update::take_from(&mut note, is_lossy)
                .map_or_else(|| Self::Message(note.into()), Self::Update),
            Ok(message) => Self::Message(message),
            Err(_) => Self::Malformed(id, ErrorCode::InvalidRequest),
        }
    }

    /// The update to assume for input that had to be skipped, if that input looks like a part of a change.
    pub fn lost_in(skipped: &[u8]) -> Option<Self> {
        let holds = |sign: &str| memchr::memmem::find(skipped, sign.as_bytes()).is_some();
        (holds("didChange\"") || holds("contentChanges")).then_some(Self::Update(Update::Missed(None)))
    }

    pub fn is_exit(&self) -> bool {
        matches!(self, Self::Message(Message::Notification(note)) if is::<ExitNotification>(note))
    }

    /// The request that this message cancels, if it is a cancellation.
    pub fn cancels(&self) -> Option<RequestId> {
        match self {
            Self::Message(Message::Notification(note)) if is::<CancelNotification>(note) => {
                RequestId::deserialize(&note.params["id"]).ok()
            }
            _ => None,
        }
    }
}
