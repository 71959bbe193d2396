//! The language server. The features are those of [`crate::editor`]. This folder translates them to the Language Server
//! Protocol, and handles the transport, the open files, changes on the disk and the settings.

mod buffers;
mod client;
mod commands;
mod context;
mod dependencies;
mod dispatch;
mod inbox;
mod json;
mod notifications;
mod params;
mod process;
mod publisher;
mod requests;
mod roots;
mod server;
mod settings;
mod tokens;
mod translate;
mod transport;
mod update;
mod uri;
mod watches;

use std::io;
use std::sync::mpsc;

use gen_lsp_types::{InitializeRequest, Request as _};
use inbox::Inbox;
use lsp_server::{ErrorCode, Message};
use server::Server;
use transport::{Event, Outbox};

/// Serves standard input and output, and returns whether the client asked to shut down before it left.
pub(super) fn serve(client_process: Option<u32>) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    if let Some(id) = client_process {
        process::follow(id, sender.clone());
    }
    transport::listen(sender.clone());
    let (mut inbox, out) = (Inbox::new(events), Outbox::default());
    while let Some(event) = inbox.next(None) {
        match event {
            Event::Message(Message::Request(request))
                if request.method == InitializeRequest::METHOD.as_str() =>
            {
                return Server::initialize(request, sender, out)?.run(inbox);
            }
            Event::Message(Message::Request(request)) => {
                out.refuse(request.id, ErrorCode::ServerNotInitialized, "`initialize` comes first")?
            }
            Event::Malformed(id, code) => out.malformed(&id, code)?,
            event if event.is_exit() => break,
            _ => {}
        }
    }
    Ok(false)
}
