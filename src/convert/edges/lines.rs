//! Cuts a list of edges into lines of cells: a CSV file, or one edge a line with spaces or with an arrow.

use foldhash::HashSet;

use crate::convert::fault;
use crate::session::marking::{Record, records};
use crate::text::diagnostic::Diagnostic;
use crate::text::source::{Source, Span};

/// The marks between the nodes of an edge, each with whether the edge is one-way. A longer mark comes before its parts.
const ARROWS: [(&str, bool); 7] =
    [("<->", false), ("↔", false), ("-->", true), ("->", true), ("→", true), ("--", false), (" - ", false)];
const COMMENTS: [&str; 3] = ["#", "%", "//"];

pub(super) struct Line {
    pub span: Span,
    pub cells: Vec<String>,
    /// Whether its arrow goes one way, if it has an arrow.
    pub is_one_way: Option<bool>,
}

pub(super) fn several_edges(span: Span) -> Diagnostic {
    fault(span, "this line seems to have several edges, or a node with all its neighbours")
        .help("write one edge on each line, and put a name with spaces in quotes")
}

fn is_comment(text: &str) -> bool {
    COMMENTS.iter().any(|mark| text.trim_start().starts_with(mark))
}

/// The lines that are neither empty nor comments. The first of them shows what separates the cells.
pub(super) fn read(source: &Source) -> Result<Vec<Line>, Diagnostic> {
    let is_filled = |line: &Span| !source.slice(*line).trim().is_empty() && !is_comment(source.slice(*line));
    let filled = Vec::from_iter(crate::convert::lines(source).filter(is_filled));
    let Some(first) = filled.first().map(|&line| source.slice(line).trim()) else { return Ok(Vec::new()) };
    // Excel names the delimiter in a first line such as `sep=;`.
    let separated = first.strip_prefix("sep=").unwrap_or(first.trim_end_matches(';'));
    let delimiter = [b'\t', b';', b','].into_iter().find(|&one| separated.contains(char::from(one)));
    if ARROWS
        .iter()
        .any(|(arrow, _)| first.contains(arrow) && (delimiter.is_none() || arrow.contains(['>', '→'])))
    {
        return with_arrows(source, &filled);
    }
    let line = |Record { offset, mut cells }| {
        let rest = &source.text[offset as usize..];
        let span =
            Span::new(offset as usize, offset as usize + rest.find(['\r', '\n']).unwrap_or(rest.len()));
        if delimiter.is_none() {
            // NetworkX writes a cost as `{'weight': 3}`.
            cells.retain(|cell| !matches!(&**cell, "" | "{}" | "{'weight':"));
            cells.truncate(cells.iter().position(|cell| COMMENTS.contains(&&**cell)).unwrap_or(cells.len()));
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let cells = cells.iter().map(|cell| bare(cell)).collect();
        (!is_comment(rest) && !rest.starts_with("sep=")).then_some(Line { span, cells, is_one_way: None })
    };
    Ok(records(&source.text, 0, delimiter.unwrap_or(b' ')).filter_map(line).collect())
}

/// `cell` without the quotes and brackets that it has in a program's list of tuples.
fn bare(cell: &str) -> String {
    let inside = cell.trim().trim_start_matches(['(', '[']);
    let inside = if inside.contains(['(', '[']) { inside } else { inside.trim_end_matches([')', ']', '}']) };
    let unquoted = ['\'', '"'].into_iter().find_map(|quote| inside.strip_prefix(quote)?.strip_suffix(quote));
    unquoted.unwrap_or(inside).into()
}

/// Reads lines such as `A -> B: 3` and `A -- B 3`.
fn with_arrows(source: &Source, spans: &[Span]) -> Result<Vec<Line>, Diagnostic> {
    let halves = |&span: &Span| {
        let text =
            source.slice(span).split(" # ").next().unwrap_or_default().trim().trim_end_matches([';', ',']);
        let split =
            ARROWS.iter().find_map(|&(arrow, is_one_way)| Some((text.split_once(arrow)?, is_one_way)));
        let ((from, rest), is_one_way) =
            split.ok_or_else(|| fault(span, "this line has no arrow, though the first has"))?;
        Ok((span, from.trim(), rest.trim(), is_one_way))
    };
    let halves = spans.iter().map(halves).collect::<Result<Vec<_>, Diagnostic>>()?;
    let starts = HashSet::from_iter(halves.iter().map(|&(_, from, ..)| from));
    let before_a_number =
        |text| str::rsplit_once(text, ' ').filter(|(_, last)| bare(last).parse::<f64>().is_ok());
    // If some node is called `Room 1`, a number after a space is no cost.
    let has_numbered_names = starts.iter().any(|&name| before_a_number(name).is_some());
    let mut lines = Vec::new();
    for (span, from, rest, is_one_way) in halves {
        let priced =
            rest.rsplit_once([':', '=', ',', '\t']).or(before_a_number(rest).filter(|_| !has_numbered_names));
        let to = priced.map_or(rest, |(to, _)| to.trim());
        let is_a_list =
            to.contains('|') || to.contains(' ') && to.split(' ').any(|word| starts.contains(word));
        if !to.starts_with('"')
            && !starts.contains(to)
            && (is_a_list || ARROWS.iter().any(|(arrow, _)| to.contains(arrow)))
        {
            return Err(several_edges(span));
        }
        let cells = [from, to].into_iter().chain(priced.map(|(_, cost)| cost)).map(bare).collect();
        lines.push(Line { span, cells, is_one_way: Some(is_one_way) });
    }
    Ok(lines)
}
