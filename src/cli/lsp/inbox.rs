//! The events that wait for the server.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use foldhash::HashSet;
use lsp_server::RequestId;

use super::transport::Event;

pub(super) struct Inbox {
    events: Receiver<Event>,
    /// The events that have arrived. They are read ahead, so that a request is known to be cancelled before its turn.
    queue: VecDeque<Event>,
    /// The requests that the cancellations in the queue name.
    cancelled: HashSet<RequestId>,
}

impl Inbox {
    pub(super) fn new(events: Receiver<Event>) -> Self {
        Self { events, queue: VecDeque::new(), cancelled: HashSet::default() }
    }

    /// Moves the events that have arrived into the queue, and returns whether it is still empty.
    pub(super) fn is_empty(&mut self) -> bool {
        for event in self.events.try_iter() {
            self.cancelled.extend(cancelled_by(&event));
            self.queue.push_back(event);
        }
        self.queue.is_empty()
    }

    /// Waits for the next event, but no longer than `wait`.
    pub(super) fn next(&mut self, wait: Option<Duration>) -> Option<Event> {
        if self.is_empty() {
            return self.events.recv_timeout(wait.unwrap_or(Duration::MAX)).ok();
        }
        let event = self.queue.pop_front()?;
        if let Some(id) = cancelled_by(&event) {
            self.cancelled.remove(&id);
        }
        Some(event)
    }

    pub(super) fn is_cancelled(&self, id: &RequestId) -> bool {
        self.cancelled.contains(id)
    }
}

fn cancelled_by(event: &Event) -> Option<RequestId> {
    if let Event::Incoming(message) = event { message.cancels() } else { None }
}
