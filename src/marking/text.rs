//! The rows of a list of attempts, and the words of one.

use std::borrow::Cow;

use pest::Parser;

use crate::syntax::{Text, normalized, unescaped};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/answers.pest"]
struct Grammar;

pub struct Row<'a> {
    /// Where it starts in the text.
    pub offset: u32,
    pub label: Option<Cow<'a, str>>,
    pub attempt: Cow<'a, str>,
}

/// Those that are not blank. Of several cells the first is the label, and the others are steps.
pub fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut next = 0;
    let all = std::iter::from_fn(move || {
        let rest = Some(&text[next..]).filter(|rest| !rest.is_empty())?;
        let (offset, row) = (next as u32, Grammar::parse(Rule::row, rest).ok()?.next()?);
        next += row.as_str().len();
        let cells = row.into_inner().map(|cell| match cell.as_rule() {
            Rule::quoted_cell => Cow::from(cell.as_str().trim().replace("\"\"", "\"")),
            _ => cell.as_str().trim().into(),
        });
        let mut cells = Vec::from_iter(cells);
        let label = (cells.len() > 1).then(|| cells.remove(0)).filter(|label| !label.is_empty());
        cells.retain(|cell| !cell.is_empty());
        let attempt = if cells.len() == 1 { cells.remove(0) } else { cells.join(", ").into() };
        Some(Row { offset, label, attempt })
    });
    all.filter(|row| row.label.is_some() || !row.attempt.is_empty())
}

#[derive(Clone)]
pub struct Word {
    pub text: Text,
    pub is_quoted: bool,
    /// More than a space stands before it: an arrow, a comma or a bracket.
    pub is_set_apart: bool,
}

/// A mark such as `>` is a word too if it `is_a_name`.
pub fn words(attempt: &str, is_a_name: impl Fn(&str) -> bool) -> Vec<Word> {
    let (mut words, mut is_set_apart) = (Vec::new(), false);
    for token in Grammar::parse(Rule::steps, attempt).into_iter().flatten() {
        let (written, rule) = (token.as_str(), token.as_rule());
        let text = match rule {
            Rule::string => normalized(&unescaped(written)),
            Rule::other_string => {
                let mut inside = written.chars();
                let _quotes = (inside.next(), inside.next_back());
                normalized(inside.as_str())
            }
            Rule::word => normalized(written),
            Rule::mark if is_a_name(written) => written.into(),
            _ => {
                is_set_apart = true;
                continue;
            }
        };
        let is_quoted = matches!(rule, Rule::string | Rule::other_string);
        words.push(Word { text, is_quoted, is_set_apart: std::mem::take(&mut is_set_apart) });
    }
    words
}
