//! The events that wait for the server.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use gen_lsp_types::CancelNotification;
use lsp_server::{Message, Notification, RequestId};
use serde::Deserialize;

use super::transport::{Event, is};

pub struct Inbox {
    events: Receiver<Event>,
    /// All that has arrived, so that a cancellation can overtake its request.
    queue: VecDeque<Event>,
}

#[derive(Deserialize)]
struct Cancellation {
    id: RequestId,
}

impl Inbox {
    pub fn new(events: Receiver<Event>) -> Self {
        Self { events, queue: VecDeque::new() }
    }

    pub fn is_empty(&mut self) -> bool {
        self.queue.extend(self.events.try_iter());
        self.queue.is_empty()
    }

    pub fn next(&mut self, until: Option<Instant>) -> Option<Event> {
        if self.is_empty() {
            let wait = until.map_or(Duration::MAX, |until| until.saturating_duration_since(Instant::now()));
            return self.events.recv_timeout(wait).ok();
        }
        self.queue.pop_front()
    }

    pub fn is_cancelled(&self, id: &RequestId) -> bool {
        let cancels = |note: &Notification| {
            is::<CancelNotification>(note)
                && Cancellation::deserialize(&note.params).is_ok_and(|cancelled| cancelled.id == *id)
        };
        self.queue
            .iter()
            .any(|event| matches!(event, Event::Message(Message::Notification(note)) if cancels(note)))
    }
}
