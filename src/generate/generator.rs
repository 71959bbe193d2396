//! Solves candidates, and keeps track of the puzzles made so far.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use foldhash::HashSet;
use num_bigint::BigUint;

use super::difficulties::Difficulties;
use super::order::{Order, Quantity, SortKey, cost_of};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::survey::Symmetries;
use crate::model::rearrange::{Rearrange, SeededRng};
use crate::model::{Model, Query, Task, Verdict};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::Wanted;
use crate::session::Session;

/// A callback that receives each new puzzle. It can end the generation by returning an error.
pub(super) type Deliver<'a> = &'a mut dyn FnMut(NewPuzzle) -> Result<(), Stop>;

pub(super) struct NewPuzzle<'a> {
    pub model: &'a dyn Model,
    pub verdict: &'a Verdict,
    pub sort_key: SortKey,
    /// The order, with its greatest cost filled in if that has become known.
    pub order: &'a Order,
}

#[derive(Default)]
pub(super) struct Generated {
    pub found: usize,
    pub found_by_cost: BTreeMap<u32, usize>,
    /// Memory ran out, either for remembering which puzzles have been seen or for solving some candidate.
    pub lacked_memory: bool,
    /// How many of the climbers' candidates had each cost. The key `None` counts the unsolvable ones.
    pub costs_seen: BTreeMap<Option<u32>, u64>,
    /// The range of the difficulties that were worked out, at each cost.
    pub difficulties_seen: BTreeMap<u32, Difficulties>,
    /// The fewest and the most nodes that the order's search has taken.
    pub nodes_seen: Option<(u64, u64)>,
    /// The boards that exist, if a survey has proved that there are too few to fill the order.
    pub supply: Option<Supply>,
}

/// How many boards exist, which explains why an order could not be filled.
#[derive(Default)]
pub(super) struct Supply {
    /// The greatest cost of any board, if it is known.
    pub greatest_cost: Option<u32>,
    /// The number of boards at each cost that was counted. If the order is for strictly unique puzzles, only those
    /// count.
    pub by_cost: Vec<(u32, BigUint)>,
}

/// The state of one run of the generator.
pub(super) struct Generator<'a> {
    pub model: &'a Arc<dyn Model>,
    pub order: Order,
    pub generated: Generated,
    pub rng: SeededRng,
    pub meter: Meter<'a>,
    session: &'a Session,
    /// The symmetries of the model's layout, if boards that are symmetric to one another count as the same puzzle.
    pub symmetries: Option<&'a Symmetries>,
    /// The hashes of the puzzles that have been seen. A collision would merely skip a puzzle.
    known: HashSet<u64>,
    deliver: Deliver<'a>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(
        model: &'a Arc<dyn Model>,
        order: Order,
        symmetries: Option<&'a Symmetries>,
        (session, budget): (&'a Session, Budget<'a>),
        deliver: Deliver<'a>,
    ) -> Self {
        let (rng, meter) = (SeededRng::new(order.seed), Meter::new(budget));
        let (generated, known) = Default::default();
        Self { model, order, generated, rng, meter, session, symmetries, known, deliver }
    }

    /// Records `puzzle` as seen, and returns whether neither it nor a symmetric puzzle had been seen before.
    pub(crate) fn mark_seen(&mut self, puzzle: &dyn Model) -> Result<bool, Stop> {
        self.meter.tick()?;
        let is_new = self.known.insert(self.hash(puzzle));
        if is_new { self.meter.spend_entry(size_of::<u64>()).map(|()| true) } else { Ok(false) }
    }

    /// Undoes [`Self::mark_seen`] for a puzzle that may still be wanted later.
    pub(super) fn forget(&mut self, puzzle: &dyn Model) {
        self.known.remove(&self.hash(puzzle));
    }

    fn hash(&self, puzzle: &dyn Model) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        match (self.symmetries, self.model.downcast::<Rotation>(), puzzle.downcast::<Rotation>()) {
            (Some(symmetries), Some(model), Some(rotation)) if model.has_the_rules_of(rotation) => {
                hasher.hash_one(symmetries.key(rotation))
            }
            _ => match puzzle
                .rearranging()
                .ok()
                .filter(|_| self.order.is_distinct)
                .and_then(Rearrange::symmetry_class)
            {
                Some(class) => hasher.hash_one(class),
                None => hasher.hash_one(puzzle),
            },
        }
    }

    pub(super) fn missing(&self) -> usize {
        self.order.number() - self.generated.found
    }

    /// How many more puzzles of this cost the order could take.
    pub(crate) fn wanted_at(&self, cost: u32) -> usize {
        match self.order.quantity {
            _ if !self.order.costs.contains(&cost) => 0,
            Quantity::InAll(_) => self.missing(),
            Quantity::OfEachCost(number) => number - self.generated.found_by_cost.get(&cost).unwrap_or(&0),
        }
    }

    pub(super) fn deliver(&mut self, model: &dyn Model, verdict: &Verdict, cost: u32) -> Result<(), Stop> {
        self.generated.found += 1;
        *self.generated.found_by_cost.entry(cost).or_default() += 1;
        let sort_key = self.order.sort_key(cost, verdict.difficulty());
        (self.deliver)(NewPuzzle { model, verdict, sort_key, order: &self.order })
    }

    /// How much too easy or too hard `puzzle` is, for a person and for the order's search together. It is 0 if the
    /// puzzle may be delivered.
    pub(super) fn gap(&mut self, puzzle: &dyn Model, verdict: &Verdict) -> Result<u32, Stop> {
        let of_difficulty = self.order.difficulty_gap(verdict.difficulty());
        let Some(workload) = &self.order.workload else { return Ok(of_difficulty) };
        if !cost_of(verdict).is_some_and(|cost| self.order.costs.contains(&cost)) {
            return Ok(u32::MAX);
        }
        let taken = workload.nodes_taken(puzzle, self.meter.budget)?;
        let (fewest, most) = self.generated.nodes_seen.unwrap_or((taken, taken));
        self.generated.nodes_seen = Some((fewest.min(taken), most.max(taken)));
        Ok(of_difficulty.saturating_add(workload.gap_to(taken)))
    }

    /// Solves `models` with all that a puzzle needs to be delivered: its counts, and its difficulty if the order
    /// filters or sorts by that.
    pub(super) fn solve_fully<'m>(
        &mut self,
        models: impl IntoIterator<Item = &'m dyn Model>,
    ) -> Vec<Verdict> {
        let verdicts = self.ask(models, self.order.counting(), self.order.needs_difficulty());
        let rated = verdicts.iter().filter_map(|verdict| cost_of(verdict).zip(verdict.difficulty()));
        for (cost, difficulty) in rated {
            let seen = self.generated.difficulties_seen.entry(cost);
            seen.or_insert(Difficulties::only(difficulty)).include(difficulty);
        }
        verdicts
    }

    pub(super) fn solve<'m>(
        &self,
        models: impl IntoIterator<Item = &'m dyn Model>,
        wanted: Wanted,
    ) -> Vec<Verdict> {
        self.ask(models, wanted, false)
    }

    /// The verdicts of `models`, which are rearrangements of the generator's own. They do not depend on which tables are
    /// installed.
    fn ask<'m>(
        &self,
        models: impl IntoIterator<Item = &'m dyn Model>,
        wanted: Wanted,
        difficulty: bool,
    ) -> Vec<Verdict> {
        let mut query = self.model.query(wanted);
        match &mut query {
            Query::Path(query) => query.difficulty = difficulty,
            Query::Game(query) => (query.difficulty, query.exact_line) = (difficulty, true),
            Query::Moves(_) => unreachable!("a model's own query asks for its answer"),
        }
        let (query, cancel) = (&query, self.meter.budget.cancel);
        let tasks: Vec<Task> = models.into_iter().map(|model| Task { model, query, cancel }).collect();
        self.session.solve_all(&tasks, &|| {}).into_iter().map(|outcome| outcome.verdict).collect()
    }
}
