//! Reads the statements that give numbers to the nodes of a graph or the cells of a layout, in rows of `NAME: …`.

use foldhash::HashMap;

use super::context::{Checked, Context};
use super::statements::Statement;
use crate::model::scene::Coordinates;
use crate::search::Cost;
use crate::syntax::{Text, Token, read_line};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

const MAX_COORDINATE: Cost = Cost::whole(1_000_000_000_000);

/// The value that a statement gives to one name, if any, and where that is written.
pub type Entry<T> = Option<(T, Span)>;

/// The names that a statement may give values to.
pub trait Names {
    fn names(&self) -> &[Text];

    /// The index of the name that `token` has. An unknown name is reported.
    fn index_of(&self, token: Token, cx: &mut Context) -> Checked<usize>;

    /// Reads rows in which `value_count` numbers follow each colon. The result has an entry for every name.
    fn entries<T: Clone>(
        &self,
        statement: &Statement,
        value_count: usize,
        read: impl Fn(&[Token], &mut Context) -> Checked<T>,
        cx: &mut Context,
    ) -> Checked<Vec<Entry<T>>> {
        let mut entries: Vec<Entry<T>> = vec![None; self.names().len()];
        let mut enter = |cx: &mut Context, tokens: &[Token]| {
            let (index, value) = (self.index_of(tokens[0], cx), read(&tokens[2..], cx));
            let (index, span) = (index?, tokens[0].span.to(tokens[1 + value_count].span));
            let Some((_, first)) = entries[index].replace((value?, span)) else { return Ok(()) };
            let message =
                format!("{} is in `{}` twice", quoted(&self.names()[index]), statement.form.keyword);
            cx.fail(
                Diagnostic::new(Code::DuplicateName, tokens[0].span, message)
                    .related(first, "first given here"),
            )
        };
        cx.each(statement.rows(), |cx, &row| {
            let tokens = read_line(statement.form.row_rule, cx.text, row)
                .map_err(|error| cx.report(statement.form.with_usage(error)))?;
            cx.each(tokens.chunks(2 + value_count), &mut enter).map(drop)
        })?;
        Ok(entries)
    }

    /// Reads a `places` statement, and warns of two names that have the same place.
    fn places(&self, statement: &Statement, cx: &mut Context) -> Checked<Vec<Option<Coordinates>>> {
        let pair =
            |tokens: &[Token], cx: &mut Context| Ok([coordinate(tokens[0], cx)?, coordinate(tokens[1], cx)?]);
        let (entries, mut taken) = (self.entries(statement, 2, pair, cx)?, HashMap::default());
        let mut given = Vec::from_iter(
            self.names().iter().zip(&entries).filter_map(|(name, &entry)| Some((name, entry?))),
        );
        given.sort_on(|&(_, (_, span))| span);
        for (name, (place, span)) in given {
            if let Some((other, other_span)) = taken.insert(place, (name, span)) {
                let message = format!("{} is in the same place as {}", quoted(name), quoted(other));
                let diagnostic =
                    Diagnostic::new(Code::SamePlace, span, message).related(other_span, "placed here");
                cx.report(diagnostic.help("one would hide the other in a picture"));
            }
        }
        Ok(entries.into_iter().map(|entry| Some(entry?.0)).collect())
    }
}

/// Reads a number that may be negative, in millionths.
fn coordinate(token: Token, cx: &mut Context) -> Checked<i64> {
    let written = &cx.text[token.span.range()];
    let sign = written.len() - written.trim_start_matches(['-', '−']).len();
    let digits = Token { span: token.span.slice(sign..written.len()), ..token };
    let size = cx.cost_up_to(digits, MAX_COORDINATE, "a coordinate is")?.millionths() as i64;
    Ok(if sign > 0 { -size } else { size })
}
