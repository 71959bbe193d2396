//! Sends diagnostics as they change.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use gen_lsp_types::{Diagnostic, PublishDiagnosticsNotification, PublishDiagnosticsParams, Uri};

use super::buffers::Buffers;
use super::client::Client;
use super::features::diagnostics;
use super::transport::Outbox;

#[derive(Default)]
pub struct Publisher {
    /// The URIs of the buffers whose latest analysis is not published.
    pub unpublished: BTreeSet<String>,
    /// Those whose searches have not all ended, each with what was last sent.
    waiting: BTreeMap<String, Vec<Diagnostic>>,
}

impl Publisher {
    pub fn publish(
        &mut self,
        answers_arrived: bool,
        buffers: &Buffers,
        client: &Client,
        out: &Outbox,
    ) -> io::Result<()> {
        let unpublished = std::mem::take(&mut self.unpublished);
        unpublished.iter().for_each(|uri| drop(self.waiting.remove(uri)));
        let waiting: Vec<String> = self.waiting.keys().take_while(|_| answers_arrived).cloned().collect();
        for uri in unpublished.into_iter().chain(waiting).map(Uri) {
            let sent = self.waiting.remove(&uri.0);
            let Some(buffer) = buffers.get(&uri) else { continue };
            let (found, is_waiting) = diagnostics::current(buffer, buffers, client);
            if is_waiting {
                self.waiting.insert(uri.0.clone(), found.clone());
            }
            if sent.as_ref() != Some(&found) {
                let params = PublishDiagnosticsParams { uri, version: buffer.version, diagnostics: found };
                out.notify::<PublishDiagnosticsNotification>(params)?;
            }
        }
        Ok(())
    }
}
