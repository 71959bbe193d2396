//! The ways in which the tables can grow, and what each costs.
//!
//! Whether to build a table or to go on searching is the ski-rental problem, and gets its usual answer: build
//! once the searching has cost as much as the table will. Neither can then take much longer than the other.
//!
//! All costs are in *work*, whose unit is one leaf of the forward search: a move and a probe of the perimeter.
//! Work is counted, not timed: the clock only rules out an upgrade that could not be finished.

use super::Tables;
use super::automaton::MoveAutomaton;
use super::bloom::{self, BloomFilter};
use super::dense::DenseTable;
use super::layers::{Layers, Predecessors};
use super::perimeter::Perimeter;
use super::stabiliser_chain::StabiliserChain;
use super::to_goal::MAX_RADIUS;
use crate::search::{Budget, Stop};

/// The work of storing one state in the hashed layers.
const INSERT_COST: f64 = 8.0;
/// The work of a dense table: for its rank tables, and for each move from each state.
const DENSE_FIXED_COST: f64 = 1e5;
const DENSE_EDGE_COST: f64 = 0.7;
/// The work that a dense table saves each puzzle, even once the perimeter is large.
const PUZZLE_COST: f64 = 1000.0;
const FULL_AUTOMATON_EFFORT: usize = 4_000_000;
const FULL_AUTOMATON_COST: f64 = 500_000.0;
/// Pattern databases wait until the next layer costs this much, since a layer nearly always helps more.
const PATTERNS_AFTER: f64 = 1.5e8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upgrade {
    /// An automaton of longer sequences.
    Automaton,
    StabiliserChain,
    /// One more layer of the perimeter.
    Layer,
    Dense,
    /// The next larger pattern databases.
    Patterns,
}

impl<const N: usize> Tables<N> {
    /// The cheapest upgrade that fits in `available` bytes, and its cost, when so many `puzzles` share the tables.
    pub fn next_upgrade(&self, puzzles: usize, available: usize) -> Option<(Upgrade, f64)> {
        if self.perimeter.is_complete() {
            return None;
        }
        let open = |upgrade| !self.finished.contains(&upgrade) && !self.refused.contains(&upgrade);
        let layer = self.layer_cost(available).filter(|_| open(Upgrade::Layer));
        let patterns = (open(Upgrade::Patterns) && layer.is_none_or(|cost| cost > PATTERNS_AFTER))
            .then(|| self.patterns.next_cost(&self.moves, available));
        let wants_chain = open(Upgrade::StabiliserChain) && self.pinned.can_refute();
        let costs = [
            (Upgrade::Dense, self.dense_cost(puzzles).filter(|_| open(Upgrade::Dense))),
            (Upgrade::Layer, layer),
            (Upgrade::Automaton, open(Upgrade::Automaton).then_some(FULL_AUTOMATON_COST)),
            (Upgrade::StabiliserChain, wants_chain.then(|| StabiliserChain::cost(&self.moves))),
            (Upgrade::Patterns, patterns.flatten()),
        ];
        costs
            .into_iter()
            .filter_map(|(upgrade, cost)| Some((upgrade, cost?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The work of building it, less what it saves the waiting puzzles in any case. That is halved, because no
    /// search and no other upgrade comes after it.
    fn dense_cost(&self, puzzles: usize) -> Option<f64> {
        let building =
            DENSE_FIXED_COST + DenseTable::size(&self.target)? * self.moves.len() as f64 * DENSE_EDGE_COST;
        Some((building - puzzles as f64 * PUZZLE_COST).max(0.0) / 2.0)
    }

    /// states × (`INSERT_COST` + growth): each state of the next layer is stored, and its predecessors are hashed
    /// into a new Bloom filter. If only the filter is missing, the cost is 1 for each state that goes into it.
    fn layer_cost(&self, available: usize) -> Option<f64> {
        let (states, growth, freed) = match &self.perimeter {
            Perimeter::Hashed(layers, None) => {
                return Some(layers.next_layer_size()).filter(|_| layers.radius < MAX_RADIUS);
            }
            Perimeter::Hashed(layers, Some(filter)) => {
                (layers.next_layer_size(), layers.layer_growth(), filter.bytes())
            }
            _ => (self.target.goal_count(&self.moves), self.moves.len() as f64, 0),
        };
        // A layer is worth its memory only if a filter of a third of the usual size fits as well.
        let bytes = states * (Layers::<N>::BYTES_PER_STATE as f64 + growth * bloom::BYTES_PER_STATE / 3.0);
        (bytes <= (available + freed) as f64).then_some(states * (INSERT_COST + growth))
    }

    /// Makes an upgrade, and takes its `cost` off the work done. One that finds no memory is not offered again.
    pub fn upgrade(&mut self, upgrade: Upgrade, cost: f64, budget: Budget) -> Result<(), Stop> {
        budget.check()?;
        let made = match upgrade {
            Upgrade::Automaton => {
                let automaton = MoveAutomaton::new(&self.moves, FULL_AUTOMATON_EFFORT);
                let bytes = self.lease.bytes() - self.automaton.bytes() + automaton.bytes();
                self.lease.resize(budget.memory, bytes).map(|()| {
                    self.automaton = automaton;
                    self.finished.push(upgrade);
                })
            }
            Upgrade::StabiliserChain => {
                StabiliserChain::new(&self.moves, &self.pinned, budget).map(|chain| {
                    self.chain = Some(chain);
                    self.finished.push(upgrade);
                })
            }
            Upgrade::Layer => self.add_layer(budget),
            Upgrade::Dense => DenseTable::new(&self.moves, &self.target, &self.packing, budget)
                .map(|dense| self.perimeter = Perimeter::Dense(dense)),
            Upgrade::Patterns => self.patterns.add_tier(&self.moves, budget),
        };
        self.patterns.choose_probe_depths(&self.automaton, self.perimeter.radius());
        let work = self.work.get_mut();
        *work = work.saturating_sub(cost as u64);
        if made == Err(Stop::Memory) {
            self.refused.push(upgrade);
            return Ok(());
        }
        made
    }

    /// Offers again the upgrades for which there was no memory.
    pub fn forget_refusals(&mut self) {
        self.refused.clear();
    }

    /// Stores the filter's layer exactly, if there is a filter, and makes one of the layer after.
    fn add_layer(&mut self, budget: Budget) -> Result<(), Stop> {
        if let Perimeter::GoalOnly = self.perimeter {
            let goals = self.target.goal_boards(&self.moves).map(|board| self.packing.pack(&board));
            self.perimeter = Perimeter::Hashed(Layers::new(goals, self.moves.len(), budget)?, None);
        }
        let Perimeter::Hashed(layers, filter) = &mut self.perimeter else { return Ok(()) };
        let predecessors = Predecessors::new(&self.packing, &self.automaton);
        let mut grown = Ok(());
        if filter.take().is_some() {
            // Thin layers are added several at a time, so that each upgrade is worth a new filter.
            let enough = layers.size + layers.size / 4;
            while grown.is_ok()
                && layers.size <= enough
                && !layers.is_complete()
                && layers.radius < MAX_RADIUS
            {
                grown = layers.grow(&predecessors, budget);
            }
        }
        if !layers.is_complete() && matches!(grown, Ok(()) | Err(Stop::Memory)) {
            let wanted = layers.next_layer_size() * bloom::BYTES_PER_STATE + 64.0;
            let bytes = wanted.min(budget.memory.available() as f64 * 0.85);
            if bytes < wanted / 4.0 {
                return Err(Stop::Memory);
            }
            *filter = Some(BloomFilter::new(layers, &predecessors, bytes as usize, budget)?);
        }
        if layers.radius == MAX_RADIUS { Err(Stop::Memory) } else { grown }
    }
}
