//! How the steps of a solution are written.

use crate::source::Span;
use crate::syntax::{Text, Token, characters};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Each step is a word.
    Words,
    /// Each step is one character, so the spaces may be left out.
    Characters,
    /// Two sides take turns, and each pair of moves may have its number before it.
    NumberedMoves,
}

impl Notation {
    /// For a puzzle with one player, whose only steps have these names.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a Text>) -> Self {
        match names.into_iter().map(|name| name.chars().count() == 1).min() {
            Some(true) => Notation::Characters,
            _ => Notation::Words,
        }
    }

    /// The steps that one token of a solution stands for, each with its place. A move's number stands for none.
    pub fn steps_in(self, token: Token, text: &str) -> Vec<(Text, Span)> {
        let written = &text[token.span.range()];
        match (self, after_move_number(written)) {
            (Notation::Characters, _) => {
                let step = |(character, span)| (Text::from_iter([character]), span);
                characters(token, text).into_iter().map(step).collect()
            }
            (Notation::NumberedMoves, Some("")) => Vec::new(),
            (Notation::NumberedMoves, Some(step)) => {
                vec![(step.into(), token.span.slice(written.len() - step.len()..written.len()))]
            }
            _ => vec![(token.value(text), token.span)],
        }
    }

    /// The step at `place`, counted from 1, with its number as readers count.
    pub fn numbered(self, place: usize, step: &str) -> String {
        match self {
            Notation::Words | Notation::Characters => format!("{place}. {step}"),
            Notation::NumberedMoves if place % 2 == 1 => format!("{}. {step}", place.div_ceil(2)),
            Notation::NumberedMoves => format!("{}… {step}", place / 2),
        }
    }
}

/// What follows `12.` or `12...`, if `written` starts so.
pub fn after_move_number(written: &str) -> Option<&str> {
    let rest = written.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.')?;
    Some(rest.trim_start_matches('.'))
}
