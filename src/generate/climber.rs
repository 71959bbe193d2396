//! One search for one puzzle. Climbers start apart, so that their finds do not resemble one another.

use std::sync::Arc;

use crate::model::Model;
use crate::model::rearrange::{Dice, Fidelity, Rearrange};

/// Steps without progress, after which a climber takes any cost of the order, and after which it starts again.
const ANY_COST_AFTER: u32 = 30;
const RESTART_AFTER: u32 = 400;
/// Fresh puzzles in a row without a solution, after which it borrows a start.
const BORROW_AFTER: u32 = 100;
/// The changes that make a borrowed puzzle a new one.
const CHANGES_TO_A_BORROWED_START: u32 = 6;

/// A solvable puzzle.
#[derive(Clone)]
pub struct Candidate {
    pub model: Arc<dyn Model>,
    pub cost: u32,
    /// Only where the order is for unique puzzles.
    pub count: Option<u64>,
}

pub struct Climber {
    /// One of the order's costs, so that a range is filled evenly.
    pub target_cost: u32,
    at: Option<Candidate>,
    idle_steps: u32,
    changes_to_a_start: u32,
    changes_to_make: u32,
}

impl Climber {
    pub fn new(target_cost: u32, model: &dyn Rearrange) -> Self {
        let changes_to_a_start = model.changes_to_a_start();
        Self { target_cost, at: None, idle_steps: 0, changes_to_a_start, changes_to_make: changes_to_a_start }
    }

    /// The puzzle to try next.
    pub fn step(&self, model: &Arc<dyn Model>, fidelity: Fidelity, dice: &mut Dice) -> Arc<dyn Model> {
        let from = self.at.as_ref().map_or(model, |at| &at.model);
        let from = from.rearranging().expect("a rearranged puzzle is of its model's sort");
        match &self.at {
            Some(at) => from.neighbour(self.target_cost.saturating_sub(at.cost), fidelity, dice),
            None => from.random_start(self.target_cost, fidelity, dice),
        }
    }

    /// Takes the result of its step, and says whether it would settle for that cost.
    pub fn accept(&mut self, reached: Option<Candidate>, dice: &mut Dice) -> bool {
        self.idle_steps += 1;
        let Some(reached) = reached else { return false };
        let distance = |at: &Candidate| (at.cost.abs_diff(self.target_cost), at.count);
        let (before, after) = (self.at.as_ref().map(distance), distance(&reached));
        let is_content =
            (reached.cost == self.target_cost || self.idle_steps > ANY_COST_AFTER) && self.may_settle();
        if before.is_none_or(|before| after < before) {
            self.idle_steps = 0;
        }
        // An occasional step down gets it out of a local optimum. It never climbs on above its target.
        let may_descend =
            after.0 <= before.map_or(0, |before| before.0) + 1 && reached.cost <= self.target_cost;
        if before.is_none_or(|before| after <= before) || (may_descend && dice.one_in(20)) {
            self.changes_to_make = self.changes_to_make.saturating_sub(1);
            self.at = Some(reached);
        }
        is_content
    }

    pub fn may_settle(&self) -> bool {
        self.changes_to_make == 0
    }

    pub fn is_stuck(&self) -> bool {
        self.idle_steps > if self.at.is_some() { RESTART_AFTER } else { BORROW_AFTER }
    }

    /// From `borrowed`, if it has found no solvable puzzle of its own.
    pub fn start_again(&mut self, borrowed: Option<Candidate>) {
        self.at = borrowed.filter(|_| self.at.is_none());
        self.changes_to_make =
            if self.at.is_some() { CHANGES_TO_A_BORROWED_START } else { self.changes_to_a_start };
        self.idle_steps = 0;
    }
}
