//! What `puz explore` reports about all the boards that a puzzle's tiles or pieces can make.

use std::sync::Arc;

use num_bigint::BigUint;

use super::Model;
use super::equality::DynEq;
use crate::runtime::{Budget, Stop};

pub trait Survey: Sync {
    /// A key that is equal for puzzles that have the same survey, because they differ only in where their pieces lie.
    fn space(&self) -> Box<dyn DynEq>;

    /// `show` is given the findings so far, after each cost has been counted.
    fn survey(&self, counts_unique: bool, budget: Budget, show: fn(&Findings)) -> Findings;
}

/// How many of the farthest boards are shown.
pub const FARTHEST_SHOWN: usize = 3;
/// How many of the farthest boards are examined to find some that are not symmetric to one another.
pub const FARTHEST_EXAMINED: usize = 24;

#[derive(Default)]
pub struct Findings {
    /// The number of ways to arrange the tiles, solvable or not.
    pub arrangements: BigUint,
    /// How many boards have each cost.
    pub by_cost: Vec<BigUint>,
    /// How many boards of each cost have exactly one shortest solution, if that was asked for.
    pub unique_by_cost: Option<Vec<BigUint>>,
    /// Why the survey ended early, if it did. There may then be boards of higher costs.
    pub stop: Option<Stop>,
    /// A few boards of the greatest cost, no two of them known to be symmetric. It is empty if the survey
    /// ended early.
    pub farthest: Vec<Arc<dyn Model>>,
    /// `None` if the symmetries are too many, or could not be found within the budget.
    pub symmetries: Option<SymmetriesFound>,
}

pub struct SymmetriesFound {
    pub count: usize,
    pub names: Vec<&'static str>,
}

impl Findings {
    pub fn boards(&self) -> BigUint {
        self.by_cost.iter().sum()
    }

    pub fn greatest_cost(&self) -> Option<usize> {
        self.by_cost.len().checked_sub(1).filter(|_| self.stop.is_none())
    }
}
