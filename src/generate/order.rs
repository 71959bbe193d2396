//! What is to be made.

use std::ops::RangeInclusive;

use crate::model::soundness::winners_moves;
use crate::model::{Answer, GameOutcome, Value, Verdict};
use crate::search::Wanted;

pub const MAX_COST: u32 = 1_000_000;

#[derive(Clone)]
pub struct Order {
    pub quantity: Quantity,
    pub costs: RangeInclusive<u32>,
    /// The greatest cost that a puzzle to this order can have is not yet known, and [`MAX_COST`] stands for it in the range.
    pub is_up_to_greatest: bool,
    pub uniqueness: Option<Uniqueness>,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub enum Quantity {
    /// Spread evenly over the costs, as far as they have puzzles.
    InAll(usize),
    OfEachCost(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Uniqueness {
    Strict,
    UpToOrder,
}

impl Order {
    pub fn number(&self) -> usize {
        match self.quantity {
            Quantity::InAll(number) => number,
            Quantity::OfEachCost(number) => number.saturating_mul(self.costs.clone().count()),
        }
    }

    /// Settles what the greatest cost is.
    pub fn end_at(&mut self, greatest: u32) {
        let least = Some(*self.costs.start()).filter(|&least| least < MAX_COST).unwrap_or(greatest);
        (self.costs, self.is_up_to_greatest) = (least..=greatest.max(least), false);
    }

    /// Asks for all that a new puzzle's `expect` lines record.
    pub(super) fn counting(&self) -> Wanted {
        Wanted {
            count: true,
            count_up_to_order: self.uniqueness == Some(Uniqueness::UpToOrder),
            ..Wanted::FIRST
        }
    }

    /// The number of solutions that has to be 1, if one has to.
    pub(super) fn count_in(&self, verdict: &Verdict) -> Option<u64> {
        verdict.answer().and_then(match self.uniqueness? {
            Uniqueness::Strict => Answer::known_count,
            Uniqueness::UpToOrder => Answer::count_up_to_order,
        })
    }

    pub(super) fn allows_count(&self, count: Option<u64>) -> bool {
        self.uniqueness.is_none() || count == Some(1)
    }
}

/// A study has no cost, so the length of its quickest win stands in for one.
pub(super) fn cost_of(verdict: &Verdict) -> Option<u32> {
    let answer = verdict.answer().filter(|_| verdict.stop().is_none())?;
    match answer.value() {
        Value::Cost(cost) => cost.as_whole()?.try_into().ok(),
        Value::Outcome(GameOutcome::Draw) => Some(0),
        Value::Outcome(_) => winners_moves(answer.steps()).try_into().ok(),
    }
}
