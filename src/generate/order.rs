//! An order: how many puzzles to generate, of which costs and difficulties, and whether their solutions must be unique.

use std::ops::RangeInclusive;

use super::difficulties::Difficulties;
use super::workload::Workload;
use crate::model::difficulty::Difficulty;
use crate::model::soundness::winners_moves;
use crate::model::{Answer, GameOutcome, Value, Verdict};
use crate::search::Wanted;

pub(super) const MAX_COST: u32 = 1_000_000;

#[derive(Clone)]
pub(super) struct Order {
    pub quantity: Quantity,
    pub costs: RangeInclusive<u32>,
    /// The range goes up to the greatest cost that such a puzzle can have. That is not yet known, so [`MAX_COST`]
    /// stands for it in `costs`.
    pub is_up_to_greatest: bool,
    pub difficulties: Option<Difficulties>,
    pub workload: Option<Workload>,
    pub uniqueness: Option<Uniqueness>,
    pub sort: Sort,
    /// No puzzle may be symmetric to another.
    pub is_distinct: bool,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub enum Quantity {
    /// A total, which is spread evenly over the costs that have puzzles.
    InAll(usize),
    OfEachCost(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Uniqueness {
    Strict,
    UpToOrder,
}

/// What the new file is sorted by.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Cost,
    /// Puzzles of equal difficulty are sorted by cost.
    Difficulty,
}

/// A puzzle's difficulty, if the file is sorted by that, and its cost.
pub(super) type SortKey = (Option<Difficulty>, u32);

impl Order {
    pub(super) fn number(&self) -> usize {
        match self.quantity {
            Quantity::InAll(number) => number,
            Quantity::OfEachCost(number) => number.saturating_mul(self.costs.clone().count()),
        }
    }

    /// Replaces the placeholder [`MAX_COST`] in the range with the `greatest` cost, now that it is known.
    pub(super) fn end_at(&mut self, greatest: u32) {
        let least = Some(*self.costs.start()).filter(|&least| least < MAX_COST).unwrap_or(greatest);
        (self.costs, self.is_up_to_greatest) = (least..=greatest.max(least), false);
    }

    /// What a search must find for a new puzzle's `expect` lines.
    pub(super) fn counting(&self) -> Wanted {
        Wanted {
            count: true,
            count_up_to_order: self.uniqueness == Some(Uniqueness::UpToOrder),
            ..Wanted::FIRST
        }
    }

    /// The count of solutions that must be 1 for the puzzle to be unique, or `None` if the order does not need
    /// uniqueness.
    pub(super) fn uniqueness_count(&self, verdict: &Verdict) -> Option<u64> {
        verdict.answer().and_then(match self.uniqueness? {
            Uniqueness::Strict => Answer::known_count,
            Uniqueness::UpToOrder => Answer::count_up_to_order,
        })
    }

    pub(super) fn allows_count(&self, count: Option<u64>) -> bool {
        self.uniqueness.is_none() || count == Some(1)
    }

    /// Whether the puzzles' difficulties have to be worked out.
    pub(super) fn needs_difficulty(&self) -> bool {
        self.difficulties.is_some() || self.sort == Sort::Difficulty
    }

    /// Whether a puzzle of the right cost may still be too easy or too hard, for a person or for a search.
    pub(super) fn is_selective(&self) -> bool {
        self.difficulties.is_some() || self.workload.is_some()
    }

    /// How far a puzzle's `difficulty` is from those that the order allows.
    pub(super) fn difficulty_gap(&self, difficulty: Option<Difficulty>) -> u32 {
        self.difficulties
            .map_or(0, |allowed| difficulty.map_or(u32::MAX, |difficulty| allowed.gap_to(difficulty)))
    }

    pub(super) fn sort_key(&self, cost: u32, difficulty: Option<Difficulty>) -> SortKey {
        (difficulty.filter(|_| self.sort == Sort::Difficulty), cost)
    }

    /// The least key that a puzzle of this order can have.
    pub(super) fn first_sort_key(&self) -> SortKey {
        let easiest = self.difficulties.map(|allowed| allowed.least).unwrap_or_default();
        self.sort_key(*self.costs.start(), Some(easiest))
    }
}

/// The cost by which a puzzle is ordered, if it is proved, without any decimal places. A study has no cost, so the
/// length of its quickest win stands in, or 0 for a draw.
pub(super) fn cost_of(verdict: &Verdict) -> Option<u32> {
    let answer = verdict.answer().filter(|_| verdict.stop().is_none())?;
    match answer.value() {
        Value::Cost(cost) => cost.whole_part().try_into().ok(),
        Value::Outcome(GameOutcome::Draw) => Some(0),
        Value::Outcome(_) => winners_moves(answer.steps()).try_into().ok(),
    }
}
