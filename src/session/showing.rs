//! Runs plain searches beside the proof of an answer: one search to trace or count its nodes, or all to compare them.

use super::Session;
use crate::model::{Algorithm, Estimate, Model, Outcome, PathQuery, PathSolver, Plan, Run, Verdict};
use crate::runtime::{Budget, Cancel};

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
    let traced = query.trace.map_or(0, |length| length.nodes(algorithm));
    let estimate =
        query.estimate.or(solver.estimates().last().copied()).filter(|_| algorithm.needs_an_estimate());
    let run = solver.run(plan((algorithm, estimate), traced, &outcome), budget);
    if let Some(answer) = outcome.verdict.path_answer_mut() {
        answer.plain_search_stop = run.end.as_ref().err().copied();
    }
    Outcome {
        nodes: run.effort.taken,
        table_bytes: run.bytes,
        run: query.trace.map(|_| run.into()),
        ..outcome
    }
}

fn plan((algorithm, estimate): (Algorithm, Option<Estimate>), traced: usize, proved: &Outcome) -> Plan {
    Plan { algorithm, estimate, traced, is_unsolvable: matches!(proved.verdict, Verdict::Unsolvable(_)) }
}

impl Session {
    /// Runs every plain search that suits `model`, with each of its estimates, one after another. They share the time that the proof has left.
    /// Before each, `show` is given how many have run, and how many there are.
    pub fn compare(&self, model: &dyn Model, proved: &Outcome, show: fn(usize, usize)) -> Vec<Run> {
        let Some(solver) = model.solver().path() else { return Vec::new() };
        let cancel = Cancel::default();
        let budget = self.runtime.budget(self.timeout.saturating_sub(proved.time), &cancel);
        let with_estimates = |algorithm: Algorithm| match solver.estimates() {
            estimates @ [_, ..] if algorithm.needs_an_estimate() => {
                estimates.iter().map(|&estimate| (algorithm, Some(estimate))).collect()
            }
            _ => vec![(algorithm, None)],
        };
        let suited = Algorithm::PLAIN.into_iter().filter(|&algorithm| model.solver().suits(algorithm));
        let suited = Vec::from_iter(suited.flat_map(with_estimates));
        let run = |(done, &search)| {
            show(done, suited.len());
            solver.run(plan(search, 0, proved), budget.share(suited.len() - done))
        };
        suited.iter().enumerate().map(run).collect()
    }
}
