//! What sheets, the page and the booklet are all drawn with.

use std::path::Path;

use super::claims::Refuted;
use crate::cli::workspace::Origin;
use crate::picture::{Palette, Subject};
use crate::session::Entry;
use crate::text::words::Words;

pub(super) struct Rendering<'a> {
    pub out: &'a Path,
    pub palette: &'a Palette,
    pub words: &'a Words,
    pub refuted: Refuted,
    pub shows_answers: bool,
}

impl Rendering<'_> {
    /// What is shown of `entry`, which is in the file at the index `file`. `None` for a puzzle with errors.
    pub(super) fn subject<'a>(&'a self, file: usize, entry: &'a Entry) -> Option<Subject<'a>> {
        let subject = Subject::of(entry, self.palette, self.words)?;
        Some(Subject {
            is_refuted: subject.is_refuted || self.refuted.contains(&(file, entry.puzzle.span)),
            ..subject
        })
    }

    /// Whether an `earlier` file shows a solution, while this run writes exercises without solutions.
    pub(super) fn would_leak(&self, earlier: &Origin) -> bool {
        earlier.shows_answer && !self.shows_answers
    }
}
