//! Picks boards from a survey, which also tells when there are no more.

use super::order::{MAX_COST, Quantity, Uniqueness};
use super::workshop::{Supply, Workshop};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::survey::{Boards, Effort, Space, Surveyor};
use crate::model::Model;
use crate::runtime::Stop;

/// So many boards are solved at once, at most.
const BATCH: usize = 256;
/// With more ways of laying the tiles, counting every layer would hold up a refusal.
const QUICKLY_COUNTED: u32 = 1 << 24;

/// Fills as much of the order as a survey of this `effort` reaches. Gives the first cost that it does not reach, if any.
pub fn choose(shop: &mut Workshop, rotation: &Rotation, effort: Effort) -> Result<Option<u32>, Stop> {
    let boards = if shop.order.uniqueness == Some(Uniqueness::Strict) { Boards::Unique } else { Boards::All };
    let (space, budget) = (Space::new(rotation), shop.meter.budget);
    let mut chooser = Chooser { surveyor: Surveyor::new(&space, boards, effort, budget), boards, shop };
    let reach = chooser.surveyor.reach(*chooser.shop.order.costs.end() as usize)?;
    let layers = reach.layers as u32;
    if chooser.shop.order.is_up_to_greatest {
        let greatest = if reach.is_whole { chooser.dearest_fitting(layers)? } else { Err(Stop::Memory)? };
        chooser.shop.order.end_at(greatest);
    }
    let (least, most) = chooser.shop.order.costs.clone().into_inner();
    if !reach.is_whole {
        chooser.share_out((least..=most).collect(), layers)?;
        return Ok(Some(layers.max(least)));
    }
    let mut open: Vec<u32> = (least..layers.min(most + 1)).collect();
    while open.iter().any(|&cost| chooser.shop.room_at(cost) > 0) {
        open = chooser.share_out(open, layers)?;
    }
    if chooser.shop.missing() > 0 {
        // The order is short whether or not there is time to say more.
        let mut supply = Supply::default();
        let _ = chooser.take_stock(layers, &mut supply);
        chooser.shop.generated.supply = Some(supply);
    }
    Ok(None)
}

struct Chooser<'a, 'b> {
    shop: &'a mut Workshop<'b>,
    surveyor: Surveyor<'a>,
    boards: Boards,
}

impl Chooser<'_, '_> {
    /// Shares what is missing evenly among the `costs`, and fills the shares below `layers`. Gives the costs that may have more.
    fn share_out(&mut self, mut costs: Vec<u32>, layers: u32) -> Result<Vec<u32>, Stop> {
        self.shop.dice.shuffle(&mut costs);
        // What does not divide evenly goes to the costs that an earlier round left behind.
        costs.sort_by_key(|cost| self.shop.generated.found_by_cost.get(cost).copied());
        let (missing, sharers) = (self.shop.missing(), costs.len());
        let share = |(place, cost): (usize, u32)| match self.shop.order.quantity {
            Quantity::InAll(_) => (cost, missing / sharers + usize::from(place < missing % sharers)),
            Quantity::OfEachCost(_) => (cost, self.shop.room_at(cost)),
        };
        let mut shares: Vec<_> =
            costs.into_iter().enumerate().filter(|&(_, cost)| cost < layers).map(share).collect();
        shares.sort_unstable();
        let mut open = Vec::new();
        for (cost, share) in shares {
            open.extend((share == 0 || self.take(cost, share)?).then_some(cost));
        }
        Ok(open)
    }

    /// Whether the layer had so many new puzzles.
    fn take(&mut self, cost: u32, mut wanted: usize) -> Result<bool, Stop> {
        let Self { shop, surveyor, boards } = self;
        surveyor.seek(cost as usize)?;
        let mut sample = surveyor.sample(*boards, &mut shop.dice)?;
        if shop.symmetries.is_some() {
            sample = sample.up_to_recolouring();
        }
        while wanted > 0 {
            let mut batch = Vec::new();
            while batch.len() < wanted.min(BATCH)
                && let Some(board) = sample.next()?
            {
                batch.extend(shop.claim(&board)?.then_some(board));
            }
            if batch.is_empty() {
                return Ok(false);
            }
            let verdicts = shop.solve(batch.iter().map(|board| board as &dyn Model), shop.order.counting());
            for (board, verdict) in batch.iter().zip(&verdicts) {
                verdict.stop().map_or(Ok(()), Err)?;
                if shop.order.allows_count(shop.order.count_in(verdict)) {
                    shop.deliver(board, verdict, cost)?;
                    wanted -= 1;
                }
            }
        }
        Ok(true)
    }

    /// The greatest cost below `layers` of a board that is as unique as the order wants. A solved board always is.
    fn dearest_fitting(&mut self, layers: u32) -> Result<u32, Stop> {
        let Self { shop, surveyor, boards } = self;
        for cost in (1..layers).rev() {
            surveyor.seek(cost as usize)?;
            let mut sample = surveyor.sample(*boards, &mut shop.dice)?.up_to_recolouring();
            while let Some(board) = sample.next()? {
                if shop.order.uniqueness != Some(Uniqueness::UpToOrder) {
                    return Ok(cost);
                }
                let verdict = &shop.solve([&board as &dyn Model], shop.order.counting())[0];
                verdict.stop().map_or(Ok(()), Err)?;
                if shop.order.count_in(verdict) == Some(1) {
                    return Ok(cost);
                }
            }
        }
        Ok(0)
    }

    fn take_stock(&mut self, mut layers: u32, supply: &mut Supply) -> Result<(), Stop> {
        let is_small = self.surveyor.space.size() <= QUICKLY_COUNTED.into();
        if is_small || layers <= *self.shop.order.costs.end() {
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
