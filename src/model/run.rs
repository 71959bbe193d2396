//! One run of a plain search, with its nodes named as an author knows them.

use super::algorithm::Algorithm;
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{
    Cost, Effort, Found, Iteration, Label, Log, Node, Problem, Taken, Wanted, first_solution, ida,
};
use crate::syntax::{Text, spell, spell_all};

/// IDA* cannot tell that it goes round in circles, so it is stopped here if there is known to be no solution.
const MAX_FUTILE_NODES: u64 = 100_000;
/// A longer path is named by its end.
const MOST_STEPS_NAMED: usize = 20;

/// A puzzle for one player, on which the plain searches can be run.
pub trait Searchable {
    /// The one that `auto` shows.
    fn usual(&self) -> Algorithm;

    fn has_estimate(&self) -> bool {
        true
    }

    /// Whether the model's own `solve` heeds this one.
    fn solves_by(&self, algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Ucs | Algorithm::Ida)
    }

    fn run(&self, plan: Plan, budget: Budget) -> Run;
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub algorithm: Algorithm,
    /// How many nodes to trace.
    pub traced: usize,
    pub is_unsolvable: bool,
}

/// What a kind calls the nodes of a search.
pub trait Naming {
    fn step(&self, label: Label) -> Text;

    /// The state that a step leads to, or the start, if states have names. Otherwise a node is called by its path.
    fn state(&self, _step: Option<Label>) -> Option<Text> {
        None
    }

    /// What every solution begins with.
    fn first_step(&self) -> Option<Text> {
        None
    }
}

#[derive(Debug)]
pub struct Run {
    pub algorithm: Algorithm,
    /// The cost and the steps of what it found. `None` if it ran out of nodes.
    pub end: Result<Option<(Cost, Vec<Text>)>, Stop>,
    pub effort: Effort,
    pub bytes: usize,
    /// Of IDA*.
    pub iterations: Vec<Iteration>,
    /// The first nodes taken.
    pub traced: Vec<Taken>,
    /// There was no memory to keep as many as were asked for.
    pub is_trimmed: bool,
    /// Of the traced nodes: each step's name, and its state's if that has one.
    names: foldhash::HashMap<Option<Label>, (Text, Option<Text>)>,
}

impl Run {
    pub fn new(mut problem: impl Problem, naming: &dyn Naming, plan: Plan, budget: Budget) -> Self {
        let (algorithm, priority) = (plan.algorithm, plan.algorithm.priority());
        let max_taken = if plan.is_unsolvable && priority.is_none() { MAX_FUTILE_NODES } else { u64::MAX };
        let (mut log, mut meter) = (Log::new(plan.traced, max_taken), Meter::new(budget));
        let end = match priority {
            Some(priority) => first_solution(&problem, priority, &mut log, &mut meter),
            None => ida(&mut problem, Wanted::FIRST, &mut log, &mut meter).map_err(|bound| bound.stop),
        };
        let named = |Found { cost, path, .. }| {
            let steps = path.into_iter().map(|label| naming.step(label));
            (cost, naming.first_step().into_iter().chain(steps).collect())
        };
        let Log { effort, iterations, traced, .. } = log;
        let mut names = foldhash::HashMap::default();
        for node in traced
            .iter()
            .flat_map(|taken| [&taken.node].into_iter().chain(&taken.frontier).chain(&taken.children))
        {
            names.entry(label(node)).or_insert_with_key(|&label| {
                (label.map_or("start".into(), |label| naming.step(label)), naming.state(label))
            });
        }
        let end = end.map(|found| found.map(named));
        Self { algorithm, end, effort, bytes: meter.bytes, iterations, traced, is_trimmed: false, names }
    }

    pub fn cost(&self) -> Option<Cost> {
        Some(self.end.as_ref().ok()?.as_ref()?.0)
    }

    pub fn parent(&self, node: &Node) -> Option<&Node> {
        Some(&self.traced[node.from?.0].node)
    }

    /// The node, its parent, and so on to the start.
    pub fn ancestry<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(node), |node| self.parent(node))
    }

    /// What tells a node from its siblings: its state's name, or else its last step.
    pub fn short_name(&self, node: &Node) -> &Text {
        let (step, state) = &self.names[&label(node)];
        state.as_ref().unwrap_or(step)
    }

    /// Its state's name, or else its path.
    pub fn name(&self, node: &Node) -> Text {
        if self.names[&label(node)].1.is_some() || node.from.is_none() {
            return self.short_name(node).clone();
        }
        let mut back = self.ancestry(node).filter(|node| node.from.is_some());
        let mut steps: Vec<Text> =
            back.by_ref().take(MOST_STEPS_NAMED).map(|node| self.short_name(node).clone()).collect();
        steps.reverse();
        format!("{}{}", back.next().map_or("", |_| "… "), spell_all(&steps)).into()
    }

    /// The same, as a file would write it.
    pub fn spelt_name(&self, node: &Node) -> Text {
        self.names[&label(node)].1.as_ref().map_or_else(|| self.name(node), |state| spell(state).into())
    }

    /// Each iteration of IDA* with the place of its first node, in the order of taking.
    pub fn iteration_starts(&self) -> impl Iterator<Item = (usize, &Iteration)> {
        self.iterations.iter().scan(0, |taken, iteration| {
            Some((std::mem::replace(taken, *taken + iteration.taken as usize), iteration))
        })
    }

    /// The memory that its trace takes while it is kept.
    pub fn trace_bytes(&self) -> usize {
        let nodes = self.traced.iter().map(Taken::bytes);
        let names = self.names.values().map(|(step, _)| 2 * (size_of::<[Text; 2]>() + step.len()));
        nodes.chain(names).sum()
    }

    pub fn drop_trace(&mut self) {
        (self.traced, self.names, self.is_trimmed) = (Vec::new(), <_>::default(), true);
    }
}

fn label(node: &Node) -> Option<Label> {
    node.from.map(|(_, label)| label)
}
