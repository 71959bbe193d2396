//! What the module takes from JavaScript.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use crate::runtime::{Clock, Embedded, TableStore};

#[wasm_bindgen(raw_module = "../src/core/imports.js")]
extern "C" {
    /// Milliseconds since some fixed moment.
    fn now() -> f64;

    /// Sends a message from the language server to its client.
    pub(super) fn send(json: &str);

    #[wasm_bindgen(js_name = reportProgress)]
    pub(super) fn report_progress(done: f64, total: f64);

    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);

    /// Returns `false` if there is no such table, or if it is too short to fill the buffer.
    #[wasm_bindgen(js_name = readTable)]
    fn read_table(name: &str, offset: f64, buffer: &mut [u8]) -> bool;

    /// Returns `false` if the table could not be kept.
    #[wasm_bindgen(js_name = writeTable)]
    fn write_table(name: &str, bytes: &[u8]) -> bool;
}

pub(super) const CLOCK: Clock = Clock(|| Duration::from_secs_f64(now() / 1000.0));

pub(super) fn report_count(done: usize, total: usize) {
    report_progress(done as f64, total as f64);
}

/// A panic ends the worker with a bare trap, so its message is sent ahead.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

pub(super) fn host() -> Arc<Embedded> {
    Arc::new(Embedded { clock: CLOCK, tables: Some(Arc::new(Tables)) })
}

struct Tables;

impl TableStore for Tables {
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        read_table(name, offset as f64, buffer).then_some(()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write_table(name, bytes).then_some(()).ok_or(io::ErrorKind::StorageFull.into())
    }
}
