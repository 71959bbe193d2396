//! Diagnostics in the protocol's terms.

use ::gen_lsp_types as types;
use gen_lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location};

use crate::cli::lsp::buffers::{Buffer, Buffers};
use crate::cli::lsp::client::Client;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::Span;

/// Binary junk could otherwise flood an editor.
const MAX_PUBLISHED: usize = 1000;

/// Also says whether a search that has not ended may add to them.
pub fn current(buffer: &Buffer, buffers: &Buffers, client: &Client) -> (Vec<types::Diagnostic>, bool) {
    let Some(analysis) = buffer.analysis().filter(|_| !buffer.is_deleted) else { return (Vec::new(), false) };
    // Asked first, so that a search that ends in between is not missed.
    let is_waiting = analysis.live.pending() > 0;
    let solved = analysis.live.solved_so_far();
    // A search that gives up says so in its hint, and the command's options would be no help here.
    let found = solved.diagnostics.into_iter().filter(|found| found.code != Code::GaveUp);
    let found = found.chain(buffer.odd.iter().copied().map(bad_encoding)).take(MAX_PUBLISHED);
    (found.map(|found| convert(&found, buffer, buffers, client)).collect(), is_waiting)
}

/// The command will refuse the file once it is saved.
fn bad_encoding(span: Span) -> Diagnostic {
    Diagnostic::new(Code::BadEncoding, span, "this is a byte that is not UTF-8, or half a character")
        .help("delete it and type the character again")
}

pub fn convert(found: &Diagnostic, buffer: &Buffer, buffers: &Buffers, client: &Client) -> types::Diagnostic {
    let related = found.related.iter().filter_map(|related| {
        let (source, uri) = match &related.source {
            Some(source) => (source, buffers.uri_of(source, &client.roots)?),
            None => (&buffer.source, buffer.uri.clone()),
        };
        let location = Location { uri, range: client.range(source, related.span) };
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
