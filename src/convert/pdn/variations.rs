//! Reads the variations and the marks of strength in PDN move text, for an `expect solution`, and puts comments
//! back among them.

use foldhash::HashMap;

use super::comment::braced;
use super::token::{Rule, Token};
use crate::kinds::draughts::Composition;
use crate::model::{GameSolver, PuzzleRules, Variations, WrittenLines, moves_in};
use crate::syntax::Text;
use crate::text::source::Source;

/// The marks for which the numeric annotation glyphs `$1` to `$6` stand.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The lines of `tokens` that are legal in `problem`, in standard notation, and whether they say all that the tokens do.
/// A variation is left out if it has text that is not a legal move. So is a `?` on a solver's move in the main line.
pub(super) fn read(tokens: &[Token], source: &Source, problem: &Composition) -> (Variations, bool) {
    let mut is_whole = true;
    let words = tokens.iter().filter_map(|token| {
        let text = source.slice(token.span);
        let glyph = || GLYPHS.get(text.strip_prefix('$')?.parse::<usize>().ok()?.checked_sub(1)?).copied();
        let word = match token.rule {
            Rule::play | Rule::number | Rule::open | Rule::close => Some(text),
            Rule::strength => Some(text.trim_matches(['(', ')'])),
            Rule::nag => glyph(),
            Rule::comment | Rule::line_comment => None,
            _ => Some("unreadable"),
        };
        is_whole &=
            word.is_some() && !text.ends_with('*') && (token.rule != Rule::strength || word == Some(text));
        Some((Text::from(word?.replace(char::is_whitespace, "")), token.span))
    });
    let mut lines = WrittenLines::read(&moves_in(words)).map(|read| read.variations).unwrap_or_default();
    let count = lines.0.len();
    lines.retain(|line| problem.standard_line(&line.steps).map(|steps| line.steps = steps).is_ok());
    let is_misplaced = |&index: &usize| lines.0[0].is_try(index) && problem.is_solvers_step(index);
    for index in Vec::from_iter((0..lines.main_line().len()).filter(is_misplaced)) {
        lines.0[0].set_mark(index, "");
        is_whole = false;
    }
    let is_whole = is_whole && count > 0 && lines.0.len() == count;
    (lines, is_whole)
}

/// Writes `lines` as move text, with the comments that `tokens` have at the same moves. Also returns whether any of
/// those comments is at a move that `lines` lack.
pub(super) fn with_comments(
    lines: &Variations,
    tokens: &[Token],
    source: &Source,
    problem: &Composition,
) -> (String, bool) {
    let (mut comments, mut steps, mut outer) =
        (HashMap::<_, String>::default(), Vec::<Text>::new(), Vec::new());
    for token in tokens {
        match token.rule {
            Rule::play => steps.push(source.slice(token.span).trim_end_matches('*').into()),
            Rule::open => {
                outer.push(steps.clone());
                steps.pop();
            }
            Rule::close => steps = outer.pop().unwrap_or_default(),
            Rule::comment | Rule::line_comment => {
                *comments.entry(problem.standard_line(&steps).ok()).or_default() +=
                    &format!(" {}", braced(source.slice(token.inside())));
            }
            _ => {}
        }
    }
    let (mut take, mut lines) =
        (|steps: &[Text]| comments.remove(&Some(steps.into())).unwrap_or_default(), lines.clone());
    let opening = take(&[]);
    for line in &mut lines.0 {
        line.steps = problem.standard_steps(&line.steps);
        for index in line.fork..line.steps.len() {
            line.set_mark(index, &(line.mark(index).to_string() + &take(&line.steps[..=index])));
        }
    }
    (format!("{opening} {}", lines.written(false, "...")), !comments.is_empty())
}
