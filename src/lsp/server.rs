//! The server's loop, from `initialize` to `exit`.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use gen_lsp_types::{
    DidChangeConfigurationNotification, DidChangeTextDocumentNotification, DidChangeWatchedFilesNotification,
    DidCloseTextDocumentNotification, DidOpenTextDocumentNotification, FileChangeType,
    InitializedNotification, InlayHintRefreshRequest, LspRequestMethod, Notification as _,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Registration, RegistrationParams,
    RegistrationRequest,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::buffers::Buffers;
use super::client::{Client, Initialize};
use super::dispatch::Dispatcher;
use super::features::{self, diagnostics};
use super::inbox::Inbox;
use super::settings;
use super::transport::{Event, Outbox, is, params_of};
use crate::session::{Background, Limits};

/// Answers that arrive within this time are announced together.
const GATHERING: Duration = Duration::from_millis(25);

pub struct Server {
    client: Client,
    buffers: Buffers,
    limits: Limits,
    background: Background,
    sender: Sender<Event>,
    out: Outbox,
    shut_down: bool,
}

fn background(limits: Limits, sender: &Sender<Event>) -> io::Result<Background> {
    let sender = sender.clone();
    Background::new(limits, move || drop(sender.send(Event::Answer)))
}

impl Server {
    pub fn initialize(request: Request, sender: Sender<Event>, out: Outbox) -> io::Result<Self> {
        let params: Initialize = serde_json::from_value(request.params).unwrap_or_default();
        let limits = settings::limits(&params.initialization_options, settings::DEFAULT_LIMITS);
        let (client, background) = (Client::new(&params), background(limits, &sender)?);
        out.respond(Response::new_ok(request.id, features::initialize_result(&client)))?;
        Ok(Self { client, buffers: Buffers::default(), limits, background, sender, out, shut_down: false })
    }

    pub fn run(mut self, mut inbox: Inbox) -> io::Result<bool> {
        let mut announce_at = None;
        loop {
            match inbox.next(announce_at) {
                Some(event) if event.is_exit() => return Ok(self.shut_down),
                Some(Event::Message(Message::Request(request))) if inbox.is_cancelled(&request.id) => {
                    self.out.refuse(request.id, ErrorCode::RequestCanceled, "cancelled")?;
                }
                Some(Event::Message(Message::Request(request))) => self.request(request)?,
                Some(Event::Message(Message::Notification(mut note))) if !self.shut_down => {
                    self.guarded(|server| server.notification(&mut note)).transpose()?;
                }
                Some(Event::Malformed(id, code)) => self.out.malformed(&id, code)?,
                Some(Event::Answer) => announce_at = announce_at.or(Some(Instant::now() + GATHERING)),
                _ => {}
            }
            // Nothing is published while more has arrived, since it may be about to go stale.
            if inbox.is_empty() && !self.shut_down {
                self.guarded(Self::analyse);
                let announce = announce_at.take_if(|at| *at <= Instant::now()).is_some();
                self.guarded(|server| server.publish(announce)).transpose()?;
            }
        }
    }

    /// A panic fails one message, not the server.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn analyse(&mut self) {
        self.buffers.analyse(&mut self.background);
    }

    fn request(&mut self, request: Request) -> io::Result<()> {
        let result = match LspRequestMethod::from(request.method.as_str()) {
            _ if self.shut_down => Err((ErrorCode::InvalidRequest, "the server is shutting down".into())),
            LspRequestMethod::Initialize => {
                Err((ErrorCode::InvalidRequest, "the server is already initialized".into()))
            }
            LspRequestMethod::Shutdown => {
                (self.shut_down, self.buffers) = (true, Buffers::default());
                Ok(Value::Null)
            }
            method => {
                let answer = self.guarded(|server| {
                    server.analyse();
                    features::answer(Dispatcher::new(&request, &server.buffers, &server.client))
                });
                answer.unwrap_or_else(|| {
                    Err((ErrorCode::InternalError, format!("`{method}` failed; this is a fault in puz")))
                })
            }
        };
        match result {
            Ok(value) => self.out.respond(Response::new_ok(request.id, value)),
            Err((code, message)) => self.out.refuse(request.id, code, &message),
        }
    }

    fn notification(&mut self, note: &mut Notification) -> io::Result<()> {
        if is::<InitializedNotification>(note) && self.client.watches_files {
            let registration = Registration {
                id: "puz".into(),
                method: DidChangeWatchedFilesNotification::METHOD.into(),
                register_options: Some(json!({"watchers": [{"globPattern": "**/*.puz"}]})),
            };
            self.out
                .request::<RegistrationRequest>(RegistrationParams { registrations: vec![registration] })?;
        } else if let Some(opened) = params_of::<DidOpenTextDocumentNotification>(note) {
            let item = opened.text_document;
            self.buffers.open(item.uri, item.version, item.text);
        } else if let Some(change) = params_of::<DidChangeTextDocumentNotification>(note) {
            self.buffers.edit(change, self.client.unit);
        } else if let Some(closed) = params_of::<DidCloseTextDocumentNotification>(note) {
            let uri = closed.text_document.uri;
            self.buffers.close(&uri);
            let cleared = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            self.out.notify::<PublishDiagnosticsNotification>(cleared)?;
        } else if let Some(watched) = params_of::<DidChangeWatchedFilesNotification>(note) {
            for event in watched.changes {
                self.buffers.changed_on_disk(&event.uri, event.kind == FileChangeType::Deleted);
            }
        } else if let Some(configuration) = params_of::<DidChangeConfigurationNotification>(note) {
            let limits = settings::limits(&configuration.settings, self.limits);
            if limits != self.limits {
                (self.limits, self.background) = (limits, background(limits, &self.sender)?);
                self.buffers.outdate_all();
            }
        }
        Ok(())
    }

    fn publish(&mut self, answers_arrived: bool) -> io::Result<()> {
        let mut hints_changed = answers_arrived;
        for buffer in self.buffers.all() {
            let unpublished = buffer.published.borrow().is_none();
            if unpublished || answers_arrived {
                let found = diagnostics::current(buffer, &self.buffers, &self.client);
                if buffer.published.borrow().as_ref() != Some(&found) {
                    self.out.notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams {
                        uri: buffer.uri.clone(),
                        version: Some(buffer.version),
                        diagnostics: found.clone(),
                    })?;
                    buffer.published.replace(Some(found));
                }
            }
            // A client asks again after its own edits, but cannot know of a change to a used file.
            hints_changed |=
                unpublished && buffer.analysis().is_some_and(|analysis| !analysis.document.uses.is_empty());
        }
        if hints_changed && self.client.refreshes_hints {
            self.out.request::<InlayHintRefreshRequest>(())?;
        }
        Ok(())
    }
}
