//! The language server in a worker. Its searches run in two other workers.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gen_lsp_types::Uri;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::files::Files;
use super::host::{self, CLOCK};
use crate::lsp::{Environment, Incoming, Outbox, Server};
use crate::session::remote::{Dispatcher, Lane};

/// The same server as `puz lsp`. A `lane` is 0 for the quick searcher, and 1 for the slow one.
#[wasm_bindgen]
pub struct LanguageServer {
    server: Server,
    files: Arc<Files>,
    dispatcher: Dispatcher,
    has_new_answer: Arc<AtomicBool>,
}

#[wasm_bindgen]
impl LanguageServer {
    /// Answers the request `initialize`.
    pub fn initialize(request: &str) -> Result<Self, JsError> {
        let (files, has_new_answer) = (Arc::<Files>::default(), Arc::<AtomicBool>::default());
        let flag = has_new_answer.clone();
        let wake = Arc::new(move || flag.store(true, Relaxed));
        let environment = Environment { host: host::host(), clock: CLOCK, files: files.clone(), wake };
        let out = Outbox::new(|json| {
            host::send(json);
            Ok(())
        });
        let server = Server::initialize(serde_json::from_str(request)?, environment, out)?;
        Ok(Self { server, files, dispatcher: Dispatcher::default(), has_new_answer })
    }

    /// Handles a message of the protocol.
    pub fn receive(&mut self, message: &[u8]) -> Result<(), JsError> {
        Ok(self.server.receive(Incoming::parse(message))?)
    }

    /// Stores a saved file, or removes it.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, uri: String, bytes: Option<Vec<u8>>) {
        self.files.set(&uri, bytes);
        self.server.note_change(&Uri(uri));
    }

    /// Tells the client what has changed. Returns the milliseconds after which this must be called again, if it must.
    pub fn settle(&mut self) -> Result<Option<f64>, JsError> {
        if self.has_new_answer.swap(false, Relaxed) {
            self.server.note_answer();
        }
        let wait = self.server.settle()?;
        for uri in self.files.take_needed() {
            self.server.out.notify_of("puz/needFile", json!({"uri": uri}))?;
        }
        Ok(wait.map(|wait| wait.as_secs_f64() * 1000.0))
    }

    /// The encoded order for the lane's searcher, if it is idle and there is work for it.
    #[wasm_bindgen(js_name = nextOrder)]
    pub fn next_order(&mut self, lane: usize) -> Result<Option<Vec<u8>>, JsError> {
        let order = self.dispatcher.next_order(Lane::ALL[lane], self.server.background());
        Ok(order.as_ref().map(borsh::to_vec).transpose()?)
    }

    /// Takes the encoded outcomes of the lane's order.
    pub fn finish(&mut self, lane: usize, outcomes: &[u8]) -> Result<(), JsError> {
        self.dispatcher.finish(Lane::ALL[lane], borsh::from_slice(outcomes)?);
        Ok(())
    }

    /// Returns `true` if the slow searcher must be ended. Its order is then forgotten.
    pub fn interrupt(&mut self) -> bool {
        self.dispatcher.interrupt()
    }

    /// Takes note that the lane's searcher has crashed. Returns whether a puzzle is now known to be the cause.
    pub fn crash(&mut self, lane: usize) -> bool {
        self.dispatcher.crash(Lane::ALL[lane])
    }
}
