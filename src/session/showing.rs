//! Plain searches that are run beside the proof: one to be traced or counted, or all to be compared.

use super::Session;
use crate::model::{Algorithm, Model, Outcome, PathQuery, PathSolver, Plan, Run, Verdict};
use crate::runtime::{Budget, Cancel};

/// Answers a query. If the search that it names proves nothing, or is to be traced, the answer is `auto`'s, which gets
/// half of the time. The nodes are then those of the search that is named.
pub fn solve(solver: &dyn PathSolver, query: &PathQuery, budget: Budget) -> Outcome {
    let is_auto = query.algorithm == Algorithm::Auto;
    if query.trace.is_none() && (is_auto || solver.solves_by(query.algorithm)) {
        return solver.solve(query, budget);
    }
    let mut outcome =
        solver.solve(&PathQuery { algorithm: Algorithm::Auto, trace: None, ..*query }, budget.share(2));

    let algorithm = if is_auto { solver.usual() } else { query.algorithm };
    let traced = query.trace.map_or(0, |length| length.nodes(algorithm));
    let run = solver.run(plan(algorithm, traced, &outcome), budget);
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

fn plan(algorithm: Algorithm, traced: usize, proved: &Outcome) -> Plan {
    Plan { algorithm, traced, is_unsolvable: matches!(proved.verdict, Verdict::Unsolvable(_)) }
}

impl Session {
    /// Every plain search that suits a model, one after another, in the time that its proof has left.
    pub fn compare(&self, model: &dyn Model, proved: &Outcome) -> Vec<Run> {
        let Some(solver) = model.solver().path() else { return Vec::new() };
        let cancel = Cancel::default();
        let budget = self.runtime.budget(self.timeout.saturating_sub(proved.time), &cancel);
        let suited =
            Vec::from_iter(Algorithm::PLAIN.into_iter().filter(|&algorithm| model.solver().suits(algorithm)));
        let run =
            |(done, &algorithm)| solver.run(plan(algorithm, 0, proved), budget.share(suited.len() - done));
        suited.iter().enumerate().map(run).collect()
    }
}
