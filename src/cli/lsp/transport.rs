//! Messages on standard input and output. A malformed one is reported and skipped, where lsp-server's
//! own reader would end the session.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::Sender;

use crate::lsp::Incoming;
use crate::text::source::MAX_FILE_BYTES;

pub(super) enum Event {
    Incoming(Incoming),
    /// A background search has found something new, or has ended.
    Answer,
    EndOfInput,
}

impl Event {
    pub(super) fn is_exit(&self) -> bool {
        match self {
            Event::Incoming(message) => message.is_exit(),
            event => matches!(event, Event::EndOfInput),
        }
    }
}

/// Starts a thread that turns standard input into events.
pub(super) fn listen(sender: Sender<Event>) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let skip = |bytes: &[u8]| {
            if let Some(lost) = Incoming::lost_in(bytes) {
                let _ = sender.send(Event::Incoming(lost));
            }
        };
        while let Some(body) = read_frame(&mut input, skip) {
            let message = Incoming::parse(&body);
            if matches!(message, Incoming::Malformed(..)) {
                skip(&body);
            }
            let _ = sender.send(Event::Incoming(message));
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

pub(super) fn write(body: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush())
}
