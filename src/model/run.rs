//! One observed run of a plain search, with the names by which a puzzle's author knows its nodes.

use super::algorithm::{Algorithm, Estimate};
use super::rules::Illegal;
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{
    Cost, Effort, Found, Iteration, Label, Log, Node, Problem, Taken, Wanted, bidirectional, depth_first,
    first_solution, ida, iterative_deepening,
};
use crate::syntax::{Text, spell, spell_all};

/// A node that is named by its path shows only this many of the last steps.
const MAX_STEPS_NAMED: usize = 20;

/// A puzzle for one player, on which the plain searches can be run.
pub trait Searchable {
    /// The search that `--trace` shows if no `--algorithm` is given.
    fn default_algorithm(&self) -> Algorithm;

    fn has_estimate(&self) -> bool {
        true
    }

    /// Whether its [`Problem::backward`] gives a way to search from the goals.
    fn can_search_backward(&self) -> bool {
        false
    }

    /// The estimates among which a user may choose, if there is more than one. The last is the best, and the default.
    fn estimates(&self) -> &'static [Estimate] {
        &[]
    }

    /// Whether the solver can prove its answer with `algorithm`. Any other search is run beside the proof.
    fn solves_by(&self, algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Ucs | Algorithm::Ida)
    }

    /// How to judge the order in which `algorithm` takes nodes, if the kind's nodes have names by which to list them.
    fn order_judge(&self, _algorithm: Algorithm) -> Option<OrderJudge<'_>> {
        None
    }

    /// Calls [`Run::new`] with the puzzle's [`Problem`] and [`Naming`].
    fn run(&self, plan: Plan, budget: Budget) -> Run;
}

/// Fails at the first wrong node of an order. If the order ends too soon, it gives a clause that says what comes next.
pub type OrderJudge<'a> = Box<dyn Fn(&[Text]) -> Result<Option<String>, Illegal> + 'a>;

/// Which search to run, and how.
#[derive(Clone, Copy)]
pub struct Plan {
    pub algorithm: Algorithm,
    /// One of [`Searchable::estimates`], if the search uses one.
    pub estimate: Option<Estimate>,
    /// How many nodes to trace, if a trace is wanted.
    pub traced: Option<usize>,
    /// After how many nodes the search is stopped, with [`Stop::Depth`].
    pub max_taken: u64,
}

impl Plan {
    /// Runs `algorithm` to its end without a trace. If it needs an estimate and none is chosen, it gets the best.
    pub fn new(algorithm: Algorithm, estimate: Option<Estimate>, puzzle: &dyn Searchable) -> Self {
        let estimate =
            estimate.or(puzzle.estimates().last().copied()).filter(|_| algorithm.needs_an_estimate());
        Self { algorithm, estimate, traced: None, max_taken: u64::MAX }
    }
}

/// What a kind calls the nodes of a search.
pub trait Naming {
    fn step(&self, label: Label) -> Text;

    /// The name of the state that `step` leads to, or of the start if there is no step. In a kind whose states have no
    /// names, a node is named by its path.
    fn state(&self, _step: Option<Label>) -> Option<Text> {
        None
    }

    /// The word with which every written solution begins, if any. A route through a graph names its start first.
    fn first_step(&self) -> Option<Text> {
        None
    }
}

#[derive(Debug)]
pub struct Run {
    pub algorithm: Algorithm,
    pub estimate: Option<Estimate>,
    /// The cost and the steps of the solution that the search found, or `None` if it ran out of nodes.
    pub end: Result<Option<(Cost, Vec<Text>)>, Stop>,
    pub effort: Effort,
    /// The memory that the search reserved.
    pub bytes: usize,
    /// The iterations of IDA* or of iterative deepening. Other searches have none.
    pub iterations: Vec<Iteration>,
    /// The first nodes taken, each at the index of its turn.
    pub traced: Vec<Taken>,
    /// Whether a trace was asked for.
    pub is_traced: bool,
    /// Whether the trace was dropped, because there was no memory to keep it.
    pub is_trimmed: bool,
    /// For the last step of each traced node, the step's name and the name of the state that it leads to, if any.
    names: foldhash::HashMap<LastStep, (Text, Option<Text>)>,
    /// How many steps the solution has, not counting one that names the start.
    depth: usize,
}

impl Run {
    pub fn new(mut problem: impl Problem, naming: &dyn Naming, plan: Plan, budget: Budget) -> Self {
        let (mut log, mut meter) = (Log::new(plan.traced.unwrap_or(0), plan.max_taken), Meter::new(budget));
        let end = match (plan.algorithm, plan.algorithm.priority()) {
            (_, Some(priority)) => first_solution(&problem, priority, &mut log, &mut meter),
            (Algorithm::Dfs, _) => depth_first(&problem, &mut log, &mut meter),
            (Algorithm::Ids, _) => iterative_deepening(&problem, &mut log, &mut meter),
            (Algorithm::Bidirectional, _) => {
                let backward = problem.backward().expect("the search suits the puzzle");
                bidirectional(&problem, backward, &mut log, &mut meter)
            }
            _ => ida(&mut problem, Wanted::FIRST, &mut log, &mut meter).map_err(|bound| bound.stop),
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
            names.entry(last_step(node)).or_insert_with(|| {
                let root = || if node.goal.is_some() { "goal" } else { "start" }.into();
                (node.from.map_or_else(root, |(_, label)| naming.step(label)), naming.state(node.label()))
            });
        }
        let depth = end.iter().flatten().map(|found| found.path.len()).sum();
        let end = end.map(|found| found.map(named));
        Self {
            algorithm: plan.algorithm,
            estimate: plan.estimate,
            end,
            effort,
            bytes: meter.bytes,
            iterations,
            traced,
            is_traced: plan.traced.is_some(),
            is_trimmed: false,
            names,
            depth,
        }
    }

    pub fn cost(&self) -> Option<Cost> {
        Some(self.end.as_ref().ok()?.as_ref()?.0)
    }

    /// The steps of the solution that the search found.
    pub fn steps(&self) -> Option<&[Text]> {
        Some(&self.end.as_ref().ok()?.as_ref()?.1)
    }

    /// The effective branching factor: that of a uniform tree which is as deep as the solution, and has as many nodes
    /// below its root as the search has made children. It is `None` unless a solution with some step was found.
    pub fn branching_factor(&self) -> Option<f64> {
        let (depth, children) =
            (Some(self.depth).filter(|&depth| depth > 0)? as f64, self.effort.children as f64);
        let nodes = |factor: f64| factor * (libm::pow(factor, depth) - 1.0) / (factor - 1.0);
        let (mut low, mut high) = (1.0, children);
        while high - low > 1e-6 * high {
            let middle = f64::midpoint(low, high);
            (low, high) = if nodes(middle) < children { (middle, high) } else { (low, middle) };
        }
        Some(high)
    }

    pub fn parent(&self, node: &Node) -> Option<&Node> {
        Some(&self.traced[node.from?.0].node)
    }

    /// The node, its parent, and so on to its root.
    pub fn ancestry<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(node), |node| self.parent(node))
    }

    /// Steps from the start to the node. For a node of a search backward they go by way of the goal, so there are none
    /// unless a solution was found.
    pub fn steps_to(&self, node: &Node) -> Option<Vec<Text>> {
        let to_root = if node.goal.is_some() { self.steps()? } else { &[] };
        let back = self.ancestry(node).filter(|node| node.from.is_some());
        let mut steps = Vec::from_iter(back.map(|node| self.names[&last_step(node)].0.clone()));
        steps.reverse();
        Some([to_root, &steps].concat())
    }

    /// What tells a node from its siblings: its state's name, or else its last step.
    pub fn short_name(&self, node: &Node) -> &Text {
        let (step, state) = &self.names[&last_step(node)];
        state.as_ref().unwrap_or(step)
    }

    /// The name of the node's state, or else the node's path.
    pub fn name(&self, node: &Node) -> Text {
        if self.names[&last_step(node)].1.is_some() || node.from.is_none() {
            return self.short_name(node).clone();
        }
        let mut back = self.ancestry(node).filter(|node| node.from.is_some());
        let mut steps: Vec<Text> =
            back.by_ref().take(MAX_STEPS_NAMED).map(|node| self.short_name(node).clone()).collect();
        steps.reverse();
        let root = if node.goal.is_some() { "goal " } else { "" };
        format!("{root}{}{}", back.next().map_or("", |_| "… "), spell_all(&steps)).into()
    }

    /// The node's [`Self::name`], quoted where a puzzle file would quote it.
    pub fn spelt_name(&self, node: &Node) -> Text {
        self.names[&last_step(node)].1.as_ref().map_or_else(|| self.name(node), |state| spell(state).into())
    }

    /// Each iteration with the turn of its first node.
    pub fn iteration_starts(&self) -> impl Iterator<Item = (usize, &Iteration)> {
        self.iterations.iter().scan(0, |taken, iteration| {
            Some((std::mem::replace(taken, *taken + iteration.taken as usize), iteration))
        })
    }

    /// The memory that the trace and the solution use while they are kept.
    pub fn kept_bytes(&self) -> usize {
        let nodes = self.traced.iter().map(Taken::bytes);
        let names = self.names.values().map(|(step, _)| 2 * (size_of::<[Text; 2]>() + step.len()));
        nodes.chain(names).chain(self.steps().map(size_of_val)).sum()
    }

    pub fn drop_trace(&mut self) {
        (self.traced, self.names, self.is_trimmed) = (Vec::new(), <_>::default(), true);
    }
}

/// A node's label, and whether it is that of a step rather than of a goal.
type LastStep = (Option<Label>, bool);

fn last_step(node: &Node) -> LastStep {
    (node.label(), node.from.is_some())
}
