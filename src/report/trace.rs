//! The trace of a search, as lines of text for people and as JSON events for programs.

use std::iter::once;

use serde::Serialize;

use crate::model::{Algorithm, DepthSearched, Exact, Outcome, Run};
use crate::runtime::Stop;
use crate::search::{Fate, Node, Taken};
use crate::syntax::{Text, spell_all};
use crate::text::prose::counted;

/// How many more iterations of IDA* are listed, without their trees, once the traced nodes have run out. With unequal
/// costs there may be an iteration for nearly every node.
const MAX_UNTRACED_ITERATIONS: usize = 100;
/// The most levels by which a node in the tree of IDA* is indented.
const MAX_INDENT: usize = 40;

/// The lines of the trace. They are made lazily, since together they are far larger than the run that they describe.
pub(super) fn lines(outcome: &Outcome) -> Box<dyn Iterator<Item = String> + '_> {
    let Some(run) = outcome.run.as_deref() else {
        return Box::new(outcome.game.iter().flat_map(|game| game.trace.iter().map(depth_searched)));
    };
    let ending = truncation(run).into_iter().chain(shortcoming(run, outcome));
    match run.algorithm {
        Algorithm::Ida => Box::new(ida_lines(run).chain(ending)),
        _ => Box::new(run.traced.iter().map(|taken| best_first_line(run, taken)).chain(ending)),
    }
}

fn depth_searched(&DepthSearched { objective, moves, is_won, nodes }: &DepthSearched) -> String {
    let result = is_won
        .map_or("not known".into(), |is_won| format!("{} {objective}", if is_won { "a" } else { "no" }));
    format!("within {}: {result}, {}", counted(moves, "move"), counted(nodes, "node"))
}

fn best_first_line(run: &Run, Taken { node, frontier, frontier_size, .. }: &Taken) -> String {
    let values = match run.algorithm {
        Algorithm::Ucs => format!("cost {}", node.g),
        Algorithm::Bfs => format!("depth {}, cost {}", node.f, node.g),
        _ => values(node),
    };
    let parent =
        run.parent(node).map_or("the start".into(), |parent| format!("from {}", run.spelt_name(parent)));
    let waiting = frontier.iter().map(|node| format!("{} ({})", run.spelt_name(node), node.f));
    let more =
        (*frontier_size > frontier.len()).then(|| format!("and {} more", frontier_size - frontier.len()));
    let frontier =
        if *frontier_size == 0 { "empty".into() } else { Vec::from_iter(waiting.chain(more)).join(", ") };
    format!("take {}: {values}, {parent}; frontier: {frontier}", run.spelt_name(node))
}

fn values(Node { g, h, f, .. }: &Node) -> String {
    format!("g={g}, h={h}, f={f}")
}

/// The trace of IDA*: each bound, and under it the tree of that iteration.
fn ida_lines(run: &Run) -> impl Iterator<Item = String> {
    let with_tree = run.iteration_starts().take_while(|&(first, _)| first < run.traced.len()).count();
    let listed = run.iterations.len().min(with_tree + MAX_UNTRACED_ITERATIONS);
    let trees = run.iteration_starts().take(listed).flat_map(move |(first, iteration)| {
        let tree = run.traced.iter().skip(first).take(iteration.taken as usize);
        once(format!("bound {}: {}", iteration.bound, counted(iteration.taken, "node")))
            .chain(tree.map(|taken| ida_line(run, taken)))
    });
    let estimate = run.iterations.first().map(|first| format!("estimate at the start: {}", first.bound));
    let rest = run.iterations[listed..].last().map(|last| {
        format!("and {}, up to {}", counted(run.iterations.len() - listed, "more bound"), last.bound)
    });
    estimate.into_iter().chain(trees).chain(rest)
}

fn ida_line(run: &Run, Taken { node, fate, .. }: &Taken) -> String {
    let fate = match fate {
        Fate::Expanded => "",
        Fate::CutOff => ", cut off",
        Fate::Goal => ", the goal",
    };
    let indent = "  ".repeat(run.ancestry(node).take(MAX_INDENT).count());
    format!("{indent}{}: {}{fate}", run.spelt_name(node), values(node))
}

/// The line that says why the trace shows less than the whole run, if it does.
fn truncation(run: &Run) -> Option<String> {
    if run.is_trimmed {
        return Some("there is no memory to keep the trace; raise `--memory`".into());
    }
    let (shown, taken) = (counted(run.traced.len(), "node"), run.effort.taken);
    ((run.traced.len() as u64) < taken)
        .then(|| format!("the trace ends after {shown} of {taken}; `--trace=N` shows N"))
}

/// The line that says how the plain search ended, if it was stopped or its cost is not the proved one.
fn shortcoming(run: &Run, outcome: &Outcome) -> Option<String> {
    let search = run.algorithm.in_words();
    match &run.end {
        Ok(Some((cost, steps))) if outcome.verdict.cost() != Some(*cost) => {
            let remark = outcome.verdict.cost().map_or("is not proved cheapest", |_| "is not the cheapest");
            Some(format!("{search} found {} at cost {cost}, which {remark}", spell_all(steps)))
        }
        Ok(_) => None,
        Err(Stop::Depth) => {
            Some(format!("{search} was stopped, since it cannot tell that there is no solution"))
        }
        Err(stop) => Some(format!("{search} gave up: {}", stop.remedy())),
    }
}

/// The JSON record of one node that was taken.
#[derive(Serialize)]
pub(super) struct Event {
    #[serde(flatten)]
    node: NodeRecord,
    fate: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frontier: Option<Vec<NodeRecord>>,
    frontier_size: usize,
}

#[derive(Serialize)]
struct NodeRecord {
    node: Text,
    /// The index of the parent's event.
    parent: Option<usize>,
    g: Exact,
    h: Exact,
    f: Exact,
}

pub(super) fn events(run: &Run) -> impl Iterator<Item = Event> {
    let record = |node: &Node| NodeRecord {
        node: run.name(node),
        parent: node.from.map(|(parent, _)| parent),
        g: Exact(node.g),
        h: Exact(node.h),
        f: Exact(node.f),
    };
    let mut bounds =
        run.iterations.iter().flat_map(|iteration| (0..iteration.taken).map(|_| Exact(iteration.bound)));
    run.traced.iter().map(move |taken| Event {
        node: record(&taken.node),
        fate: match taken.fate {
            Fate::Expanded => "expanded",
            Fate::CutOff => "cut-off",
            Fate::Goal => "goal",
        },
        bound: bounds.next(),
        frontier: (run.algorithm != Algorithm::Ida).then(|| taken.frontier.iter().map(record).collect()),
        frontier_size: taken.frontier_size,
    })
}
