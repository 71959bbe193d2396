//! `puz lsp`: the language server on standard input and output, with the files on the disk.

mod file_system;
mod inbox;
mod process;
mod transport;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use file_system::Disk;
use gen_lsp_types::{InitializeRequest, Request as _};
use inbox::Inbox;
use lsp_server::{ErrorCode, Message, Request};
use serde::Deserialize;
use transport::Event;

use super::host;
use crate::lsp::{Environment, Incoming, Outbox, Server};
use crate::runtime::Clock;

/// Serves until the client leaves, and returns whether it asked to shut down first.
pub(super) fn serve(client_process: Option<u32>) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    if let Some(id) = client_process {
        process::follow(id, sender.clone());
    }
    transport::listen(sender.clone());
    let (mut inbox, out) = (Inbox::new(events), Outbox::new(transport::write));
    while let Some(event) = inbox.next(None).filter(|event| !event.is_exit()) {
        match event {
            Event::Incoming(Incoming::Message(Message::Request(request))) => {
                if request.method == InitializeRequest::METHOD.as_str() {
                    return run(initialize(request, sender, out)?, inbox);
                }
                out.refuse(request.id, ErrorCode::ServerNotInitialized, "`initialize` comes first")?;
            }
            Event::Incoming(Incoming::Malformed(id, code)) => out.malformed(&id, code)?,
            _ => {}
        }
    }
    Ok(false)
}

fn initialize(request: Request, sender: Sender<Event>, out: Outbox) -> io::Result<Server> {
    if let Ok(id) = u32::deserialize(&request.params["processId"]) {
        process::follow(id, sender.clone());
    }
    let wake = Arc::new(move || drop(sender.send(Event::Answer)));
    let environment = Environment { host: host::native(), clock: Clock::SYSTEM, files: Arc::new(Disk), wake };
    Server::initialize(request, environment, out)
}

fn run(mut server: Server, mut inbox: Inbox) -> io::Result<bool> {
    let mut wait = None;
    loop {
        match inbox.next(wait) {
            Some(event) if event.is_exit() => return Ok(server.is_shut_down()),
            Some(Event::Incoming(Incoming::Message(Message::Request(request))))
                if inbox.is_cancelled(&request.id) =>
            {
                server.out.refuse(request.id, ErrorCode::RequestCanceled, "cancelled")?;
            }
            Some(Event::Incoming(message)) => server.receive(message)?,
            Some(Event::Answer) => server.note_answer(),
            _ => {}
        }
        if inbox.is_empty() {
            wait = server.settle()?;
        }
    }
}
