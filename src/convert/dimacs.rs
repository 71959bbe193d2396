//! The `.gr` files of the DIMACS shortest-path challenge: `c` comments, `p sp NODES ARCS`, and `a FROM TO COST`.

use super::fields::fields;
use super::{Imported, block_head, fault, read_cost};
use crate::document::formatter::Draft;
use crate::kinds::graph;
use crate::search::Cost;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::inert::on_one_line;
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

/// The nodes at which the route starts and ends. By default they are the first node and the last.
#[derive(Clone, Copy, Default)]
pub struct Ends {
    pub from: Option<u64>,
    pub to: Option<u64>,
}

#[derive(Default)]
struct GraphFile {
    comments: Vec<Span>,
    problem: Option<ProblemLine>,
    arcs: Vec<(u64, u64, Cost)>,
}

/// What the `p` line promises.
#[derive(Clone, Copy)]
struct ProblemLine {
    line: Span,
    nodes: u64,
    arcs: u64,
}

/// Imports the graph as one puzzle. Fails, with the reason, if one of the `ends` is no node of the graph.
pub fn import(source: &Source, ends: Ends) -> Result<Imported, String> {
    Imported::from(source, |imported| {
        let mut file = GraphFile::default();
        imported.diagnostics.extend(super::lines(source).filter_map(|line| file.read(source, line).err()));
        if imported.has_failed() || (file.arcs.is_empty() && file.problem.is_none()) {
            return Ok(());
        }
        imported.diagnostics.extend(file.miscount());
        imported.puzzles = 1;
        let ends = file.ends(ends)?;
        file.comments.iter().for_each(|&text| imported.draft.comment(&on_one_line(source.slice(text))));
        imported.draft.block(block_head(&graph::KIND, source), |draft| file.write(ends, draft));
        Ok(())
    })
}

impl GraphFile {
    fn read(&mut self, source: &Source, line: Span) -> Result<(), Diagnostic> {
        let text = source.slice(line).trim_start();
        if let Some(comment) = text.strip_prefix(['c', 'C']) {
            self.comments.push(Span { start: line.end - comment.len() as u32, ..line });
            return Ok(());
        }
        let fields: Vec<Span> = fields(source, line).take(5).collect();
        let Some(&first) = fields.first() else { return Ok(()) };
        match (&*source.slice(first).to_ascii_lowercase(), &fields[1..]) {
            ("a", &[from, to, cost]) => {
                self.arcs.push((
                    self.node(source, from)?,
                    self.node(source, to)?,
                    read_cost(source.slice(cost), cost)?,
                ));
                Ok(())
            }
            ("p", &[kind, nodes, arcs]) => self.read_problem(source, line, [kind, nodes, arcs]),
            ("a", _) => Err(fault(line, "an arc is written `a FROM TO COST`")),
            ("p", _) => Err(fault(line, "the problem line is written `p sp NODES ARCS`")),
            _ => Err(fault(
                first,
                format!("a line starts with `c`, `p` or `a`, not {}", quoted(source.slice(first))),
            )),
        }
    }

    fn read_problem(
        &mut self,
        source: &Source,
        line: Span,
        [kind, nodes, arcs]: [Span; 3],
    ) -> Result<(), Diagnostic> {
        if let Some(first) = self.problem {
            return Err(fault(line, "there are two problem lines").related(first.line, "the first is here"));
        }
        if !source.slice(kind).eq_ignore_ascii_case("sp") {
            let message =
                format!("this is a {} problem, not shortest paths (`sp`)", quoted(source.slice(kind)));
            return Err(fault(kind, message));
        }
        let problem = ProblemLine {
            line,
            nodes: read_number(source, nodes, "the number of nodes")?,
            arcs: read_number(source, arcs, "the number of arcs")?,
        };
        if problem.nodes == 0 {
            return Err(fault(nodes, "a graph needs a node"));
        }
        if !self.arcs.is_empty() {
            return Err(fault(line, "the problem line must stand before the arcs"));
        }
        self.problem = Some(problem);
        Ok(())
    }

    fn node(&self, source: &Source, span: Span) -> Result<u64, Diagnostic> {
        let node = read_number(source, span, "a node's number")?;
        match self.problem {
            Some(ProblemLine { line, nodes, .. }) if !(1..=nodes).contains(&node) => {
                Err(fault(span, format!("there is no node {node}"))
                    .related(line, format!("the nodes are 1 to {nodes}")))
            }
            _ => Ok(node),
        }
    }

    /// A diagnostic if the number of arcs is not the one on the `p` line.
    fn miscount(&self) -> Option<Diagnostic> {
        let ProblemLine { line, arcs, .. } =
            self.problem.filter(|problem| problem.arcs != self.arcs.len() as u64)?;
        let message = format!("this promises {}, but the file has {}", counted(arcs, "arc"), self.arcs.len());
        Some(Diagnostic::new(Code::WrongArcCount, line, message).help("see whether the file is whole"))
    }

    fn named_nodes(&self) -> impl Iterator<Item = u64> {
        self.arcs.iter().flat_map(|&(from, to, _)| [from, to])
    }

    fn ends(&self, wanted: Ends) -> Result<[u64; 2], String> {
        let (first, last) = match self.problem {
            Some(problem) => (1, problem.nodes),
            None => (self.named_nodes().min().unwrap_or(0), self.named_nodes().max().unwrap_or(0)),
        };
        let end = |option: &str, node: u64| match (first..=last).contains(&node) {
            true => Ok(node),
            false => Err(format!("`--{option} {node}` names no node: they run from {first} to {last}")),
        };
        Ok([end("from", wanted.from.unwrap_or(first))?, end("to", wanted.to.unwrap_or(last))?])
    }

    fn write(&self, [from, to]: [u64; 2], draft: &mut Draft) {
        draft.block("edges", |draft| {
            for (from, to, cost) in &self.arcs {
                draft.line(format_args!("{from} -> {to}: {cost}"));
            }
            for end in [from, to].into_iter().filter(|&end| self.named_nodes().all(|node| node != end)) {
                draft
                    .line(format_args!("{end} -> {end}  # It has no arc, and only an edge can name a node."));
            }
        });
        draft.line(format_args!("from {from}"));
        draft.line(format_args!("to {to}"));
    }
}

fn read_number(source: &Source, span: Span, what: &str) -> Result<u64, Diagnostic> {
    let text = source.slice(span);
    text.parse().map_err(|_| fault(span, format!("expected {what}, found {}", quoted(text))))
}
