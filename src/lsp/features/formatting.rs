//! The formatter's work as one edit.

use gen_lsp_types::TextEdit;

use crate::formatter;
use crate::lsp::open_file::OpenFile;
use crate::source::Span;

/// `None` for a file with syntax errors, which its diagnostics already show.
pub fn edits(file: &OpenFile) -> Option<Vec<TextEdit>> {
    let text = file.buffers.with_library(|library| formatter::format(file.annotated(), library)).ok()?;
    let whole = Span::new(0, file.source.text.len());
    Some((text != file.source.text).then(|| file.edit(whole, text)).into_iter().collect())
}
