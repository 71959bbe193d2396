//! The errors and warnings that an editor shows.

use super::open_file::OpenFile;
use super::workspace::Mismatch;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::Span;

/// The most diagnostics that one file gets. A binary file could otherwise flood an editor.
const MAX_DIAGNOSTICS: usize = 1000;

/// The file's diagnostics, including the expectations that the answers so far have proved wrong.
pub fn diagnostics(file: &OpenFile) -> Vec<Diagnostic> {
    all_diagnostics(file).take(MAX_DIAGNOSTICS).collect()
}

pub(super) fn all_diagnostics(file: &OpenFile) -> impl Iterator<Item = Diagnostic> {
    let found = file.analysis.live.solved_so_far().diagnostics.into_iter();
    // A search that gives up says so in its hint. Its diagnostic names options of the command, which are no help here.
    let found = found.filter(|found| found.code != Code::GaveUp);
    let is_badly_encoded = file.workspace.mismatch(file.source) == Some(Mismatch::BadEncoding);
    let invalid = is_badly_encoded.then(|| replaced_runs(&file.source.text));
    // These come first so that the limit cannot cut them: they explain why no edit is offered.
    invalid.into_iter().flatten().map(bad_encoding).chain(found)
}

/// The runs of U+FFFD in a text.
fn replaced_runs(text: &str) -> impl Iterator<Item = Span> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let run = &rest[rest.find(char::REPLACEMENT_CHARACTER)?..];
        rest = run.trim_start_matches(char::REPLACEMENT_CHARACTER);
        Some(Span::new(text.len() - run.len(), text.len() - rest.len()))
    })
}

/// This is an error because the command will refuse the file once it is saved.
fn bad_encoding(span: Span) -> Diagnostic {
    Diagnostic::new(Code::BadEncoding, span, "this is a byte that is not UTF-8, or half a character")
        .help("delete it and type the character again; until then, puz offers no edit to this file")
}
