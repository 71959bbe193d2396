//! A plain search and its result in JSON, as `solve` and `compare` both print it.

use std::fmt;

use serde::Serialize;

use crate::model::{Estimate, Exact, Run, Verdict};
use crate::runtime::Stop;
use crate::syntax::Text;

/// Which search was run. Its `Display` is the search's name in a table.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Method {
    algorithm: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<&'static str>,
}

impl Method {
    pub(super) fn of(run: &Run) -> Self {
        let weight = run.algorithm.weight().map(|weight| Exact(weight.as_cost()));
        Self { algorithm: run.algorithm.name(), weight, estimate: run.estimate.map(Estimate::name) }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.algorithm)?;
        self.weight.map_or(Ok(()), |Exact(weight)| write!(out, ", weight {weight}"))?;
        self.estimate.map_or(Ok(()), |estimate| write!(out, ", {estimate}"))
    }
}

#[derive(Serialize)]
pub(super) struct SearchRecord<'a> {
    #[serde(flatten)]
    method: Method,
    status: &'a str,
    cost: Option<Exact>,
    cheapest: Option<bool>,
    solution: Option<&'a [Text]>,
    taken: u64,
    generated: u64,
    children: u64,
    largest_frontier: usize,
    branching_factor: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'a str>,
}

impl<'a> SearchRecord<'a> {
    pub(super) fn new(run: &'a Run, verdict: Option<&Verdict>) -> Self {
        Self {
            method: Method::of(run),
            status: match run.end {
                Ok(Some(_)) => "solved",
                Ok(None) => "unsolvable",
                Err(_) => "gave-up",
            },
            cost: run.cost().map(Exact),
            cheapest: verdict.and_then(|verdict| run.is_cheapest(verdict)),
            solution: run.steps(),
            taken: run.effort.taken,
            generated: run.effort.generated,
            children: run.effort.children,
            largest_frontier: run.effort.largest_frontier,
            branching_factor: run.branching_factor().map(to_three_places),
            limit: run.end.as_ref().err().copied().map(Stop::name),
        }
    }
}

pub(super) fn to_three_places(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0
}
