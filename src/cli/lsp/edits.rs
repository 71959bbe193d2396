//! Makes every edit that the server offers, and withholds those that could damage a file.

use gen_lsp_types::TextEdit;

use super::buffers::{Buffer, Buffers};
use super::client::Client;
use super::text::STAND_INS;
use crate::text::source::{Source, Span};

pub struct Edits<'a> {
    client: &'a Client,
    buffers: &'a Buffers,
    source: &'a Source,
    odd: &'a [Span],
}

impl<'a> Edits<'a> {
    /// `buffer` is the one that holds `source`, if any. `None` if the client's text may not be that source.
    pub fn of(
        source: &'a Source,
        buffer: Option<&'a Buffer>,
        buffers: &'a Buffers,
        client: &'a Client,
    ) -> Option<Self> {
        let odd = buffer.map_or(&[][..], |buffer| &buffer.odd);
        buffers.is_in_step(source, buffer).then_some(Self { client, buffers, source, odd })
    }

    /// `None` if it would overwrite an odd character, or write a stand-in for one.
    pub fn replace(&self, span: Span, new_text: impl Into<String>) -> Option<TextEdit> {
        let new_text = new_text.into();
        let next_odd = self.odd.get(self.odd.partition_point(|odd| odd.end <= span.start));
        let overwrites = next_odd.is_some_and(|odd| odd.start < span.end);
        // A name may come from any open file.
        let copies = new_text.contains(STAND_INS) && self.buffers.all().any(|buffer| !buffer.odd.is_empty());
        (!overwrites && !copies).then(|| TextEdit { range: self.client.range(self.source, span), new_text })
    }
}
