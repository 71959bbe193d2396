//! Reads the edges of a list.

use super::header::{self, Columns};
use super::lines::{self, Line, several_edges};
use crate::convert::{fault, read_cost};
use crate::search::Cost;
use crate::syntax::{Text, normalized};
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

pub(super) struct Edge {
    pub ends: [Text; 2],
    pub cost: Option<Cost>,
    /// Whether it goes one way, if an arrow or a column says.
    pub is_one_way: Option<bool>,
}

/// Returns the edges, and adds clauses on how their costs were read to `remarks`.
pub(super) fn read(
    source: &Source,
    route_ends: [&str; 2],
    remarks: &mut Vec<String>,
) -> Result<Vec<Edge>, Diagnostic> {
    let mut lines = lines::read(source)?;
    let columns = header::take(&mut lines, route_ends)?;
    let mut rounded = 0;
    let edges = lines.iter().map(|line| edge(line, &columns, &mut rounded)).collect::<Result<_, _>>()?;
    if let Some(headings) = columns.headings.filter(|headings| headings.len() > 2 && !lines.is_empty()) {
        remarks.push(
            columns.cost.map_or("with no costs".into(), |cost| {
                format!("with the costs in {}", quoted(&headings[cost]))
            }),
        );
    }
    remarks.extend((rounded > 0).then(|| format!("{} rounded to six places", counted(rounded, "cost"))));
    Ok(edges)
}

fn edge(
    &Line { span, ref cells, is_one_way }: &Line,
    columns: &Columns,
    rounded: &mut usize,
) -> Result<Edge, Diagnostic> {
    let cell = |column: usize| cells.get(column).filter(|cell| !cell.is_empty());
    if cell(columns.ends[0]).is_some_and(|first| first.ends_with(':')) {
        return Err(several_edges(span));
    }
    let ([Some(from), Some(to)], true) =
        (columns.ends.map(cell), columns.headings.is_some() || cells.len() <= 3)
    else {
        let message = format!(
            "an edge is two nodes and perhaps a cost, but this line has {}",
            counted(cells.len(), "field")
        );
        return Err(fault(span, message).help(
            "put a name with spaces in quotes; in a wider table, head the columns `from`, `to` and `cost`",
        ));
    };
    let cost = columns.cost.map(|column| {
        cost_of(
            cell(column).ok_or_else(|| fault(span, "this edge has no cost, though others have"))?,
            span,
            rounded,
        )
    });
    let direction = columns.direction.and_then(cell).and_then(|word| match &*word.to_lowercase() {
        "directed" | "yes" | "true" => Some(true),
        "undirected" | "no" | "false" => Some(false),
        _ => None,
    });
    Ok(Edge {
        ends: [from, to].map(|name| normalized(name)),
        cost: cost.transpose()?,
        is_one_way: is_one_way.or(direction),
    })
}

/// Reads a cost, which may have a decimal comma. One that a program has printed with too many places is rounded.
fn cost_of(written: &str, span: Span, rounded: &mut usize) -> Result<Cost, Diagnostic> {
    if written.split_once(',').is_some_and(|(_, after)| after.len() == 3) {
        return Err(fault(
            span,
            format!("the comma in {} could mark thousands or decimals", quoted(written)),
        ));
    }
    let decimal = written.replacen(',', ".", 1);
    read_cost(&decimal, span).or_else(|refusal| {
        let number = decimal.parse::<f64>().ok().filter(|number| number.is_finite()).ok_or(refusal)?;
        let digits = format!("{number:.6}");
        *rounded += usize::from(digits.parse() != Ok(number));
        read_cost(&digits, span)
    })
}
