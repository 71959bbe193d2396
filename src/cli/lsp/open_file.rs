//! The file that a request is about, with all that a feature may need beside it.

use gen_lsp_types::{Position, Range};

use super::analysis::Analysis;
use super::buffers::{Buffer, Buffers};
use super::client::{Client, span_of};
use super::edits::Edits;
use crate::document::Document;
use crate::text::source::{Source, Span};

pub struct OpenFile<'a> {
    pub client: &'a Client,
    pub buffers: &'a Buffers,
    pub buffer: &'a Buffer,
    pub analysis: &'a Analysis,
    pub source: &'a Source,
}

impl<'a> OpenFile<'a> {
    pub fn annotated(&self) -> &'a Document {
        self.buffers.with_library(|library| self.buffer.annotated(library)).unwrap_or(&self.analysis.document)
    }

    pub fn range(&self, span: Span) -> Range {
        self.client.range(self.source, span)
    }

    /// `None` while the buffer is out of step.
    pub fn edits(&self) -> Option<Edits<'a>> {
        Edits::of(self.source, Some(self.buffer), self.buffers, self.client)
    }

    pub fn span(&self, range: Range) -> Span {
        span_of(self.source, range, self.client.unit)
    }

    pub fn offset(&self, position: Position) -> u32 {
        self.span(Range { start: position, end: position }).start
    }
}
