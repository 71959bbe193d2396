//! Reads `places`, which says where pictures show the nodes.

use foldhash::HashMap;

use super::edges::{Edges, bounded_cost};
use crate::model::scene::Coordinates;
use crate::model::schema::{Checked, Context, Statement};
use crate::syntax::Token;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;

pub(super) fn read(
    statement: &Statement,
    edges: &Edges,
    cx: &mut Context,
) -> Checked<Vec<Option<Coordinates>>> {
    let pair =
        |tokens: &[Token], cx: &mut Context| Ok([coordinate(tokens[0], cx)?, coordinate(tokens[1], cx)?]);
    let (entries, mut taken) = (edges.entries(statement, 2, pair, cx)?, HashMap::default());
    let mut given =
        Vec::from_iter(edges.nodes.iter().zip(&entries).filter_map(|(name, &entry)| Some((name, entry?))));
    given.sort_by_key(|&(_, (_, span))| span);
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

/// Reads a number that may be negative, in millionths.
fn coordinate(token: Token, cx: &mut Context) -> Checked<i64> {
    let written = &cx.text[token.span.range()];
    let sign = written.len() - written.trim_start_matches(['-', '−']).len();
    let digits = Token { span: token.span.slice(sign..written.len()), ..token };
    let size = bounded_cost(digits, "a coordinate is", cx)?.millionths() as i64;
    Ok(if sign > 0 { -size } else { size })
}
