//! Hill climbing toward a target cost. In each round every climber proposes a puzzle, and these are solved together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::climber::{Candidate, Climber};
use super::order::cost_of;
use super::workshop::Workshop;
use crate::model::rearrange::{Dice, Fidelity};
use crate::model::{Model, Verdict};
use crate::runtime::Stop;
use crate::search::Wanted;

/// After this many rounds in a row without a new puzzle, puzzles may stray further from their model.
const FAITHFUL_ROUNDS: usize = 500;
/// How many solvable puzzles of each cost are kept for climbers that find none of their own.
const POOL_SIZE: usize = 32;

/// Climbs toward the order's costs from `least` upward, until they are filled or `max_idle_rounds` rounds in a row
/// deliver nothing.
pub fn climb(shop: &mut Workshop, least: u32, patience: usize) -> Result<(), Stop> {
    let mut targets: Vec<u32> =
        (least..=*shop.order.costs.end()).filter(|&cost| shop.room_at(cost) > 0).collect();
    let (model, rearrange) = (shop.model, shop.model.rearranging().expect("the model can be rearranged"));
    let start =
        |targets: &[u32], dice: &mut Dice| dice.pick(targets).map(|&cost| Climber::new(cost, rearrange));
    let mut climbers: Vec<_> =
        (0..shop.missing().clamp(2, 32) * 2).filter_map(|_| start(&targets, &mut shop.dice)).collect();
    let (mut pool, mut rounds_without_a_find, mut fidelity) = (RestartPool::default(), 0, Fidelity::Faithful);
    if let Some(cost) =
        rearrange.is_rarely_solvable().then(|| cost_of(&shop.solve([&**model], Wanted::FIRST)[0])).flatten()
    {
        pool.keep(&Candidate { model: model.clone(), cost, count: None }, &mut shop.dice);
    }
    while !targets.is_empty() && rounds_without_a_find < patience {
        if rounds_without_a_find == FAITHFUL_ROUNDS {
            fidelity = Fidelity::Free;
        }
        rounds_without_a_find += 1;
        let step = |climber: &Climber| {
            shop.meter.budget.check().map(|()| climber.step(model, fidelity, &mut shop.dice))
        };
        let tries: Vec<_> = climbers.iter().map(step).collect::<Result<_, _>>()?;
        let verdicts = assess(shop, &tries, &climbers);
        for ((climber, model), verdict) in climbers.iter_mut().zip(tries).zip(verdicts) {
            shop.generated.lacked_memory |= verdict.stop() == Some(Stop::Memory);
            let (cost, count) = (cost_of(&verdict), shop.order.count_in(&verdict));
            if verdict.stop().is_none() {
                *shop.generated.costs_seen.entry(cost).or_default() += 1;
            }
            let reached = cost.map(|cost| Candidate { model: model.clone(), cost, count });
            reached.iter().for_each(|candidate| pool.keep(candidate, &mut shop.dice));
            let is_content = climber.accept(reached, &mut shop.dice) && shop.order.allows_count(count);
            let mut is_done = shop.room_at(climber.target_cost) == 0;
            if let Some(cost) = cost.filter(|&cost| is_content && shop.room_at(cost) > 0)
                && shop.claim(&*model)?
            {
                shop.deliver(&*model, &verdict, cost)?;
                if shop.room_at(cost) == 0 {
                    targets.retain(|&target| shop.room_at(target) > 0);
                }
                (is_done, rounds_without_a_find) = (true, 0);
            }
            if is_done && let Some(next) = start(&targets, &mut shop.dice) {
                *climber = next;
            } else if climber.is_stuck() {
                climber.start_again(pool.near(climber.target_cost, &mut shop.dice));
            }
        }
    }
    Ok(())
}

/// Solves the `tries`. Counting solutions costs more than solving, so it is done only for the puzzles that may be
/// delivered, or that may lead to a unique one.
fn assess(shop: &Workshop, tries: &[Arc<dyn Model>], climbers: &[Climber]) -> Vec<Verdict> {
    let mut verdicts = shop.solve(tries.iter().map(|model| &**model), Wanted::FIRST);
    let is_wanted = |&index: &usize| {
        cost_of(&verdicts[index]).is_some_and(|cost| shop.order.costs.contains(&cost))
            && (shop.order.uniqueness.is_some() || climbers[index].may_settle())
    };
    let wanted: Vec<usize> = (0..tries.len()).filter(is_wanted).collect();
    let counted = shop.solve(wanted.iter().map(|&index| &*tries[index]), shop.order.counting());
    wanted.into_iter().zip(counted).for_each(|(index, counted)| verdicts[index] = counted);
    verdicts
}

/// A sample of the solvable puzzles that have been seen, by cost. A climber that finds none of its own starts from one.
#[derive(Default)]
struct RestartPool(BTreeMap<u32, Vec<Candidate>>);

impl RestartPool {
    fn keep(&mut self, candidate: &Candidate, dice: &mut Dice) {
        let kept = self.0.entry(candidate.cost).or_default();
        if kept.len() == POOL_SIZE {
            kept.swap_remove(dice.below(POOL_SIZE));
        }
        kept.push(candidate.clone());
    }

    fn near(&self, target_cost: u32, dice: &mut Dice) -> Option<Candidate> {
        let (_, kept) = self.0.iter().min_by_key(|(cost, _)| cost.abs_diff(target_cost))?;
        dice.pick(kept).cloned()
    }
}
