//! Draws random boards of a chosen cost from a survey, which lists a rotation's boards in layers of equal cost. Unlike
//! hill climbing, a survey can also prove that there are no more such boards.

use super::generator::{Generator, Supply};
use super::order::{MAX_COST, Quantity, Uniqueness};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::survey::{Boards, Effort, Space, Surveyor};
use crate::model::Model;
use crate::runtime::Stop;
use crate::text::sorting::SharedSort;

/// The greatest number of boards that are solved at once.
const MAX_BATCH_BOARDS: usize = 256;
/// If an order cannot be filled, the user is told how many boards each cost has. That is counted in full only for up to
/// this many arrangements of the tiles, because more would delay the message.
const MAX_COUNTED_ARRANGEMENTS: u32 = 1 << 24;
/// A cost is put aside at first once this many of its boards in a row have had the wrong difficulty. It may have
/// billions more like them, and must not keep the other costs waiting.
const FIRST_PATIENCE: usize = 256;

/// Fills the order at the costs that a survey of this `effort` reaches. Returns the first cost that is left to hill
/// climbing, or `None` if the survey reaches them all.
pub(crate) fn sample_survey(
    generator: &mut Generator,
    rotation: &Rotation,
    effort: Effort,
) -> Result<Option<u32>, Stop> {
    let boards =
        if generator.order.uniqueness == Some(Uniqueness::Strict) { Boards::Unique } else { Boards::All };
    let (space, budget) = (Space::new(rotation), generator.meter.budget);
    let surveyor = Surveyor::new(&space, boards, effort, budget);
    let mut sampler =
        Sampler { surveyor, boards, generator, patience: FIRST_PATIENCE, put_aside: Vec::new() };
    let reach = sampler.surveyor.reach(*sampler.generator.order.costs.end() as usize)?;
    let layers = reach.layers as u32;
    if sampler.generator.order.is_up_to_greatest {
        let greatest =
            if reach.is_whole { sampler.greatest_allowed_cost(layers)? } else { Err(Stop::Memory)? };
        sampler.generator.order.end_at(greatest);
    }
    let (least, most) = sampler.generator.order.costs.clone().into_inner();
    if !reach.is_whole {
        sampler.distribute((least..=most).collect(), layers)?;
        // Only the costs that were surveyed may have the difficulty that is asked for, so those stay open too.
        return Ok(Some(if sampler.generator.order.is_selective() { least } else { layers.max(least) }));
    }
    let mut open: Vec<u32> = (least..layers.min(most + 1)).collect();
    while sampler.wants_any(&open) {
        open = sampler.distribute(open, layers)?;
        if !sampler.wants_any(&open) {
            (open, sampler.patience) =
                (std::mem::take(&mut sampler.put_aside), sampler.patience.saturating_mul(4));
        }
    }
    if sampler.generator.missing() > 0 {
        // The order cannot be filled. The counts only explain that, so it is no failure if they give up.
        let mut supply = Supply::default();
        let _ = sampler.count_supply(layers, &mut supply);
        sampler.generator.generated.supply = Some(supply);
    }
    Ok(None)
}

struct Sampler<'a, 'b> {
    generator: &'a mut Generator<'b>,
    surveyor: Surveyor<'a>,
    boards: Boards,
    /// How many boards in a row may have the wrong difficulty, before their cost is put aside.
    patience: usize,
    /// The costs to come back to, with more patience, if the others do not fill the order.
    put_aside: Vec<u32>,
}

impl Sampler<'_, '_> {
    fn wants_any(&self, costs: &[u32]) -> bool {
        costs.iter().any(|&cost| self.generator.wanted_at(cost) > 0)
    }

    /// Divides the missing puzzles evenly among `costs`, and draws the shares of the costs below `layers`. Returns the
    /// costs that may have more boards to give.
    fn distribute(&mut self, mut costs: Vec<u32>, layers: u32) -> Result<Vec<u32>, Stop> {
        self.generator.rng.shuffle(&mut costs);
        // The remainder of the division goes to the costs that have the fewest puzzles yet.
        costs.sort_on(|cost| self.generator.generated.found_by_cost.get(cost).copied());
        let (missing, cost_count) = (self.generator.missing(), costs.len());
        let share = |(place, cost): (usize, u32)| match self.generator.order.quantity {
            Quantity::InAll(_) => (cost, missing / cost_count + usize::from(place < missing % cost_count)),
            Quantity::OfEachCost(_) => (cost, self.generator.wanted_at(cost)),
        };
        let mut shares: Vec<_> =
            costs.into_iter().enumerate().filter(|&(_, cost)| cost < layers).map(share).collect();
        shares.sort_ascending();
        let mut open = Vec::new();
        for (cost, share) in shares {
            open.extend((share == 0 || self.take(cost, share)?).then_some(cost));
        }
        Ok(open)
    }

    /// Delivers up to `wanted` new puzzles of this `cost`, and returns whether it found enough.
    fn take(&mut self, cost: u32, mut wanted: usize) -> Result<bool, Stop> {
        let Self { generator, surveyor, boards, patience, put_aside } = self;
        surveyor.seek(cost as usize)?;
        let mut sample = surveyor.sample(*boards, &mut generator.rng)?;
        if generator.symmetries.is_some() {
            sample = sample.up_to_recolouring();
        }
        let mut misses = 0;
        while wanted > 0 {
            if misses >= *patience {
                put_aside.push(cost);
                return Ok(false);
            }
            let mut batch = Vec::new();
            // The rarer the difficulty, the more boards are worth solving at once.
            while batch.len() < wanted.max(misses).min(MAX_BATCH_BOARDS)
                && let Some(board) = sample.next()?
            {
                batch.extend(generator.mark_seen(&board)?.then_some(board));
            }
            if batch.is_empty() {
                return Ok(false);
            }
            let verdicts = generator.solve_fully(batch.iter().map(|board| board as &dyn Model));
            for (board, verdict) in batch.iter().zip(&verdicts) {
                verdict.stop().map_or(Ok(()), Err)?;
                if generator.gap(board, verdict)? > 0 {
                    misses += 1;
                } else if wanted == 0 {
                    generator.forget(board);
                } else if generator.order.allows_count(generator.order.uniqueness_count(verdict)) {
                    generator.deliver(board, verdict, cost)?;
                    (wanted, misses) = (wanted - 1, 0);
                }
            }
        }
        Ok(true)
    }

    /// The greatest cost below `layers` that has a board as unique as the order demands. A board of cost 0 always is.
    fn greatest_allowed_cost(&mut self, layers: u32) -> Result<u32, Stop> {
        let Self { generator, surveyor, boards, .. } = self;
        for cost in (1..layers).rev() {
            surveyor.seek(cost as usize)?;
            let mut sample = surveyor.sample(*boards, &mut generator.rng)?.up_to_recolouring();
            while let Some(board) = sample.next()? {
                if generator.order.uniqueness != Some(Uniqueness::UpToOrder) {
                    return Ok(cost);
                }
                let verdict = &generator.solve([&board as &dyn Model], generator.order.counting())[0];
                verdict.stop().map_or(Ok(()), Err)?;
                if generator.order.uniqueness_count(verdict) == Some(1) {
                    return Ok(cost);
                }
            }
        }
        Ok(0)
    }

    /// Records in `supply` how many boards each cost has. In a large space, counting stops at the greatest cost that
    /// has any.
    fn count_supply(&mut self, mut layers: u32, supply: &mut Supply) -> Result<(), Stop> {
        let is_small = self.surveyor.space.size() <= MAX_COUNTED_ARRANGEMENTS.into();
        if is_small || layers <= *self.generator.order.costs.end() {
            layers = self.surveyor.reach(MAX_COST as usize)?.layers as u32;
            supply.greatest_cost = layers.checked_sub(1);
        }
        for cost in (0..layers).rev() {
            self.surveyor.seek(cost as usize)?;
            let count = self.surveyor.count(self.boards)?;
            let is_enough = !is_small && count.bits() > 0;
            supply.by_cost.insert(0, (cost, count));
            if is_enough {
                break;
            }
        }
        Ok(())
    }
}
