//! Rewrites the `expect` statements that an answer has proved wrong.

use super::Document;
use super::puzzle::Puzzle;
use super::verify::solution_line;
use crate::model::Verdict;
use crate::model::schema::UPDATE;
use crate::syntax::{Block, indentation, is_space};
use crate::text::diagnostic::{Code, Diagnostic, Fix};
use crate::text::source::{Source, Span};

impl Document {
    pub fn block_of(&self, puzzle: &Puzzle) -> &Block {
        let blocks = &self.tree.blocks;
        &blocks[blocks.partition_point(|block| block.head.start < puzzle.span.start)]
    }

    /// The fix that replaces an illegal or unfinished `expect solution` with the true solution, or removes it if there
    /// is none. Such steps are refused before any search, so their diagnostic, `found`, cannot carry the fix itself.
    pub fn true_solution(&self, puzzle: &Puzzle, verdict: &Verdict, found: &Diagnostic) -> Option<Fix> {
        let replacement = match verdict {
            _ if !matches!(found.code, Code::IllegalStep | Code::UnfinishedSolution) => return None,
            _ if puzzle.has_composers_claims => return None,
            Verdict::Solved(answer) => solution_line(answer.steps()),
            Verdict::Unsolvable(_) => String::new(),
            Verdict::GaveUp(_) => return None,
        };
        let mut statements = self.block_of(puzzle).children().iter().map(|statement| statement.span());
        let span = statements.find(|span| span.range().contains(&found.span.range().start))?;
        Some(Fix { title: UPDATE.into(), span, replacement })
    }

    /// The edits that make all of a puzzle's expectations true. `diagnostics` are those of the whole file, in file
    /// order.
    pub fn updates(&self, puzzle: &Puzzle, verdict: &Verdict, diagnostics: &[Diagnostic]) -> Vec<Fix> {
        let first = diagnostics.partition_point(|found| found.span.start < puzzle.span.start);
        let within = diagnostics[first..].iter().take_while(|found| found.span.start < puzzle.span.end);
        let update = |found: &Diagnostic| {
            found
                .fix
                .clone()
                .filter(|fix| fix.title == UPDATE)
                .or_else(|| self.true_solution(puzzle, verdict, found))
        };
        let mut fixes: Vec<Fix> = within.filter_map(update).collect();
        fixes.dedup_by_key(|fix| fix.span);
        if let (Verdict::Unsolvable(_), [first, others @ ..]) = (verdict, &mut fixes[..]) {
            first.replacement = if puzzle.expects_no_solution() { "" } else { "expect unsolvable" }.into();
            others.iter_mut().for_each(|other| other.replacement.clear());
        }
        fixes
    }

    /// The document's text with `fixes` applied. They must replace whole statements, and be in file order.
    pub fn text_with(&self, fixes: &[Fix]) -> String {
        let old = &self.source.text;
        let (mut text, mut done) = (String::with_capacity(old.len()), 0);
        for Fix { span, replacement, .. } in fixes {
            let (replaced, replacement) = self.statement_edit(*span, replacement);
            text.extend([&old[done..done.max(replaced.range().start)], &replacement]);
            done = replaced.range().end;
        }
        text + &old[done..]
    }

    /// The span and the text of the edit that replaces the statement at `span`, or removes it if `replacement` is
    /// empty. Comments inside the statement are moved above it.
    pub fn statement_edit(&self, span: Span, replacement: &str) -> (Span, String) {
        let (source, comments) = (&self.source, &self.tree.comments);
        let first = comments.partition_point(|comment| comment.start < span.start);
        let inner = comments[first..].iter().take_while(|comment| comment.start < span.end);
        let indent = indentation(source, span.start);
        let moved = inner.flat_map(|&comment| [source.slice(comment), source.line_end(), indent]);
        let text: String = moved.chain([replacement]).collect();
        (if text.is_empty() { removal_span(source, span) } else { span }, text)
    }
}

/// The span to delete in order to remove `statement`: its whole line if it is alone there, and otherwise the statement
/// with a `;` beside it.
fn removal_span(source: &Source, statement: Span) -> Span {
    let (start, end) = (statement.range().start, statement.range().end);
    let (before, after) =
        (source.text[..start].trim_end_matches(is_space), source.text[end..].trim_start_matches(is_space));
    let from = |rest: &str| source.text.len() - rest.len();
    if let Some(rest) = after.strip_prefix(';') {
        Span::new(start, from(rest.trim_start_matches(is_space)))
    } else if let Some(rest) = before.strip_suffix(';') {
        Span::new(rest.len(), end)
    } else if before.ends_with(['\n', '\r']) && after.starts_with(['\n', '\r']) {
        Span::new(before.len(), from(after.strip_prefix("\r\n").unwrap_or(&after[1..])))
    } else {
        Span::new(start, from(after))
    }
}
