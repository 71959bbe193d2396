//! The file that a request is about, with all that a feature may need beside it.

use gen_lsp_types::{Position, Range, TextEdit};

use super::analysis::Analysis;
use super::buffers::{Buffer, Buffers};
use super::client::{Client, span_of};
use crate::document::Document;
use crate::source::{Source, Span};

pub struct OpenFile<'a> {
    pub client: &'a Client,
    pub buffers: &'a Buffers,
    pub buffer: &'a Buffer,
    pub analysis: &'a Analysis,
    pub source: &'a Source,
}

impl<'a> OpenFile<'a> {
    pub fn annotated(&self) -> &'a Document {
        self.buffers.annotated(self.buffer).unwrap_or(&self.analysis.document)
    }

    pub fn range(&self, span: Span) -> Range {
        self.client.range(self.source, span)
    }

    pub fn edit(&self, span: Span, text: impl Into<String>) -> TextEdit {
        self.client.edit(self.source, span, text)
    }

    pub fn span(&self, range: Range) -> Span {
        span_of(self.source, range, self.client.unit)
    }

    pub fn offset(&self, position: Position) -> u32 {
        self.span(Range { start: position, end: position }).start
    }
}
