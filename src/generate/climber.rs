//! One search for one puzzle. Climbers start apart, so that their finds do not resemble one another.

use std::sync::Arc;

use super::Order;
use crate::model::Model;
use crate::model::rearrange::{Dice, Licence};

/// Steps without progress, after which a climber takes any cost of the order, and after which it starts again.
const CONTENT_AFTER: u32 = 30;
const EXHAUSTED_AFTER: u32 = 400;
/// Fresh puzzles in a row without a solution, after which it borrows a start.
const LOST_AFTER: u32 = 100;
/// The changes that make a borrowed puzzle a new one.
const OWED_CHANGES: u32 = 6;

/// A solvable puzzle.
#[derive(Clone)]
pub struct Foothold {
    pub model: Arc<dyn Model>,
    pub cost: u32,
    pub count: Option<u64>,
}

pub struct Climber {
    /// One of the order's costs, so that a range is filled evenly.
    pub aim: u32,
    at: Option<Foothold>,
    idle_steps: u32,
    owed_changes: u32,
}

impl Climber {
    pub fn new(order: &Order, dice: &mut Dice) -> Self {
        let (least, most) = (*order.costs.start(), *order.costs.end());
        let aim = least + dice.below((most - least) as usize + 1) as u32;
        Self { aim, at: None, idle_steps: 0, owed_changes: 0 }
    }

    /// The puzzle to try next.
    pub fn step(&self, model: &Arc<dyn Model>, licence: Licence, dice: &mut Dice) -> Arc<dyn Model> {
        let from = self.at.as_ref().map_or(model, |at| &at.model);
        let from = from.rearranging().expect("a rearranged puzzle is of its model's sort");
        match &self.at {
            Some(at) => from.vary(self.aim.saturating_sub(at.cost), licence, dice),
            None => from.cast(self.aim, licence, dice),
        }
    }

    /// Takes the result of its step, and says whether that fills the order.
    pub fn arrives(&mut self, reached: Option<Foothold>, order: &Order, dice: &mut Dice) -> bool {
        self.idle_steps += 1;
        let Some(reached) = reached else { return false };
        let distance = |at: &Foothold| (at.cost.abs_diff(self.aim), at.count.filter(|_| order.unique));
        let (before, after) = (self.at.as_ref().map(distance), distance(&reached));
        let fills = order.costs.contains(&reached.cost)
            && (reached.cost == self.aim || self.idle_steps > CONTENT_AFTER)
            && (!order.unique || reached.count == Some(1))
            && self.owed_changes == 0;
        if before.is_none_or(|before| after < before) {
            self.idle_steps = 0;
        }
        // An occasional step down gets it off a low peak. It never climbs on above its aim.
        let may_descend = after.0 <= before.map_or(0, |before| before.0) + 1 && reached.cost <= self.aim;
        if before.is_none_or(|before| after <= before) || (may_descend && dice.one_in(20)) {
            self.owed_changes = self.owed_changes.saturating_sub(1);
            self.at = Some(reached);
        }
        fills
    }

    pub fn is_exhausted(&self) -> bool {
        self.idle_steps > if self.at.is_some() { EXHAUSTED_AFTER } else { LOST_AFTER }
    }

    /// From `camp` if it has found no start of its own.
    pub fn start_again(&mut self, camp: Option<Foothold>) {
        self.at = camp.filter(|_| self.at.is_none());
        self.owed_changes = if self.at.is_some() { OWED_CHANGES } else { 0 };
        self.idle_steps = 0;
    }
}
