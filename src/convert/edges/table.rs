//! Reads the rows of a list of edges: a CSV file with or without a header, or one edge a line with spaces or arrows.

use crate::convert::{lines, read_cost};
use crate::search::Cost;
use crate::session::marking::{Record, records};
use crate::syntax::{Text, is_number, normalized};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

/// The usual headings of the columns of an edge's start, its end and its cost, without their spaces and punctuation.
const HEADINGS: [&str; 3] = [
    "from source src start origin tail node1 nodea city1 citya fromnode fromcity startnode",
    "to target dst dest destination end head node2 nodeb city2 cityb tonode tocity endnode",
    "cost weight distance dist length km distancekm miles time value",
];
/// The marks between the nodes of an edge, each with whether the edge is one-way. A longer mark comes before its parts.
const ARROWS: [(&str, bool); 7] =
    [("<->", false), ("↔", false), ("-->", true), ("->", true), ("→", true), ("--", false), (" - ", false)];
const COMMENTS: [&str; 3] = ["#", "%", "//"];

pub(super) struct Edge {
    pub ends: [Text; 2],
    pub cost: Option<Cost>,
    /// Whether its arrow goes one way, if it has an arrow.
    pub is_one_way: Option<bool>,
}

struct Line {
    span: Span,
    cells: Vec<String>,
    is_one_way: Option<bool>,
}

fn fault(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadLine, span, message)
}

/// Returns the edges, and how many of their costs were rounded.
pub(super) fn read(source: &Source) -> Result<(Vec<Edge>, usize), Diagnostic> {
    let mut lines = split(source);
    let columns = take_header(&mut lines)?;
    let (mut edges, mut rounded) = (Vec::new(), 0);
    let has_costs = lines.iter().any(|line| line.cells.get(columns.map_or(2, |[.., cost]| cost)).is_some());
    for Line { span, cells, is_one_way } in lines {
        let [from, to, cost] =
            columns.unwrap_or([0, 1, 2]).map(|column| cells.get(column).filter(|cell| !cell.is_empty()));
        let (Some(from), Some(to), true) = (from, to, columns.is_some() || cells.len() <= 3) else {
            return Err(fault(span, format!("an edge is two nodes and perhaps a cost, but this line has {}", counted(cells.len(), "field")))
                .help("put a name with spaces in quotes; in a wider table, head the columns `from`, `to` and `cost`"));
        };
        if cost.is_none() && has_costs && is_one_way.is_none() {
            return Err(fault(span, "this edge has no cost, though others have"));
        }
        let cost = cost.map(|written| cost_of(written, span, &mut rounded)).transpose()?;
        edges.push(Edge { ends: [from, to].map(|name| normalized(name)), cost, is_one_way });
    }
    Ok((edges, rounded))
}

/// The lines that are neither empty nor comments. The first of them shows what separates the cells.
fn split(source: &Source) -> Vec<Line> {
    let is_comment = |text: &str| COMMENTS.iter().any(|mark| text.trim_start().starts_with(mark));
    let mut filled = lines(source)
        .filter(|&line| !source.slice(line).trim().is_empty() && !is_comment(source.slice(line)))
        .peekable();
    let Some(first) = filled.peek().map(|&line| source.slice(line).trim()) else { return Vec::new() };
    // Excel names the delimiter in a first line such as `sep=;`.
    let is_cell = |text: &str| !is_comment(text) && !text.starts_with("sep=");
    let delimiter = [b'\t', b';', b','].into_iter().find(|&one| {
        first.trim_end_matches(';').contains(char::from(one)) || first == "sep=;" && one == b';'
    });
    if ARROWS
        .iter()
        .any(|(arrow, _)| first.contains(arrow) && (delimiter.is_none() || arrow.contains(['>', '→'])))
    {
        return filled.map(|span| with_arrow(source.slice(span), span)).collect();
    }
    let line = |Record { offset, mut cells }| {
        let rest = &source.text[offset as usize..];
        let span =
            Span::new(offset as usize, offset as usize + rest.find(['\r', '\n']).unwrap_or(rest.len()));
        cells.retain(|cell| delimiter.is_some() || !cell.is_empty());
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        is_cell(rest).then(|| Line {
            span,
            cells: cells.iter().map(|cell| bare(cell)).collect(),
            is_one_way: None,
        })
    };
    records(&source.text, 0, delimiter.unwrap_or(b' ')).filter_map(line).collect()
}

/// `cell` without the quotes and brackets that it has in a program's list of tuples.
fn bare(cell: &str) -> String {
    let inside = cell.trim_start_matches(['(', '[']);
    let inside = if inside.contains(['(', '[']) { inside } else { inside.trim_end_matches([')', ']']) };
    let unquoted = ['\'', '"'].into_iter().find_map(|quote| inside.strip_prefix(quote)?.strip_suffix(quote));
    unquoted.unwrap_or(inside).into()
}

/// Reads a line such as `A -> B: 3` or `A -- B 3`.
fn with_arrow(text: &str, span: Span) -> Line {
    let text = text.trim().trim_end_matches([';', ',']);
    let split = ARROWS.iter().find_map(|&(arrow, is_one_way)| Some((text.split_once(arrow)?, is_one_way)));
    let Some(((from, rest), is_one_way)) = split else {
        return Line { span, cells: vec![text.into()], is_one_way: None };
    };
    let is_cost = |(to, cost): &(&str, &str)| !to.trim().is_empty() && bare(cost).parse::<f64>().is_ok();
    let priced = rest.rsplit_once([':', '=', ',', '\t']).or_else(|| rest.rsplit_once(' ').filter(is_cost));
    let cells = priced.map_or(vec![from, rest], |(to, cost)| vec![from, to, cost]);
    Line {
        span,
        cells: cells.into_iter().map(|cell| bare(cell.trim())).collect(),
        is_one_way: Some(is_one_way),
    }
}

/// Removes the first line if it is no edge. Returns the columns of the ends and the cost, if its headings name them.
fn take_header(lines: &mut Vec<Line>) -> Result<Option<[usize; 3]>, Diagnostic> {
    let [first, rest @ ..] = &lines[..] else { return Ok(None) };
    let headed = HEADINGS.map(|usual| {
        let is_usual = |cell: &String| {
            usual
                .split(' ')
                .any(|word| *word == cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""))
        };
        first.cells.iter().position(is_usual)
    });
    let has_number = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    let is_a_node = |cell: &String| rest.iter().any(|line| line.cells.contains(cell));
    let counts_the_edges =
        matches!(&first.cells[..], [nodes, edges] if is_number(nodes) && *edges == rest.len().to_string());
    let columns = match headed {
        _ if first.is_one_way.is_some() => return Ok(None),
        [Some(from), Some(to), cost] if !is_a_node(&first.cells[from]) && !is_a_node(&first.cells[to]) => {
            let only_other = (first.cells.len() == 3)
                .then(|| 3 - from - to)
                .filter(|&other| rest.iter().any(|line| line.cells.get(other).is_some_and(has_number)));
            Some([from, to, cost.or(only_other).unwrap_or(usize::MAX)])
        }
        _ if first.cells.len() == 3 && !has_number(&first.cells[2]) && !first.cells.iter().any(is_a_node) => {
            None
        }
        _ if counts_the_edges && rest.iter().all(|line| line.cells.len() == 3) && !rest.is_empty() => None,
        _ if counts_the_edges && has_nodes(rest, &first.cells[0]) => {
            return Err(fault(
                first.span,
                "this line could be an edge, or the numbers of nodes and of edges",
            )
            .help("delete it if it is no edge, and otherwise put the line `from to` above it"));
        }
        _ => return Ok(None),
    };
    lines.remove(0);
    Ok(columns)
}

/// Whether `count`, in digits, is at least the number of nodes in `lines`.
fn has_nodes(lines: &[Line], count: &str) -> bool {
    let nodes = foldhash::HashSet::from_iter(lines.iter().flat_map(|line| &line.cells));
    count.parse().is_ok_and(|count: usize| count >= nodes.len())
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
