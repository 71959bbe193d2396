//! Sends diagnostics as they change.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use gen_lsp_types::{Diagnostic, PublishDiagnosticsNotification, PublishDiagnosticsParams, Uri};

use super::context::Context;
use super::outbox::Outbox;
use crate::editor::{self, Analysis};

#[derive(Default)]
pub(super) struct Publisher {
    /// The URIs of the buffers whose latest analysis is not published.
    pub unpublished: BTreeSet<String>,
    /// The URIs of the buffers whose searches have not all ended, each with the diagnostics that were last sent.
    waiting: BTreeMap<String, Vec<Diagnostic>>,
}

impl Publisher {
    /// Sends the diagnostics of each new analysis. If `answers_arrived`, also sends those that answers have changed.
    pub(super) fn publish(
        &mut self,
        answers_arrived: bool,
        context: &Context,
        out: &Outbox,
    ) -> io::Result<()> {
        let unpublished = std::mem::take(&mut self.unpublished);
        unpublished.iter().for_each(|uri| drop(self.waiting.remove(uri)));
        let waiting: Vec<String> = self.waiting.keys().take_while(|_| answers_arrived).cloned().collect();
        for uri in unpublished.into_iter().chain(waiting).map(Uri) {
            let sent = self.waiting.remove(&uri.0);
            let Some(buffer) = context.buffers.get(&uri) else { continue };
            // This is read before the diagnostics, so that a search that ends in between is not missed.
            let is_waiting = buffer.analysis.as_ref().is_some_and(Analysis::is_searching);
            let found = context.target(&uri).filter(|_| !buffer.is_deleted).map_or(Vec::new(), |target| {
                editor::diagnostics(&target.file).iter().map(|found| target.diagnostic(found)).collect()
            });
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
