//! `puz solve --fix`

use std::sync::Arc;

use super::console::Console;
use super::status::Status;
use super::workspace::Rewriter;
use crate::document::{Document, Library};
use crate::session::{Entry, Solved};
use crate::text::diagnostic::Fix;
use crate::text::source::Source;

#[derive(Default)]
pub(super) struct Fixed {
    /// For each file, its new document if it was rewritten.
    pub documents: Vec<Option<Document>>,
    /// How many expectations were updated in all the files.
    pub expectations: usize,
}

/// Rewrites the expectations that the answers prove wrong. A file that cannot be written is reported and sets `status`
/// to `Unusable`, but the other files are still rewritten.
pub(super) fn rewrite(files: &[Solved], console: &Console, status: &mut Status) -> Fixed {
    let (library, mut fixed) = (Library::on_disk(), Fixed::default());
    let mut rewriter = Rewriter::default();
    for Solved { document, entries, diagnostics } in files {
        let updates = |entry: &Entry| Some(document.updates(entry.puzzle, entry.verdict()?, diagnostics));
        let (source, fixes) =
            (&document.source, Vec::<Fix>::from_iter(entries.iter().filter_map(updates).flatten()));
        let written = source.path.as_ref().filter(|_| !fixes.is_empty()).and_then(|path| {
            let text = document.text_with(&fixes);
            if let Err(error) = rewriter.rewrite(path, source, &document.used, &text) {
                console.error(&error.message);
                *status = Status::Unusable;
                return None;
            }
            fixed.expectations += fixes.len();
            let bytes = source.encoding.encode(&text);
            Some(Document::new(Arc::new(Source::new(&source.name, source.path.clone(), bytes)), &library))
        });
        fixed.documents.push(written);
    }
    fixed
}
