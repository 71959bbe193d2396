//! One hill climber, which changes a puzzle step by step until it has the target cost and difficulty. Each climber has
//! a random start of its own, so that the puzzles found do not resemble one another.

use std::sync::Arc;

use crate::model::Model;
use crate::model::rearrange::{Aim, Fidelity, Rearrange, SeededRng};
use crate::runtime::Budget;

/// After this many steps without progress, a climber accepts any cost that the order allows.
const ANY_COST_AFTER: u32 = 30;
/// After this many steps without progress, a climber starts again.
const RESTART_AFTER: u32 = 400;
/// After this many unsolvable random starts in a row, a climber starts from a puzzle in the restart pool.
const USE_POOL_AFTER: u32 = 100;
/// How many changes a puzzle from the restart pool needs before it counts as a new puzzle.
const CHANGES_TO_A_POOLED_START: u32 = 6;

/// A solvable puzzle.
#[derive(Clone)]
pub(super) struct Candidate {
    pub model: Arc<dyn Model>,
    pub cost: u32,
    /// The number of solutions. It is known only if the order is for unique puzzles.
    pub count: Option<u64>,
    /// How much too easy or too hard it is: see [`super::generator::Generator::gap`].
    pub gap: u32,
}

pub(super) struct Climber {
    /// The cost that this climber aims at. Climbers aim at different costs, so that a range of costs is filled evenly.
    pub target_cost: u32,
    /// The puzzle that the climber has reached, or `None` until it has found a solvable one.
    current: Option<Candidate>,
    idle_steps: u32,
    min_changes_after_start: u32,
    /// How many more changes the puzzle needs before it may be delivered.
    changes_to_make: u32,
}

impl Climber {
    pub(super) fn new(target_cost: u32, model: &dyn Rearrange) -> Self {
        let min_changes_after_start = model.min_changes_after_start();
        Self {
            target_cost,
            current: None,
            idle_steps: 0,
            min_changes_after_start,
            changes_to_make: min_changes_after_start,
        }
    }

    /// The puzzle to try next.
    pub(super) fn step(
        &self,
        model: &Arc<dyn Model>,
        fidelity: Fidelity,
        budget: Budget,
        rng: &mut SeededRng,
    ) -> Arc<dyn Model> {
        let from = self.current.as_ref().map_or(model, |current| &current.model);
        let from = from.rearranging().expect("a rearranged puzzle is of its model's sort");
        let room = self.target_cost.saturating_sub(self.current.as_ref().map_or(0, |current| current.cost));
        let aim = Aim { cost: self.target_cost, room, fidelity, budget };
        if self.current.is_some() { from.neighbour(aim, rng) } else { from.random_start(aim, rng) }
    }

    /// Moves to the puzzle that the last step `reached`, if that is solvable and no further from the target, and now
    /// and then if it is a little further. Returns whether the puzzle is acceptable for delivery.
    pub(super) fn accept(&mut self, reached: Option<Candidate>, rng: &mut SeededRng) -> bool {
        self.idle_steps += 1;
        let Some(reached) = reached else { return false };
        let distance =
            |current: &Candidate| (current.cost.abs_diff(self.target_cost), current.count, current.gap);
        let (before, after) = (self.current.as_ref().map(distance), distance(&reached));
        let is_acceptable = (reached.cost == self.target_cost || self.idle_steps > ANY_COST_AFTER)
            && self.has_changed_enough();
        if before.is_none_or(|before| after < before) {
            self.idle_steps = 0;
        }
        // An occasional step to a slightly worse puzzle escapes a local optimum. Such a step never goes above the
        // target cost.
        let may_worsen =
            after.0 <= before.map_or(0, |before| before.0) + 1 && reached.cost <= self.target_cost;
        if before.is_none_or(|before| after <= before) || (may_worsen && rng.one_in(20)) {
            self.changes_to_make = self.changes_to_make.saturating_sub(1);
            self.current = Some(reached);
        }
        is_acceptable
    }

    pub(crate) fn has_changed_enough(&self) -> bool {
        self.changes_to_make == 0
    }

    pub(crate) fn is_stuck(&self) -> bool {
        self.idle_steps > if self.current.is_some() { RESTART_AFTER } else { USE_POOL_AFTER }
    }

    /// Starts again from a random puzzle, or from `pooled` if this climber has found no solvable puzzle of its own.
    pub(super) fn restart(&mut self, pooled: Option<Candidate>) {
        self.current = pooled.filter(|_| self.current.is_none());
        self.changes_to_make =
            if self.current.is_some() { CHANGES_TO_A_POOLED_START } else { self.min_changes_after_start };
        self.idle_steps = 0;
    }
}
