//! The number of nodes that a plain search must take on each new puzzle.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::range::parse_range;
use crate::model::{Algorithm, Estimate, Model, Plan};
use crate::runtime::{Budget, Stop};
use crate::text::prose::counted;

#[derive(Clone)]
pub struct Workload {
    pub algorithm: Algorithm,
    pub estimate: Option<Estimate>,
    pub nodes: NodeCounts,
}

/// A range that includes both ends. It is written as `8..12` or `8`.
#[derive(Clone)]
pub struct NodeCounts(RangeInclusive<u32>);

impl Workload {
    /// How many nodes the search takes on `puzzle`. It is stopped once that is clearly too many.
    pub(super) fn nodes_taken(&self, puzzle: &dyn Model, budget: Budget) -> Result<u64, Stop> {
        let solver = puzzle.solver().path().expect("the search suits the model");
        let plan = Plan::new(self.algorithm, self.estimate, solver);
        let run = solver.run(Plan { max_taken: self.most_counted(), ..plan }, budget);
        match run.end {
            Ok(_) | Err(Stop::Depth) => Ok(run.effort.taken),
            Err(stop) => Err(stop),
        }
    }

    pub(super) fn most_counted(&self) -> u64 {
        4 * u64::from(*self.nodes.0.end()) + 100
    }

    /// How far the number of nodes `taken` lies outside the range.
    pub(super) fn gap_to(&self, taken: u64) -> u32 {
        let taken = u32::try_from(taken).unwrap_or(u32::MAX);
        taken.abs_diff(taken.clamp(*self.nodes.0.start(), *self.nodes.0.end()))
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (least, most) = self.nodes.0.clone().into_inner();
        let first = if least < most { format!("{least} to ") } else { String::new() };
        write!(out, "{} takes {first}{}", self.algorithm.in_words(), counted(most, "node"))
    }
}

impl FromStr for NodeCounts {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_range(text, "a whole number, or a range such as 8..12", |end, _| end.parse().ok()).map(Self)
    }
}
