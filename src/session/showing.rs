//! Plain searches that are run beside the proof: one to be traced or counted, or all to be compared.

use super::Session;
use crate::model::{Algorithm, Model, Outcome, Plan, Query, Run, Verdict};
use crate::runtime::{Budget, Cancel};

/// Answers a query. If the search that it names proves nothing, or is to be traced, the answer is `auto`'s, which gets
/// half of the time. The nodes are then those of the search that is named.
pub fn solve(model: &dyn Model, query: &Query, budget: Budget) -> Outcome {
    let is_auto = query.algorithm == Algorithm::Auto;
    let shown = model
        .searchable()
        .filter(|searchable| query.trace.is_some() || !(is_auto || searchable.solves_by(query.algorithm)));
    let Some(searchable) = shown else { return model.solve(query, budget) };
    let proof = Query { algorithm: Algorithm::Auto, trace: None, ..query.clone() };
    let mut outcome = model.solve(&proof, budget.share(2));

    let algorithm = if is_auto { searchable.usual() } else { query.algorithm };
    let traced = query.trace.map_or(0, |length| length.nodes(algorithm));
    let run = searchable.run(plan(algorithm, traced, &outcome), budget);
    if let Verdict::Solved(answer) = &mut outcome.verdict {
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
        let Some(searchable) = model.searchable() else { return Vec::new() };
        let cancel = Cancel::default();
        let budget = self.runtime.budget(self.timeout.saturating_sub(proved.time), &cancel);
        let suited = Vec::from_iter(Algorithm::PLAIN.into_iter().filter(|&algorithm| model.suits(algorithm)));
        let run = |(done, &algorithm)| {
            searchable.run(plan(algorithm, 0, proved), budget.share(suited.len() - done))
        };
        suited.iter().enumerate().map(run).collect()
    }
}
