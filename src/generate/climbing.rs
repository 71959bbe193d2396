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
pub fn climb(workshop: &mut Workshop, least: u32, max_idle_rounds: usize) -> Result<(), Stop> {
    let mut targets: Vec<u32> =
        (least..=*workshop.order.costs.end()).filter(|&cost| workshop.wanted_at(cost) > 0).collect();
    let (model, rearrange) =
        (workshop.model, workshop.model.rearranging().expect("the model can be rearranged"));
    let start =
        |targets: &[u32], dice: &mut Dice| dice.pick(targets).map(|&cost| Climber::new(cost, rearrange));
    let mut climbers: Vec<_> = (0..workshop.missing().clamp(2, 32) * 2)
        .filter_map(|_| start(&targets, &mut workshop.dice))
        .collect();
    let (mut pool, mut rounds_without_a_find, mut fidelity) = (RestartPool::default(), 0, Fidelity::Faithful);
    if let Some(cost) = rearrange
        .is_rarely_solvable()
        .then(|| cost_of(&workshop.solve([&**model], Wanted::FIRST)[0]))
        .flatten()
    {
        pool.keep(&Candidate { model: model.clone(), cost, count: None }, &mut workshop.dice);
    }
    while !targets.is_empty() && rounds_without_a_find < max_idle_rounds {
        if rounds_without_a_find == FAITHFUL_ROUNDS {
            fidelity = Fidelity::Free;
        }
        rounds_without_a_find += 1;
        let step = |climber: &Climber| {
            workshop.meter.budget.check().map(|()| climber.step(model, fidelity, &mut workshop.dice))
        };
        let tries: Vec<_> = climbers.iter().map(step).collect::<Result<_, _>>()?;
        let verdicts = solve_and_count(workshop, &tries, &climbers);
        for ((climber, model), verdict) in climbers.iter_mut().zip(tries).zip(verdicts) {
            workshop.generated.lacked_memory |= verdict.stop() == Some(Stop::Memory);
            let (cost, count) = (cost_of(&verdict), workshop.order.uniqueness_count(&verdict));
            if verdict.stop().is_none() {
                *workshop.generated.costs_seen.entry(cost).or_default() += 1;
            }
            let reached = cost.map(|cost| Candidate { model: model.clone(), cost, count });
            reached.iter().for_each(|candidate| pool.keep(candidate, &mut workshop.dice));
            let is_acceptable =
                climber.accept(reached, &mut workshop.dice) && workshop.order.allows_count(count);
            let mut is_done = workshop.wanted_at(climber.target_cost) == 0;
            if let Some(cost) = cost.filter(|&cost| is_acceptable && workshop.wanted_at(cost) > 0)
                && workshop.mark_seen(&*model)?
            {
                workshop.deliver(&*model, &verdict, cost)?;
                if workshop.wanted_at(cost) == 0 {
                    targets.retain(|&target| workshop.wanted_at(target) > 0);
                }
                (is_done, rounds_without_a_find) = (true, 0);
            }
            if is_done && let Some(next) = start(&targets, &mut workshop.dice) {
                *climber = next;
            } else if climber.is_stuck() {
                climber.restart(pool.near(climber.target_cost, &mut workshop.dice));
            }
        }
    }
    Ok(())
}

/// Solves the `tries`. Counting solutions costs more than solving, so it is done only for the puzzles that may be
/// delivered, or that may lead to a unique one.
fn solve_and_count(workshop: &Workshop, tries: &[Arc<dyn Model>], climbers: &[Climber]) -> Vec<Verdict> {
    let mut verdicts = workshop.solve(tries.iter().map(|model| &**model), Wanted::FIRST);
    let is_wanted = |&index: &usize| {
        cost_of(&verdicts[index]).is_some_and(|cost| workshop.order.costs.contains(&cost))
            && (workshop.order.uniqueness.is_some() || climbers[index].has_changed_enough())
    };
    let wanted: Vec<usize> = (0..tries.len()).filter(is_wanted).collect();
    let counted = workshop.solve(wanted.iter().map(|&index| &*tries[index]), workshop.order.counting());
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
