//! The answer beside each puzzle's first line.

use gen_lsp_types::{InlayHint, Label};

use crate::cli::lsp::analysis::Standing;
use crate::cli::lsp::open_file::OpenFile;
use crate::text::source::Span;

/// A hint shows this many steps of a longer solution.
const STEPS_SHOWN: usize = 14;

pub fn within(file: &OpenFile, span: Span) -> Vec<InlayHint> {
    let hint = |standing: Standing| {
        let first_line = file.source.line_span(file.source.line_of(standing.puzzle.span.start));
        let at = first_line.end.min(standing.puzzle.span.end);
        (span.start <= at && first_line.start <= span.end).then(|| InlayHint {
            position: file.client.position(file.source, at),
            label: Label::String(standing.in_words(STEPS_SHOWN)),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        })
    };
    file.analysis.standings().filter_map(hint).collect()
}
