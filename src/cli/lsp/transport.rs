//! Messages on standard input and output. A malformed one is reported and skipped, where lsp-server's
//! own reader would end the session.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::Sender;

use ::gen_lsp_types as types;
use gen_lsp_types::ExitNotification;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use super::json;
use super::notifications::is;
use super::update::Update;
use crate::text::source::MAX_FILE_BYTES;

/// Why a request gets no result.
pub(super) type Refusal = (ErrorCode, String);

pub(super) enum Event {
    Message(Message),
    Update(Update),
    /// A message that could not be read, with its `id` or else `null`.
    Malformed(Value, ErrorCode),
    /// A background search has found something new, or has ended.
    Answer,
    EndOfInput,
}

impl Event {
    pub(super) fn is_exit(&self) -> bool {
        match self {
            Event::Message(Message::Notification(note)) => is::<ExitNotification>(note),
            event => matches!(event, Event::EndOfInput),
        }
    }
}

/// Starts a thread that turns standard input into events.
pub(super) fn listen(sender: Sender<Event>) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let skip = |bytes: &[u8]| {
            if let Some(lost) = Update::lost_in(bytes) {
                let _ = sender.send(Event::Update(lost));
            }
        };
        while let Some(body) = read_frame(&mut input, skip) {
            let event = parse(&body);
            if matches!(event, Event::Malformed(..)) {
                skip(&body);
            }
            let _ = sender.send(event);
        }
        let _ = sender.send(Event::EndOfInput);
    });
}

/// Returns the body of the next message, or `None` at the end of input. Each line before the body goes to `skip`.
fn read_frame(input: &mut impl BufRead, skip: impl Fn(&[u8])) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        skip(&line);
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The header need not start its line: the rest of a broken message may stand before it.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok().filter(|&length| length <= 4 * MAX_FILE_BYTES as u64);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

fn parse(body: &[u8]) -> Event {
    let exact = serde_json::from_slice::<Value>(body).ok();
    let is_lossy = exact.is_none();
    let Some(value) = exact.or_else(|| json::lossy(body)) else {
        return Event::Malformed(Value::Null, ErrorCode::ParseError);
    };
    let id = value["id"].clone();
    match serde_json::from_value(value) {
        Ok(Message::Notification(mut note)) => {
            Update::take_from(&mut note, is_lossy).map_or_else(|| Event::Message(note.into()), Event::Update)
        }
        Ok(message) => Event::Message(message),
        Err(_) => Event::Malformed(id, ErrorCode::InvalidRequest),
    }
}

#[derive(Default)]
pub(super) struct Outbox {
    requests_sent: i32,
}

impl Outbox {
    fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut io::stdout().lock())
    }

    pub(super) fn respond(&self, response: Response) -> io::Result<()> {
        self.send(response)
    }

    pub(super) fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) -> io::Result<()> {
        self.send(Response::new_err(id, code as i32, message.into()))
    }

    pub(super) fn notify<N: types::Notification>(&self, params: N::Params) -> io::Result<()> {
        self.send(Notification::new(N::METHOD.as_str().into(), params))
    }

    /// Sends a request. The server never needs the response, and ignores it.
    pub(super) fn request<R: types::Request>(&mut self, params: R::Params) -> io::Result<()> {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.send(Request::new(self.requests_sent.into(), R::METHOD.as_str().into(), params))
    }

    /// Reports a malformed message. The response is built by hand, because lsp-server's cannot have a null `id`.
    pub(super) fn malformed(&self, id: &Value, code: ErrorCode) -> io::Result<()> {
        let body = json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": "this is not a JSON-RPC message"}}).to_string();
        let mut out = io::stdout().lock();
        write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush())
    }
}
