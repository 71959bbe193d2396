//! The side that searches.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::order::{File, Order};
use crate::document::{Document, Library};
use crate::model::{Outcome, Task};
use crate::runtime::{Cancel, Host, InMemory};
use crate::session::{Limits, Session};

/// Carries out orders, and keeps its tables from one to the next.
pub struct Searcher {
    host: Arc<dyn Host>,
    session: Option<Session>,
    /// The file of the last order that had one.
    document: Option<Document>,
}

impl Searcher {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, session: None, document: None }
    }

    /// Returns an outcome for each of the order's questions.
    pub fn run(&mut self, order: Order) -> io::Result<Vec<Outcome>> {
        let Order { files, questions, microseconds, is_last_try, memory_bytes } = order;
        let mut sources = files.into_iter().map(File::into_source);
        if let Some(source) = sources.next() {
            let used = InMemory(sources.filter_map(|used| Some((used.path.clone()?, used))).collect());
            self.document = Some(Document::new(source, &Library::new(&used)));
        }
        let puzzles = &self.document.as_ref().expect("the first order has its files").puzzles;
        let session = match self.session.take().filter(|session| session.memory_bytes() == memory_bytes) {
            Some(session) => session,
            None => Session::new(self.host.clone(), Limits { memory_bytes, ..Limits::default() })?,
        };
        let asked = questions.iter().map(|(index, asking)| asking.question(&puzzles[*index]));
        let asked = Vec::from_iter(asked.map(|question| question.expect("only a valid puzzle has a job")));
        let cancel = &Cancel::default();
        let tasks =
            Vec::from_iter(asked.iter().map(|(model, query)| Task { model: &**model, query, cancel }));
        let slice = Duration::from_micros(microseconds);
        Ok(self.session.insert(session).solve_and_keep(&tasks, slice, is_last_try, |_, outcome| outcome))
    }
}
