//! Diagnostics in the protocol's terms.

use gen_lsp_types::{self as types, DiagnosticRelatedInformation, DiagnosticSeverity, Location};

use crate::diagnostic::{Code, Diagnostic};
use crate::lsp::buffers::{Buffer, Buffers};
use crate::lsp::client::Client;

/// Binary junk could otherwise flood an editor.
const MAX_PUBLISHED: usize = 1000;

pub fn current(buffer: &Buffer, buffers: &Buffers, client: &Client) -> Vec<types::Diagnostic> {
    let Some(analysis) = buffer.analysis().filter(|_| !buffer.is_deleted) else { return Vec::new() };
    // A search that gives up says so in its hint, and the command's options would be no help here.
    let found =
        analysis.live.solved_so_far().diagnostics.into_iter().filter(|found| found.code != Code::GaveUp);
    found.take(MAX_PUBLISHED).map(|found| convert(&found, buffer, buffers, client)).collect()
}

pub fn convert(found: &Diagnostic, buffer: &Buffer, buffers: &Buffers, client: &Client) -> types::Diagnostic {
    let related = found.related.iter().filter_map(|related| {
        let source = related.source.as_ref().unwrap_or(&buffer.source);
        let location = Location { uri: buffers.uri_of(source)?, range: client.range(source, related.span) };
        Some(DiagnosticRelatedInformation { location, message: related.label.clone() })
    });
    let help = found.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    types::Diagnostic {
        range: client.range(&buffer.source, found.span),
        severity: Some(if found.is_error() {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        }),
        code: Some(types::Code::String(found.code.name().into())),
        code_description: None,
        source: Some("puz".into()),
        message: types::Message::String(format!("{}{help}", found.message)),
        tags: None,
        related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
        data: None,
    }
}
