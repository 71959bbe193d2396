//! The messages that the server sends.

use std::io;

use ::gen_lsp_types as types;
use lsp_server::{ErrorCode, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde_json::{Value, json};

/// Why a request gets no result.
pub(super) type Refusal = (ErrorCode, String);

pub struct Outbox {
    write: fn(&str) -> io::Result<()>,
    requests_sent: i32,
}

#[derive(Serialize)]
struct Envelope<Message> {
    jsonrpc: &'static str,
    #[serde(flatten)]
    message: Message,
}

impl Outbox {
    /// `write` sends one message, which is given as JSON.
    pub fn new(write: fn(&str) -> io::Result<()>) -> Self {
        Self { write, requests_sent: 0 }
    }

    fn send(&self, message: impl Serialize) -> io::Result<()> {
        (self.write)(&serde_json::to_string(&Envelope { jsonrpc: "2.0", message })?)
    }

    pub(super) fn respond(&self, id: RequestId, result: Value) -> io::Result<()> {
        self.send(Response::new_ok(id, result))
    }

    pub fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) -> io::Result<()> {
        self.send(Response::new_err(id, code as i32, message.into()))
    }

    pub fn notify<N: types::Notification>(&self, params: N::Params) -> io::Result<()> {
        self.notify_of(N::METHOD.as_str(), json!(params))
    }

    /// Sends a notification that is not part of the protocol.
    pub fn notify_of(&self, method: &str, params: Value) -> io::Result<()> {
        self.send(Notification { method: method.into(), params })
    }

    /// Sends a request. The server never needs the response, and ignores it.
    pub(super) fn request<R: types::Request>(&mut self, params: R::Params) -> io::Result<()> {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.send(Request::new(self.requests_sent.into(), R::METHOD.as_str().into(), params))
    }

    /// Reports a malformed message. The response is built by hand, because lsp-server's cannot have a null `id`.
    pub fn malformed(&self, id: &Value, code: ErrorCode) -> io::Result<()> {
        self.send(
            json!({"id": id, "error": {"code": code as i32, "message": "this is not a JSON-RPC message"}}),
        )
    }
}
