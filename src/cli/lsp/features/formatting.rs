//! The formatter's work as one edit, or as one for each stretch between odd characters.

use gen_lsp_types::TextEdit;

use crate::cli::lsp::open_file::OpenFile;
use crate::cli::lsp::text::STAND_INS;
use crate::document::formatter;
use crate::text::source::Span;

/// `None` for a file with syntax errors, which its diagnostics already show.
pub fn edits(file: &OpenFile) -> Option<Vec<TextEdit>> {
    let (edits, old) = (file.edits()?, &file.source.text);
    let new = file.buffers.with_library(|library| formatter::format(file.annotated(), library)).ok()?;
    if !old.matches(STAND_INS).eq(new.matches(STAND_INS)) {
        return None;
    }
    let ends = old.match_indices(STAND_INS).map(|(at, stand_in)| (at, at + stand_in.len()));
    let (mut start, mut found) = (0, Vec::new());
    for ((end, next), new) in ends.chain([(old.len(), 0)]).zip(new.split(STAND_INS)) {
        let span = Span::new(std::mem::replace(&mut start, next), end);
        let old = file.source.slice(span);
        // A comment that has moved past a string would swap their odd characters.
        if old.matches('#').count() != new.matches('#').count() {
            return None;
        } else if old != new {
            // In UTF-16, Neovim cannot find the end of a line that ends in an odd byte.
            let shared = |end: &&str| span.start > 0 && old.starts_with(end) && new.starts_with(end);
            let kept = ["\n", "\r\n"].into_iter().find(shared).map_or(0, str::len);
            found.push(edits.replace(span.slice(kept..old.len()), &new[kept..])?);
        }
    }
    Some(found)
}
