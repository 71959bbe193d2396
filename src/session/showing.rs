//! Plain searches that are run beside the proof: one to be traced or counted, or all to be compared.

use std::time::{Duration, Instant};

use super::Session;
use crate::model::{Algorithm, Model, Outcome, Plan, Query, Run, Verdict};
use crate::search::{Budget, Cancel};

/// Answers a query. If the search that it names proves nothing, or is to be traced, the answer is `auto`'s, which gets
/// half of the time. The nodes are then those of the search that is named.
pub fn solve(model: &dyn Model, query: &Query, budget: Budget) -> Outcome {
    let is_auto = query.algorithm == Algorithm::Auto;
    let shown = model
        .searchable()
        .filter(|searchable| query.trace.is_some() || !(is_auto || searchable.solves_by(query.algorithm)));
    let Some(searchable) = shown else { return model.solve(query, budget) };
    let proof = Query { algorithm: Algorithm::Auto, trace: None, ..query.clone() };
    let mut outcome = model.solve(&proof, share(budget, 2));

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

/// One of so many equal `parts` of the time that is left.
fn share(budget: Budget, parts: usize) -> Budget {
    let now = Instant::now();
    Budget { deadline: now + budget.deadline.saturating_duration_since(now) / parts as u32, ..budget }
}

impl Session {
    /// Every plain search that suits a model, one after another, in the time that its proof has left.
    pub fn compare(&self, model: &dyn Model, proved: &Outcome) -> Vec<Run> {
        let Some(searchable) = model.searchable() else { return Vec::new() };
        let time_left: Duration = self.timeout.saturating_sub(proved.time);
        let budget =
            Budget { deadline: Instant::now() + time_left, cancel: &Cancel::default(), memory: &self.memory };
        let suited = Vec::from_iter(Algorithm::PLAIN.into_iter().filter(|&algorithm| model.suits(algorithm)));
        let run = |(done, &algorithm)| {
            searchable.run(plan(algorithm, 0, proved), share(budget, suited.len() - done))
        };
        suited.iter().enumerate().map(run).collect()
    }
}
