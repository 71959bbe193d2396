//! What a searcher is asked to do.

use std::sync::Arc;

use crate::session::scheduler::Asking;
use crate::text::source::Source;

/// One try at each of several puzzles of one file.
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Order {
    /// The file, followed by those that it uses. The list is empty if they are the same as in the last order.
    pub(super) files: Vec<File>,
    /// Each puzzle's index in the file, and what is asked of it.
    pub(super) questions: Vec<(usize, Asking)>,
    /// The time for each puzzle, in microseconds.
    pub(super) microseconds: u64,
    /// No other try follows, so an unproved solution is wanted if the request accepts one.
    pub(super) is_last_try: bool,
    pub(super) memory_bytes: usize,
}

#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(super) struct File {
    path: Option<String>,
    text: String,
}

impl File {
    pub(super) fn of(source: &Arc<Source>) -> Self {
        // A file that could not be decoded declares nothing, though part of its text may have been kept.
        let text = if source.flaw.is_some() { String::new() } else { source.text.clone() };
        Self { path: source.path.as_ref().map(|path| path.to_string_lossy().into()), text }
    }

    pub(super) fn into_source(self) -> Arc<Source> {
        Arc::new(Source::of_text("", self.path.map(Into::into), self.text))
    }
}
