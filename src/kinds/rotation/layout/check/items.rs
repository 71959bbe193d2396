//! What a row of `cells`, `board` or `goal` holds: words, gaps and wildcards.

use crate::model::schema::{Checked, Context};
use crate::syntax::{Rule, Text, Token, read_line};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Item {
    Gap,
    Any,
    Word(Text),
}

pub(super) type Placed = (Item, Span);

impl Item {
    pub(crate) fn of_character(character: char) -> Self {
        match character {
            '.' => Item::Gap,
            '?' => Item::Any,
            _ => Item::Word(Text::from_iter([character])),
        }
    }

    pub(crate) fn of_token(token: Token, text: &str) -> Self {
        match &text[token.span.range()] {
            "." => Item::Gap,
            "?" => Item::Any,
            _ => Item::Word(token.value(text)),
        }
    }
}

/// Reads a row of names, gaps and wildcards that are separated by spaces.
pub(crate) fn read_items(row: Span, cx: &mut Context) -> Checked<Vec<Placed>> {
    let tokens = cx.read(Rule::item_row, row)?;
    cx.each(tokens, |cx, token| {
        let item = Item::of_token(token, cx.text);
        if matches!(item, Item::Word(_))
            && !token.is_quoted()
            && read_line(Rule::one_name, cx.text, token.span).is_err()
        {
            return cx.fail(joined_mark(token, cx));
        }
        Ok((item, token.span))
    })
}

pub(crate) fn joined_mark(token: Token, cx: &Context) -> Diagnostic {
    let message = format!("{} joins `.` or `?` to something else", quoted(&cx.text[token.span.range()]));
    Diagnostic::new(Code::BadItem, token.span, message)
        .help("set them apart with spaces, or put the whole word in quotes")
}
