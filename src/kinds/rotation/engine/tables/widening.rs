//! Plans and makes a *widening*: a new Bloom filter further from the goal, together with the stored layers
//! that are needed to fill it cheaply.

use super::hashed::{self, Extent};
use super::to_goal::MAX_RADIUS;
use super::{Stored, Tables, bloom, layers, room};
use crate::kinds::rotation::target::arrangements;
use crate::runtime::{Budget, Pages, Stop};

/// The work of storing one state: a fixed part, and a part for each word of the state.
const INSERT_COST: f64 = 12.0;
const INSERT_WORD_COST: f64 = 6.0;
/// Adding a node to a filter of more states than this costs twice as much as a node of a search, since the
/// search probes a smaller filter, more of which is in the CPU's cache.
const CACHED_STATES: f64 = 2e6;
/// A new filter should be at least this many times larger than the previous one, which it makes almost
/// useless.
const MIN_FILTER_GROWTH: f64 = 3.0;
/// A filter is filled by walking about this many sequences from each state of the stored frontier. Storing
/// states is then a small part of the work, and few of the sequences lead to the same state.
const SEQUENCES_PER_STORED: f64 = 40.0;
/// The most moves by which a filter normally lies beyond the stored layers. When memory is short, it may be
/// twice as many.
const MAX_HEIGHT: usize = 8;
/// Layers that grow by less than this factor are *thin*. They are stored, and get no filter.
const THIN_GROWTH: f64 = 1.25;
/// A filter is still worth building if there is memory for this fraction of its usual size.
const LEAST_FILTER_SHARE: f64 = 1.0 / 3.0;

#[derive(Clone, Copy)]
pub(super) struct Widening {
    /// The radius that the stored layers are to reach.
    radius: usize,
    /// The distance of the new filter, if there is to be one.
    reach: Option<usize>,
    pub cost: f64,
}

impl Tables {
    /// Plans the next widening, if one fits in `available` bytes.
    pub(super) fn plan_widening(&self, available: usize) -> Option<Widening> {
        let (extent, unstored) = match &self.stored {
            Stored::Layers(layers) => (layers.extent(), 0.0),
            _ => {
                let goals = self.target.goal_count(&self.moves);
                let size = goals as usize;
                (Extent { radius: 0, size, frontier: size, growth: self.moves.len() as f64 }, goals)
            }
        };
        let (Extent { radius, size, growth, .. }, words) = (extent, layers::words(&self.target));
        let (insert, bytes) =
            (INSERT_COST + INSERT_WORD_COST * words as f64, hashed::bytes_per_state(words) as f64);
        if growth < THIN_GROWTH {
            // Several thin layers are added at a time, so that each upgrade is worth pausing the searches
            // for.
            let states = unstored + self.layer_size(extent, radius + 1).max(size as f64 / 4.0);
            let fits = radius < MAX_RADIUS && states * bytes <= (available + self.filters.bytes()) as f64;
            return fits.then_some(Widening { radius: radius + 1, reach: None, cost: states * insert });
        }
        let (automaton, reach) = (&self.backward.automaton, self.reach(usize::MAX));
        let plan = |(new_radius, new_reach): (usize, usize)| {
            let stored = (radius + 1..=new_radius).map(|distance| self.layer_size(extent, distance));
            let stored = unstored + stored.sum::<f64>();
            let filter = self.layer_size(extent, new_reach) * bloom::BYTES_PER_STATE * LEAST_FILTER_SHARE;
            let sweep = (automaton.nodes(new_reach - new_radius + 1) - 1.0) / automaton.sequences(1).max(1.0);
            let node_cost = if self.layer_size(extent, new_reach) > CACHED_STATES { 2.0 } else { 1.0 };
            let cost = stored * insert + self.layer_size(extent, new_radius) * sweep * node_cost;
            let fits =
                stored * bytes + filter <= available as f64 && new_reach - new_radius <= 2 * MAX_HEIGHT;
            fits.then_some(Widening { radius: new_radius, reach: Some(new_reach), cost })
        };
        let moves_for = |factor: f64, base: f64| (factor.ln() / base.max(THIN_GROWTH).ln()).ceil() as usize;
        let height = moves_for(SEQUENCES_PER_STORED, automaton.branching()).clamp(1, MAX_HEIGHT);
        // If memory is short, the plan first stores fewer layers, and then puts the filter less far out.
        let reaches = (reach + 1..=reach + moves_for(MIN_FILTER_GROWTH, growth).min(height)).rev();
        let radii = |reach: usize| (radius..=radius.max(reach.saturating_sub(height))).rev();
        reaches.flat_map(|reach| radii(reach).map(move |radius| (radius, reach))).find_map(plan)
    }

    /// Estimates the number of states at `distance`, by extrapolating the growth of the stored layers.
    fn layer_size(&self, extent: Extent, distance: usize) -> f64 {
        let size = extent.frontier as f64 * extent.growth.powi((distance - extent.radius) as i32);
        size.min(arrangements(self.target.first.iter().copied()).max(extent.frontier as f64))
    }

    pub(super) fn widen(&mut self, budget: Budget) -> Result<(), Stop> {
        let Widening { radius, reach, .. } = self.plan_widening(room(budget.memory())).ok_or(Stop::Memory)?;
        if let Stored::GoalOnly = self.stored {
            self.stored = Stored::Layers(layers::new(&self.moves, &self.target, budget)?);
        }
        let Stored::Layers(layers) = &mut self.stored else { return Ok(()) };
        let enough = if reach.is_some() { 0 } else { layers.extent().size * 5 / 4 };
        let wants_more = |extent: Extent| {
            extent.frontier > 0
                && extent.radius < MAX_RADIUS
                && (extent.radius < radius || extent.size < enough)
        };
        while wants_more(layers.extent()) {
            match layers.grow(&self.backward.automaton, budget) {
                // The filters give up their memory. Thin layers may be about to run out of states, and only
                // stored layers can then prove that there is no solution.
                Err(Stop::Memory) if reach.is_none() && self.filters.bytes() > 0 => {
                    self.filters = <_>::default()
                }
                grown => grown?,
            }
            self.filters.drop_nearer_than(layers.extent().radius);
        }
        let Stored::Layers(layers) = &self.stored else { return Ok(()) };
        let Some(reach) = reach.filter(|_| layers.extent().frontier > 0) else { return Ok(()) };
        let wanted = self.layer_size(layers.extent(), reach) * bloom::BYTES_PER_STATE + 64.0;
        let bytes = wanted.min(room(budget.memory()) as f64 * 0.95).min(Pages::MAX_BYTES as f64);
        self.filters.add(&**layers, &self.backward, reach, bytes as usize, budget)?;
        Ok(())
    }
}
