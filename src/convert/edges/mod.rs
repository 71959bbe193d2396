//! Imports a list of edges as one `graph`.

mod header;
mod lines;
mod table;

use foldhash::HashSet;
use table::Edge;

use super::{Imported, block_head};
use crate::kinds::graph;
use crate::syntax::{Text, normalized, spell};
use crate::text::prose::{quoted, suggestion};
use crate::text::source::Source;

pub struct Options<'a> {
    pub from: &'a str,
    pub to: &'a str,
    /// Whether the edges without arrows are one-way, if the user says so.
    pub is_directed: Option<bool>,
}

/// Fails, with the reason, if one of the ends is no node of the graph.
pub fn import(source: &Source, options: &Options) -> Result<Imported, String> {
    Imported::from(source, |imported| {
        let edges = table::read(source, [options.from, options.to], &mut imported.remarks)
            .map_err(|fault| imported.diagnostics.push(fault))
            .unwrap_or_default();
        if edges.is_empty() {
            return Ok(());
        }
        let (from, to) = (node(&edges, "--from", options.from)?, node(&edges, "--to", options.to)?);
        let is_directed = options.is_directed.unwrap_or_else(|| has_opposite_edges(&edges));
        if options.is_directed.is_none() && edges.iter().any(|edge| edge.is_one_way.is_none()) {
            imported.remarks.push(String::from(match is_directed {
                true => "with one-way edges, since some are listed both ways (see `--undirected`)",
                false => "with two-way edges (see `--directed`)",
            }));
        }
        imported.puzzles = 1;
        imported.draft.block(block_head(&graph::KIND, source), |draft| {
            draft.block("edges", |draft| {
                for Edge { ends: [start, end], cost, is_one_way } in &edges {
                    let arrow = if is_one_way.unwrap_or(is_directed) { "->" } else { "--" };
                    let cost = cost.map_or(String::new(), |cost| format!(": {cost}"));
                    draft.line(format_args!("{} {arrow} {}{cost}", spell(start), spell(end)));
                }
            });
            draft.line(format_args!("from {}", spell(&from)));
            draft.line(format_args!("to {}", spell(&to)));
        });
        Ok(())
    })
}

fn node(edges: &[Edge], option: &str, name: &str) -> Result<Text, String> {
    let (name, names) = (normalized(name), || edges.iter().flat_map(|edge| &edge.ends).map(Text::as_str));
    if names().any(|known| known == name) {
        return Ok(name);
    }
    let hint = suggestion(&name, names());
    Err(format!("`{option}` names {}, which no edge has{hint}", quoted(&name)))
}

/// Whether some edge is listed in both directions, which a list of two-way edges would not do.
fn has_opposite_edges(edges: &[Edge]) -> bool {
    let listed = HashSet::from_iter(edges.iter().map(|Edge { ends: [start, end], .. }| (start, end)));
    listed.iter().any(|&(start, end)| start != end && listed.contains(&(end, start)))
}
