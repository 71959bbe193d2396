//! The words of an attempt.

use pest::Parser;

use crate::syntax::{Text, normalized, unescaped};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/answers.pest"]
struct Grammar;

#[derive(Clone)]
pub(super) struct Word {
    pub text: Text,
    pub is_quoted: bool,
    /// The word is separated from the previous one by more than a space: by an arrow, a comma or a bracket.
    pub is_set_apart: bool,
}

/// Splits `attempt` into words. A mark such as `>` is a separator, unless `is_a_name` says that it names a step.
pub(super) fn words(attempt: &str, is_a_name: impl Fn(&str) -> bool) -> Vec<Word> {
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
