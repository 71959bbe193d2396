//! The answer beside each puzzle's first line.

use super::analysis::PuzzleState;
use super::open_file::OpenFile;
use crate::text::source::Span;

/// A hint shows at most this number of a solution's steps.
pub(super) const MAX_STEPS_SHOWN: usize = 14;

/// A label that is shown in the text without being part of it.
pub struct Hint {
    pub offset: u32,
    pub label: String,
}

/// The hints of the valid puzzles whose first line touches `span`.
pub fn hints(file: &OpenFile, span: Span) -> Vec<Hint> {
    let hint = |state: PuzzleState| {
        let first_line = file.source.line_span(file.source.line_of(state.puzzle.span.start));
        let offset = first_line.end.min(state.puzzle.span.end);
        (span.start <= offset && first_line.start <= span.end)
            .then(|| Hint { offset, label: state.in_words(MAX_STEPS_SHOWN) })
    };
    file.analysis.puzzle_states().filter_map(hint).collect()
}
