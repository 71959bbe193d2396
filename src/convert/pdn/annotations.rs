//! Finds the tags and the move text that import keeps in a puzzle's `#` comments.

use std::sync::Arc;

use super::token::{Rule, Token, tokens};
use crate::document::{Document, Puzzle};
use crate::kinds::draughts::Composition;
use crate::model::is_joint;
use crate::syntax::Text;
use crate::text::source::{Source, Span};

/// PDN move text, with its comments and variations, that was found in a run of `#` comments.
pub(super) struct Annotations {
    pub source: Arc<Source>,
    pub tokens: Vec<Token>,
    /// Whether the move text is followed by a line that is not move text: a misprint, or a remark of the author's.
    pub ends_at_prose: bool,
    /// The indices in `tokens` of the moves of the main line.
    moves: Vec<usize>,
}

/// The texts of a puzzle's comments that have a line to themselves, in runs of consecutive lines.
pub(crate) fn comment_runs<'a>(document: &'a Document, puzzle: &Puzzle) -> Vec<Vec<&'a str>> {
    let (source, comments) = (&document.source, &document.tree.comments);
    let before = |offset| comments.partition_point(|comment| comment.start < offset);
    let starts_its_line = |comment: &Span| {
        let line = source.line_span(source.line_of(comment.start));
        source.slice(Span { end: comment.start, ..line }).trim().is_empty()
    };
    let own = &comments[before(puzzle.span.start)..before(puzzle.span.end)];
    let own: Vec<Span> = own.iter().copied().filter(starts_its_line).collect();
    let runs = own.chunk_by(|above, below| source.line_of(above.start) + 1 == source.line_of(below.start));
    runs.map(|run| run.iter().map(|&comment| &source.slice(comment)[1..]).collect()).collect()
}

/// The name and the value of the tag that is all of a `comment`.
pub(crate) fn tag_in(comment: &str) -> Option<(String, String)> {
    let source = Source::of_text("", None, comment.into());
    let [Token { tag: Some(tag), .. }] = Vec::from_iter(tokens(&source, 0))[..] else { return None };
    Some((source.slice(tag.name).into(), tag.text(&source)))
}

impl Annotations {
    /// Reads the move text in a run of comment lines, if it has any. The author's own lines above and below it are
    /// left out.
    pub(super) fn read(lines: &[&str]) -> Option<Self> {
        let source_of = |text: String| Source::of_text("", None, text);
        let is_prose = |line: &&str| {
            // A line may end in the middle of a move, as in `32-`. A square is added so that the move still parses.
            let rest = if line.trim_end().ends_with(is_joint) { "1" } else { "" };
            let line = source_of(format!("{line}{rest}"));
            let found: Vec<Token> =
                tokens(&line, 0).take_while(|token| token.rule != Rule::line_comment).collect();
            found.is_empty() || main_line(&found).any(|index| is_stray(&found[index]))
        };
        let source = source_of(lines.iter().copied().skip_while(is_prose).collect::<Vec<_>>().join("\n"));
        let mut tokens: Vec<Token> = tokens(&source, 0).collect();
        let stray = main_line(&tokens).map(|index| &tokens[index]).find(|token| is_stray(token));
        let unclosed = tokens.iter().find(|token| token.is_unclosed_comment(&source));
        let end = stray.into_iter().chain(unclosed).map(|token| token.span.start).min();
        if let Some(end) = end {
            let line = source.line_span(source.line_of(end));
            tokens.retain(|token| token.span.start < line.start);
        }
        let moves: Vec<usize> =
            main_line(&tokens).filter(|&index| tokens[index].rule == Rule::play).collect();
        if moves.is_empty() {
            tokens.retain(|token| token.rule == Rule::comment);
        }
        (!tokens.is_empty()).then(|| Self {
            source: Arc::new(source),
            tokens,
            ends_at_prose: end.is_some(),
            moves,
        })
    }

    /// The standard names of the main line's moves, up to the first that is illegal in `problem`.
    pub(super) fn line(&self, problem: &Composition) -> Vec<Text> {
        let mut problem = problem.clone();
        let steps = self.moves.iter().map(|&index| self.source.slice(self.tokens[index].span));
        steps.map_while(|step| problem.make_move(step, 0).ok()).collect()
    }

    /// The length of the common prefix of the main line and `line`.
    pub(super) fn shared(&self, problem: &Composition, line: &[Text]) -> usize {
        self.line(problem).iter().zip(line).take_while(|(own, other)| own == other).count()
    }

    /// Keeps only the first `moves` moves of the main line, with their annotations. Returns whether anything was
    /// dropped.
    pub(super) fn truncate(&mut self, moves: usize) -> bool {
        let Some(&end) = self.moves.get(moves) else { return false };
        self.tokens.truncate(end);
        self.moves.truncate(moves);
        true
    }
}

/// The indices of the tokens outside all variations.
fn main_line(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&index| {
        let is_outside = depth == 0;
        match tokens[index].rule {
            Rule::open => depth += 1,
            Rule::close if !is_outside => depth -= 1,
            _ => {}
        }
        is_outside
    })
}

/// Whether `token` cannot occur in a main line.
fn is_stray(token: &Token) -> bool {
    matches!(token.rule, Rule::junk | Rule::tag | Rule::broken_tag | Rule::result | Rule::close)
}
