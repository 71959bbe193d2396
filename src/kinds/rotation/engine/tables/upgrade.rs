//! The ways in which the tables can grow, and what each costs.
//!
//! Whether to build a table or to go on searching is the ski-rental problem, and gets its usual answer: build
//! once the searching has cost as much as the table will. Neither can then take much longer than the other.
//!
//! All costs are in *work*, whose unit is one node of the tree: a move, and perhaps a probe of a filter.
//! Work is counted, not timed: the clock only rules out an upgrade that could not be finished.

use super::dense::DenseTable;
use super::tile_distances::TileDistances;
use super::{Stored, Tables, room};
use crate::kinds::rotation::engine::tree::{Direction, Tree};
use crate::kinds::rotation::group::StabiliserChain;
use crate::runtime::{Budget, Lease, Stop};

/// The work of a dense table: for its rank tables, and for each move from each state.
const DENSE_FIXED_COST: f64 = 1e5;
const DENSE_EDGE_COST: f64 = 0.3;
/// The work that a dense table saves each puzzle, even once the perimeter is large.
const PUZZLE_COST: f64 = 5000.0;
/// Each automaton gets this many times the effort of the one before.
const AUTOMATON_STEP: usize = 8;
const MAX_AUTOMATON_EFFORT: usize = 10_000_000;
/// The cost charged for each unit of an automaton's effort. It is several times the real work, since a larger
/// automaton often rejects little more.
const AUTOMATON_COST: f64 = 8.0;
/// The bytes needed for each unit of effort, while an automaton is built.
const AUTOMATON_BYTES: usize = 4;
/// Pattern databases wait until the next widening costs more than this, since widening nearly always helps
/// more.
const PATTERNS_AFTER: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Upgrade {
    /// An automaton of longer sequences.
    Automaton,
    StabiliserChain,
    TileDistances,
    /// The perimeter, or a filter around it, a little further out.
    Widening,
    Dense,
    /// The next larger pattern databases.
    Patterns,
}

impl Tables {
    /// The cheapest upgrade that fits in `available` bytes, and its cost. `puzzles` is how many puzzles share
    /// the tables.
    pub(crate) fn next_upgrade(&self, puzzles: usize, available: usize) -> Option<(Upgrade, f64)> {
        if self.is_complete() {
            return None;
        }
        let is_open = |upgrade| !self.refused.contains(&upgrade);
        let widening =
            self.plan_widening(available).map(|plan| plan.cost).filter(|_| is_open(Upgrade::Widening));
        let patterns = (is_open(Upgrade::Patterns) && widening.is_none_or(|cost| cost > PATTERNS_AFTER))
            .then(|| self.patterns.next_cost(&self.moves, available));
        let effort =
            Some(self.automaton_effort * AUTOMATON_STEP).filter(|&next| next <= MAX_AUTOMATON_EFFORT);
        let wants_chain = self.chain.is_none() && self.unique_tiles.can_refute(&self.pieces);
        let costs = [
            (Upgrade::Dense, self.dense_cost(puzzles)),
            (Upgrade::Widening, widening),
            (Upgrade::Automaton, effort.map(|effort| effort as f64 * AUTOMATON_COST)),
            (Upgrade::StabiliserChain, wants_chain.then(|| StabiliserChain::cost(&self.moves, &self.pieces))),
            (Upgrade::TileDistances, self.distances.is_none().then(|| TileDistances::cost(&self.moves))),
            (Upgrade::Patterns, patterns.flatten()),
        ];
        costs
            .into_iter()
            .filter_map(|(upgrade, cost)| Some((upgrade, cost.filter(|_| is_open(upgrade))?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The work of building the dense table, less what it saves the waiting puzzles in any case. The result
    /// is halved, because no search and no other upgrade comes after it.
    fn dense_cost(&self, puzzles: usize) -> Option<f64> {
        let building =
            DENSE_FIXED_COST + DenseTable::size(&self.target)? * self.moves.len() as f64 * DENSE_EDGE_COST;
        Some((building - puzzles as f64 * PUZZLE_COST).max(0.0) / 2.0)
    }

    /// Makes an upgrade, and takes its `cost` off the work done. An upgrade that finds no memory is not
    /// offered again.
    pub(crate) fn upgrade(&mut self, upgrade: Upgrade, cost: f64, budget: Budget) -> Result<(), Stop> {
        budget.check()?;
        let made = match upgrade {
            Upgrade::Automaton => self.lengthen_automata(budget),
            Upgrade::StabiliserChain => StabiliserChain::new(&self.moves, &self.target, &self.pieces, budget)
                .map(|chain| self.chain = Some(chain)),
            Upgrade::TileDistances => {
                let bytes = self.lease.bytes() + TileDistances::bytes(&self.moves);
                let distances = |()| self.distances = Some(TileDistances::new(&self.moves, &self.target));
                self.lease.resize(budget.memory(), bytes).map(distances)
            }
            Upgrade::Widening => self.widen(budget),
            Upgrade::Dense => DenseTable::new(&self.moves, &self.target, budget)
                .map(|dense| (self.stored, self.filters) = (Stored::Dense(dense.into()), <_>::default())),
            Upgrade::Patterns => self.patterns.add_tier(&self.moves, room(budget.memory()), budget),
        };
        let (automaton, reach) = (&self.forward.automaton, self.reach(usize::MAX));
        self.patterns.choose_probe_depths(automaton, reach);
        self.distances.iter_mut().for_each(|distances| distances.choose_probe_depths(automaton, reach));
        let work = self.work.get_mut();
        *work = work.saturating_sub(cost as u64);
        if made == Err(Stop::Memory) {
            self.refused.push(upgrade);
            return Ok(());
        }
        made
    }

    /// Offers again the upgrades for which there was no memory.
    pub(crate) fn forget_refusals(&mut self) {
        self.refused.clear();
    }

    fn lengthen_automata(&mut self, budget: Budget) -> Result<(), Stop> {
        let effort = self.automaton_effort * AUTOMATON_STEP;
        let building = Lease::new(budget.memory(), 2 * effort * AUTOMATON_BYTES)?;
        let tree = |direction| Tree::new(&self.moves, direction, effort);
        let (forward, backward) = rayon::join(|| tree(Direction::Forward), || tree(Direction::Backward));
        drop(building);
        let others = self.lease.bytes() - self.forward.bytes() - self.backward.bytes();
        self.lease.resize(budget.memory(), others + forward.bytes() + backward.bytes())?;
        (self.forward, self.backward, self.automaton_effort) = (forward, backward, effort);
        Ok(())
    }
}
