//! Searches for the language server, which is in another worker.

use wasm_bindgen::prelude::*;

use super::host::host;
use crate::session::remote;

/// Carries out the orders of [`LanguageServer::next_order`](super::LanguageServer::next_order).
#[wasm_bindgen]
pub struct Searcher(remote::Searcher);

#[wasm_bindgen]
impl Searcher {
    /// Makes a searcher with no tables in its memory.
    pub fn create() -> Self {
        Self(remote::Searcher::new(host()))
    }

    /// Returns the encoded outcomes of an encoded order.
    pub fn run(&mut self, order: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(borsh::to_vec(&self.0.run(borsh::from_slice(order)?)?)?)
    }
}
