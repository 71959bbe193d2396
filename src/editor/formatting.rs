//! Formatting, as `puz fmt` does it.

use super::edits::Edit;
use super::open_file::OpenFile;
use crate::document::formatter;
use crate::text::source::Span;

/// One edit that replaces the whole text, or no edit if the text is already formatted. Returns `None` if the file
/// cannot be edited, or has syntax errors, which its diagnostics already show.
pub fn format(file: &OpenFile) -> Option<Vec<Edit>> {
    let (maker, old) = (file.edit_maker().ok()?, &file.source.text);
    let new = formatter::format(file.annotated(), &file.workspace.library()).ok()?;
    Some(if new == *old { Vec::new() } else { vec![maker.replace(Span::new(0, old.len()), new)?] })
}
