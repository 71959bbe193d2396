//! Runs plain searches beside the proof of an answer: one search to trace or count its nodes, or several to compare them.

use super::Session;
use crate::model::{Algorithm, Model, Outcome, PathQuery, PathSolver, Plan, Run, Verdict};
use crate::runtime::{Budget, Cancel};
use crate::search::Weight;

/// A tree-like search is stopped after this many nodes if it may never end, or if nobody has asked to wait for it.
pub const MAX_FUTILE_NODES: u64 = 100_000;

/// Answers a query. If the search that the query names cannot prove the answer, or is to be traced, then `auto` proves
/// the answer in at most half of the time, and the named search runs afterwards. The outcome has that search's nodes.
pub(super) fn solve(solver: &dyn PathSolver, query: &PathQuery, budget: Budget) -> Outcome {
    let is_auto = query.algorithm == Algorithm::Auto;
    if query.trace.is_none() && query.estimate.is_none() && (is_auto || solver.solves_by(query.algorithm)) {
        return solver.solve(query, budget);
    }
    let mut outcome =
        solver.solve(&PathQuery { algorithm: Algorithm::Auto, trace: None, ..*query }, budget.share(2));

    let algorithm = if is_auto { solver.default_algorithm() } else { query.algorithm };
    let traced = query.trace.map(|length| length.nodes(algorithm));
    let run = solver
        .run(Plan { traced, ..limited(Plan::new(algorithm, query.estimate, solver), &outcome) }, budget);
    if let Some(answer) = outcome.verdict.path_answer_mut() {
        answer.plain_search_stop = run.end.as_ref().err().copied();
    }
    Outcome { nodes: run.effort.taken, table_bytes: run.bytes, run: Some(run.into()), ..outcome }
}

/// Limits the nodes of a tree-like search, if the puzzle is `proved` to have no solution.
fn limited(plan: Plan, proved: &Outcome) -> Plan {
    let is_futile = plan.algorithm.is_tree_like() && matches!(proved.verdict, Verdict::Unsolvable(_));
    if is_futile { Plan { max_taken: MAX_FUTILE_NODES, ..plan } } else { plan }
}

/// The searches that are to be compared.
#[derive(Default)]
pub struct Lineup {
    /// If this is empty, all the plain searches are run.
    pub algorithms: Vec<Algorithm>,
    /// Adds weighted A*.
    pub weight: Option<Weight>,
}

impl Lineup {
    /// A plan for each search that suits `model`, with each of its estimates.
    fn plans(&self, model: &dyn Model, solver: &dyn PathSolver) -> Vec<Plan> {
        let weighted = self.weight.map(Algorithm::WeightedAstar);
        let chosen = Algorithm::PLAIN
            .into_iter()
            .filter(|one| self.algorithms.is_empty() || self.algorithms.contains(one));
        let mut plans = Vec::new();
        for algorithm in chosen.chain(weighted).filter(|&algorithm| model.solver().suits(algorithm)) {
            let mut plan = Plan::new(algorithm, None, solver);
            if self.algorithms.is_empty() && matches!(algorithm, Algorithm::Dfs | Algorithm::Ids) {
                plan.max_taken = MAX_FUTILE_NODES;
            }
            match plan.estimate {
                Some(_) => {
                    plans.extend(solver.estimates().iter().map(|&one| Plan { estimate: Some(one), ..plan }))
                }
                None => plans.push(plan),
            }
        }
        plans
    }
}

impl Session {
    /// Runs the searches of `lineup` one after another. They share the time that the proof has left. Before each,
    /// `show` is given how many have run, and how many there are.
    pub fn compare(
        &self,
        model: &dyn Model,
        proved: &Outcome,
        lineup: &Lineup,
        show: fn(usize, usize),
    ) -> Vec<Run> {
        let Some(solver) = model.solver().path() else { return Vec::new() };
        let (cancel, plans) = (Cancel::default(), lineup.plans(model, solver));
        let budget = self.runtime.budget(self.timeout.saturating_sub(proved.time), &cancel);
        let run = |(done, &plan)| {
            show(done, plans.len());
            solver.run(limited(plan, proved), budget.share(plans.len() - done))
        };
        plans.iter().enumerate().map(run).collect()
    }
}
