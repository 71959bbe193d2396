//! Points an author who has pasted a maze of `#` into a file to the command that converts it. Each `#` starts a
//! comment, so the errors that follow would otherwise seem to have nothing to do with the maze.

use crate::syntax::Tree;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::Span;

/// How many lines in a row must look like a maze.
const MIN_ROWS: usize = 3;
const ADVICE: &str =
    "`#` starts a comment here; save the maze in a file of its own, and `puz import grid FILE` converts it";

/// Gives that advice in the first diagnostic that the first such maze in `text` has caused, if there is one.
pub(super) fn advise(text: &str, tree: &Tree, diagnostics: &mut [Diagnostic]) {
    let may_be_caused = |diagnostic: &Diagnostic| diagnostic.is_error() || diagnostic.code == Code::EmptyFile;
    let Some(maze) = diagnostics.iter().any(may_be_caused).then(|| find(text)).flatten() else { return };
    let blocks = tree.blocks.iter().map(|block| block.span());
    let scope = blocks
        .filter(|block| block.start <= maze.end && maze.start <= block.end)
        .fold(maze, |all, block| Span { start: all.start.min(block.start), end: all.end.max(block.end) });
    let is_caused = |diagnostic: &&mut Diagnostic| {
        diagnostic.code == Code::EmptyFile
            || diagnostic.is_error() && (scope.start..=scope.end).contains(&diagnostic.span.start)
    };
    if let Some(diagnostic) = diagnostics.iter_mut().find(is_caused) {
        *diagnostic = diagnostic.clone().help(ADVICE);
    }
}

/// The first lines in a row that have a `#`, and otherwise only spaces, dots and letters that stand alone.
fn find(text: &str) -> Option<Span> {
    let is_row = |line: &str| {
        let mut words = line.split(|c: char| c.is_whitespace() || "#.".contains(c));
        line.contains('#')
            && line.trim().len() > 2
            && words.all(|word| word.len() <= 1 && !word.contains(['{', '}']))
    };
    let (mut start, mut end, mut rows) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        (start, rows) = if is_row(line) { (start, rows + 1) } else { (end, 0) };
        if rows == MIN_ROWS {
            return Some(Span::new(start, end));
        }
    }
    None
}
