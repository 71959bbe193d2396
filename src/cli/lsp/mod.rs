//! The language server. Only this folder knows the protocol; all that it says comes from the same
//! analysis and the same background searches as the command's.

mod analysis;
mod buffers;
mod client;
mod cursor;
mod dispatch;
mod edits;
mod features;
mod inbox;
mod json;
mod open_file;
mod params;
mod process;
mod publisher;
mod roots;
mod server;
mod settings;
mod text;
mod transport;
mod update;
mod uri;
mod used;
mod watches;

use std::io;
use std::sync::mpsc;

use gen_lsp_types::{InitializeRequest, Request as _};
use inbox::Inbox;
use lsp_server::{ErrorCode, Message};
use server::Server;
use transport::{Event, Outbox};

/// Serves standard input and output, and says whether the client asked to shut down before it left.
pub fn serve(client_process: Option<u32>) -> io::Result<bool> {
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
