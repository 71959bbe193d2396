//! Solves candidates, and keeps track of the puzzles made so far.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use foldhash::HashSet;
use num_bigint::BigUint;

use super::order::{Order, Quantity};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::survey::Symmetries;
use crate::model::rearrange::Dice;
use crate::model::{Model, Query, Task, Verdict};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::Wanted;
use crate::session::Session;

/// Takes each new puzzle, and may end the work.
pub type Deliver<'a> = &'a mut dyn FnMut(Made) -> Result<(), Stop>;

pub struct Made<'a> {
    pub model: &'a dyn Model,
    pub verdict: &'a Verdict,
    pub cost: u32,
    /// The order as it now stands.
    pub order: &'a Order,
}

#[derive(Default)]
pub struct Generated {
    pub found: usize,
    pub found_by_cost: BTreeMap<u32, usize>,
    /// There was no memory to tell more puzzles apart, or to solve some.
    pub lacked_memory: bool,
    /// How often climbers met each cost; `None` is unsolvable.
    pub costs_seen: BTreeMap<Option<u32>, u64>,
    /// If a survey has proved that there are no more puzzles to the order.
    pub supply: Option<Supply>,
}

/// What does exist.
#[derive(Default)]
pub struct Supply {
    /// Of any board.
    pub greatest_cost: Option<u32>,
    /// The boards of some costs, which are the unique ones if the order is for strictly unique puzzles.
    pub by_cost: Vec<(u32, BigUint)>,
}

pub struct Workshop<'a> {
    pub model: &'a Arc<dyn Model>,
    pub order: Order,
    pub generated: Generated,
    pub dice: Dice,
    pub meter: Meter<'a>,
    session: &'a Session,
    /// Those of the model's layout, if boards that they join count as one.
    pub symmetries: Option<&'a Symmetries>,
    /// Only hashes are kept. A collision would merely pass a puzzle over.
    known: HashSet<u64>,
    deliver: Deliver<'a>,
}

impl<'a> Workshop<'a> {
    pub fn new(
        model: &'a Arc<dyn Model>,
        order: Order,
        symmetries: Option<&'a Symmetries>,
        (session, budget): (&'a Session, Budget<'a>),
        deliver: Deliver<'a>,
    ) -> Self {
        let (dice, meter) = (Dice::new(order.seed), Meter::new(budget));
        let (generated, known) = Default::default();
        Self { model, order, generated, dice, meter, session, symmetries, known, deliver }
    }

    /// Whether it is the first of its kind, which no later one then is.
    pub fn claim(&mut self, puzzle: &dyn Model) -> Result<bool, Stop> {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let hash = match (self.symmetries, self.model.downcast::<Rotation>(), puzzle.downcast::<Rotation>()) {
            (Some(symmetries), Some(model), Some(rotation)) if model.has_the_rules_of(rotation) => {
                hasher.hash_one(symmetries.key(rotation))
            }
            _ => hasher.hash_one(puzzle),
        };
        self.meter.tick()?;
        let is_new = self.known.insert(hash);
        if is_new { self.meter.spend_entry(size_of::<u64>()).map(|()| true) } else { Ok(false) }
    }

    pub fn missing(&self) -> usize {
        self.order.number() - self.generated.found
    }

    /// How many more puzzles of this cost the order could take.
    pub fn room_at(&self, cost: u32) -> usize {
        match self.order.quantity {
            _ if !self.order.costs.contains(&cost) => 0,
            Quantity::InAll(_) => self.missing(),
            Quantity::OfEachCost(number) => number - self.generated.found_by_cost.get(&cost).unwrap_or(&0),
        }
    }

    pub fn deliver(&mut self, model: &dyn Model, verdict: &Verdict, cost: u32) -> Result<(), Stop> {
        self.generated.found += 1;
        *self.generated.found_by_cost.entry(cost).or_default() += 1;
        (self.deliver)(Made { model, verdict, cost, order: &self.order })
    }

    /// The verdicts of `models`, which are rearrangements of the workshop's own. They do not depend on which tables are
    /// installed.
    pub fn solve<'m>(&self, models: impl IntoIterator<Item = &'m dyn Model>, wanted: Wanted) -> Vec<Verdict> {
        let mut query = self.model.query(wanted);
        if let Query::Game(query) = &mut query {
            query.exact_line = true;
        }
        let (query, cancel) = (&query, self.meter.budget.cancel);
        let tasks: Vec<Task> = models.into_iter().map(|model| Task { model, query, cancel }).collect();
        self.session.solve_all(&tasks, &|| {}).into_iter().map(|outcome| outcome.verdict).collect()
    }
}
