//! One search's probes of the endgame tables, with counts of the probes that found no table.

use std::sync::Arc;

use foldhash::HashMap;

use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::{Distance, Kind, Miss, Table, Tablebase, Wdl, distances, outcomes};
use crate::runtime::Budget;

/// A position that counts as a draw, with what that changes in each kind of table.
pub(super) struct Avoided {
    position: Position,
    distances: distances::Avoidance,
    outcomes: outcomes::Avoidance,
}

pub(super) struct Endgames<'a> {
    distances: distances::Reader<'a>,
    outcomes: outcomes::Reader<'a>,
    budget: Budget<'a>,
    /// The number of pieces in the largest tables that are probed, for each [`Kind`].
    max_pieces: [u32; 2],
    avoided: Option<Arc<Avoided>>,
    /// For each missing table, how often it has been probed since the engine last collected these counts.
    pub misses: HashMap<Table, u64>,
}

impl Avoided {
    pub(super) fn new(position: Position) -> Self {
        let (distances, outcomes) = (distances::Avoidance::new(position), outcomes::Avoidance::new(position));
        Self { position, distances, outcomes }
    }
}

impl<'a> Endgames<'a> {
    /// Access to the tables of `tablebase`, or to none if they do not `apply` to the game that is played.
    pub(super) fn new(
        tablebase: Arc<Tablebase>,
        apply: bool,
        avoided: Option<Arc<Avoided>>,
        budget: Budget<'a>,
    ) -> Self {
        let limits = Kind::ALL.map(|kind| tablebase.game.limits(kind));
        Self {
            distances: distances::Reader::new(tablebase.clone(), budget.memory()),
            outcomes: outcomes::Reader::new(tablebase, budget.memory()),
            budget,
            max_pieces: limits.map(|limits| if apply { limits.most.into() } else { 0 }),
            avoided,
            misses: HashMap::default(),
        }
    }

    /// Returns separate access to the same tables, for another search or thread.
    pub(crate) fn fork(&self) -> Self {
        Self::new(
            self.distances.tablebase.clone(),
            self.max_pieces != [0; 2],
            self.avoided.clone(),
            self.budget,
        )
    }

    pub(super) fn tablebase(&self) -> &Tablebase {
        &self.distances.tablebase
    }

    pub(crate) fn release_tables(&mut self) {
        self.distances.release_tables();
    }

    /// Works out how soon the side to move can force play out of the tile of `position`.
    pub(super) fn conversions(&self, position: &Position) -> Option<outcomes::Conversions> {
        let avoided = self.avoided.as_ref().map(|avoided| &avoided.position);
        outcomes::Conversions::new(position, avoided, self.tablebase(), self.budget)
    }

    /// Whether `position` is the avoided one, so that reaching it counts as a draw.
    #[inline(always)]
    pub(crate) fn is_avoided(&self, position: &Position) -> bool {
        self.avoided.as_ref().is_some_and(|avoided| avoided.position == *position)
    }

    /// The exact value of `position`, if a distance table has it or it is the avoided position.
    #[inline(always)]
    pub(super) fn distance(&mut self, position: &Position) -> Option<Distance> {
        if self.is_avoided(position) {
            Some(Distance::Draw)
        } else if position.pieces() <= self.max_pieces[Kind::Distances as usize] {
            self.probe_distance(position)
        } else {
            None
        }
    }

    /// The outcome of `position`, if an outcome table has it or it is the avoided position.
    #[inline(always)]
    pub(super) fn outcome(&mut self, position: &Position) -> Option<Wdl> {
        if self.is_avoided(position) {
            Some(Wdl::Draw)
        } else if position.pieces() <= self.max_pieces[Kind::Outcomes as usize] {
            self.probe_outcome(position)
        } else {
            None
        }
    }

    /// Whether an outcome table shows that `position` does not have the outcome `wanted`, a win or a loss. Avoiding a
    /// position cannot change that, since it only turns wins and losses into draws. No miss is counted.
    #[inline(always)]
    pub(super) fn rules_out(&mut self, position: &Position, wanted: Wdl) -> bool {
        position.pieces() <= self.max_pieces[Kind::Outcomes as usize]
            && self.outcomes.outcome(position).is_ok_and(|found| found != wanted)
    }

    fn probe_distance(&mut self, position: &Position) -> Option<Distance> {
        let value = self.distances.value(position).map_err(|miss| self.count(miss)).ok()?;
        match &self.avoided {
            None => Some(value),
            Some(avoided) => avoided.distances.value(position, value, &mut self.distances, self.budget),
        }
        .map(Distance::of)
    }

    fn probe_outcome(&mut self, position: &Position) -> Option<Wdl> {
        let outcome = self.outcomes.outcome(position).map_err(|miss| self.count(miss)).ok()?;
        match &self.avoided {
            None => Some(outcome),
            Some(avoided) => avoided.outcomes.outcome(position, outcome, self.tablebase(), self.budget),
        }
    }

    fn count(&mut self, miss: Miss) {
        if let Miss::Table(table) = miss {
            *self.misses.entry(table).or_default() += 1;
        }
    }
}
