//! What a row of `cells`, `board` or `goal` holds: words, gaps and wildcards.

use std::ops::Range;

use super::context::{Checked, Context};
use super::statements::Statement;
use crate::syntax::{Rule, Text, Token, Tokens, characters, read_line};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

#[derive(Debug, PartialEq, Eq)]
pub enum Item {
    Gap,
    Any,
    Word(Text),
}

pub type Placed = (Item, Span);

impl Item {
    fn of_character(character: char) -> Self {
        match character {
            '.' => Item::Gap,
            '?' => Item::Any,
            _ => Item::Word(Text::from_iter([character])),
        }
    }

    fn of_token(token: Token, text: &str) -> Self {
        match &text[token.span.range()] {
            "." => Item::Gap,
            "?" => Item::Any,
            _ => Item::Word(token.value(text)),
        }
    }
}

/// Reads a row of names, gaps and wildcards that are separated by spaces.
pub fn read_items(row: Span, cx: &mut Context) -> Checked<Vec<Placed>> {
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

/// The indices of a row's items, and its span.
pub type ItemRow = (Range<usize>, Span);

/// Reads all the items of a `board` or a `goal`, and says which of them each row holds. If every row is written without
/// spaces, and the rows `may_be_unspaced`, each character is an item.
pub fn read_item_rows(
    statement: &Statement,
    may_be_unspaced: bool,
    cx: &mut Context,
) -> Checked<(Vec<Placed>, Vec<ItemRow>)> {
    let spans = statement.rows();
    let rows = cx.each(spans, |cx, &row| cx.read(Rule::item_row, row))?;
    let unspaced = may_be_unspaced && rows.iter().all(|row| matches!(row[..], [run] if !run.is_quoted()));
    let mut items = Vec::with_capacity(rows.iter().map(|row| row.len()).sum());
    let rows = cx.strictly(|cx| {
        let mut read_row = |(tokens, &span): (&Tokens, &Span)| {
            let first = items.len();
            for &token in tokens {
                let written = &cx.text[token.span.range()];
                if unspaced {
                    items.extend(
                        characters(token, cx.text).into_iter().map(|(c, at)| (Item::of_character(c), at)),
                    );
                } else if written.len() > 1 && !token.is_quoted() && written.contains(['.', '?']) {
                    cx.report(joined_mark(token, cx));
                } else {
                    items.push((Item::of_token(token, cx.text), token.span));
                }
            }
            (first..items.len(), span)
        };
        Ok(rows.iter().zip(spans).map(&mut read_row).collect())
    })?;
    Ok((items, rows))
}

fn joined_mark(token: Token, cx: &Context) -> Diagnostic {
    let message = format!("{} joins `.` or `?` to something else", quoted(&cx.text[token.span.range()]));
    Diagnostic::new(Code::BadItem, token.span, message)
        .help("set them apart with spaces, or put the whole word in quotes")
}
