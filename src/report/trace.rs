//! The trace of a search, as lines of text for people and as JSON events for programs.

use std::iter::once;

use serde::Serialize;

use crate::model::{Algorithm, Answer, DepthSearched, Exact, Outcome, Run};
use crate::search::{Fate, Node, Taken};
use crate::syntax::Text;
use crate::text::prose::counted;

/// How many more iterations are listed, without their trees, once the traced nodes have run out. With unequal
/// costs there may be an iteration for nearly every node.
const MAX_UNTRACED_ITERATIONS: usize = 100;
/// The most levels by which a node in the tree of an iteration is indented.
const MAX_INDENT: usize = 40;

/// The lines of the trace. They are made lazily, since together they are far larger than the run that they describe.
pub(super) fn lines(outcome: &Outcome) -> Box<dyn Iterator<Item = String> + '_> {
    let Some(run) = outcome.run.as_deref() else {
        return Box::new(outcome.game.iter().flat_map(|game| game.trace.iter().map(depth_searched)));
    };
    let ending = truncation(run).into_iter().chain(result(run, outcome));
    match run.algorithm.is_iterative() && run.is_traced {
        true => Box::new(iteration_lines(run).chain(ending)),
        false => Box::new(run.traced.iter().map(|taken| line_with_frontier(run, taken)).chain(ending)),
    }
}

fn depth_searched(&DepthSearched { objective, moves, is_won, nodes }: &DepthSearched) -> String {
    let result = is_won
        .map_or("not known".into(), |is_won| format!("{} {objective}", if is_won { "a" } else { "no" }));
    format!("within {}: {result}, {}", counted(moves, "move"), counted(nodes, "node"))
}

fn line_with_frontier(run: &Run, taken @ Taken { frontier, frontier_size, .. }: &Taken) -> String {
    let waiting = frontier.iter().map(|node| run.frontier_entry(node));
    let more =
        (*frontier_size > frontier.len()).then(|| format!("and {} more", frontier_size - frontier.len()));
    let frontier =
        if *frontier_size == 0 { "empty".into() } else { Vec::from_iter(waiting.chain(more)).join(", ") };
    format!("{}; frontier: {frontier}", run.account_of(taken))
}

/// The trace of an iterative search: each bound, and under it the tree of that iteration.
fn iteration_lines(run: &Run) -> impl Iterator<Item = String> {
    let bound = run.algorithm.name_of_bound();
    let with_tree = run.iteration_starts().take_while(|&(first, _)| first < run.traced.len()).count();
    let listed = run.iterations.len().min(with_tree + MAX_UNTRACED_ITERATIONS);
    let trees = run.iteration_starts().take(listed).flat_map(move |(first, iteration)| {
        let tree = run.traced.iter().skip(first).take(iteration.taken as usize);
        once(format!("{bound} {}: {}", iteration.bound, counted(iteration.taken, "node")))
            .chain(tree.map(|taken| line_in_tree(run, taken)))
    });
    let first = run.iterations.first().filter(|_| run.algorithm == Algorithm::Ida);
    let estimate = first.map(|first| format!("estimate at the start: {}", first.bound));
    let rest = run.iterations[listed..].last().map(|last| {
        format!(
            "and {}, up to {}",
            counted(run.iterations.len() - listed, &format!("more {bound}")),
            last.bound
        )
    });
    estimate.into_iter().chain(trees).chain(rest)
}

fn line_in_tree(run: &Run, Taken { node, fate, .. }: &Taken) -> String {
    let fate = match fate {
        Fate::Expanded | Fate::ParentOfGoal => "",
        Fate::CutOff => ", cut off",
        Fate::Cycle => ", a cycle",
        Fate::Goal => ", the goal",
    };
    let indent = "  ".repeat(run.ancestry(node).take(MAX_INDENT).count());
    format!("{indent}{}: {}{fate}", run.spelt_name(node), run.values(node))
}

/// The line that says why the trace shows less than the whole run, if it does.
fn truncation(run: &Run) -> Option<String> {
    if run.is_trimmed {
        return Some("there is no memory to keep the trace; raise `--memory`".into());
    }
    let (shown, taken) = (counted(run.traced.len(), "node"), run.effort.taken);
    (run.is_traced && (run.traced.len() as u64) < taken)
        .then(|| format!("the trace ends after {shown} of {taken}; `--trace=N` shows N"))
}

/// The line that says how the plain search ended. There is none if A* or the like has found the very answer.
fn result(run: &Run, outcome: &Outcome) -> Option<String> {
    let is_optimal = matches!(run.algorithm, Algorithm::Ucs | Algorithm::Astar | Algorithm::Ida);
    let is_the_answer = run.end.is_ok() && run.steps() == outcome.verdict.answer().map(Answer::steps);
    (!(is_optimal && is_the_answer)).then(|| run.ending(&outcome.verdict))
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
    /// The goal that breadth-first search has generated from this node.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<NodeRecord>,
}

#[derive(Serialize)]
struct NodeRecord {
    node: Text,
    /// The index of the parent's event.
    parent: Option<usize>,
    g: Exact,
    h: Exact,
    f: Exact,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    backward: bool,
}

pub(super) fn events(run: &Run) -> impl Iterator<Item = Event> {
    let record = |node: &Node| NodeRecord {
        node: run.name(node),
        parent: node.from.map(|(parent, _)| parent),
        g: Exact(node.g),
        h: Exact(node.h),
        f: Exact(node.f),
        backward: node.goal.is_some(),
    };
    let mut bounds =
        run.iterations.iter().flat_map(|iteration| (0..iteration.taken).map(|_| Exact(iteration.bound)));
    run.traced.iter().map(move |taken| Event {
        node: record(&taken.node),
        fate: match taken.fate {
            Fate::Expanded | Fate::ParentOfGoal => "expanded",
            Fate::Cycle => "cycle",
            Fate::CutOff => "cut-off",
            Fate::Goal => "goal",
        },
        bound: bounds.next(),
        frontier: (run.algorithm != Algorithm::Ida).then(|| taken.frontier.iter().map(record).collect()),
        frontier_size: taken.frontier_size,
        goal: taken.generated_goal().map(record),
    })
}
