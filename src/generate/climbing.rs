//! Hill climbing toward a target cost. In each round every climber proposes a puzzle, and these are solved together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::climber::{Candidate, Climber};
use super::generator::Generator;
use super::order::cost_of;
use crate::model::rearrange::{Fidelity, SeededRng};
use crate::model::{Model, Verdict};
use crate::runtime::Stop;
use crate::search::Wanted;

/// After this many rounds in a row without a new puzzle, puzzles may stray further from their model.
const FAITHFUL_ROUNDS: usize = 500;
/// How many solvable puzzles of each cost are kept for climbers that find none of their own.
const POOL_SIZE: usize = 32;
/// How many costs that pool has at most. Graphs may have a new cost at nearly every try.
const POOL_COSTS: usize = 64;

/// Climbs toward the order's costs from `least` upward, until they are filled or `max_idle_rounds` rounds in a row
/// deliver nothing.
pub(crate) fn climb(generator: &mut Generator, least: u32, max_idle_rounds: usize) -> Result<(), Stop> {
    let mut targets: Vec<u32> =
        (least..=*generator.order.costs.end()).filter(|&cost| generator.wanted_at(cost) > 0).collect();
    let (model, rearrange) =
        (generator.model, generator.model.rearranging().expect("the model can be rearranged"));
    let start =
        |targets: &[u32], rng: &mut SeededRng| rng.pick(targets).map(|&cost| Climber::new(cost, rearrange));
    let mut climbers: Vec<_> = (0..generator.missing().clamp(2, 32) * 2)
        .filter_map(|_| start(&targets, &mut generator.rng))
        .collect();
    let (mut pool, mut rounds_without_a_find, mut fidelity) = (RestartPool::default(), 0, Fidelity::Faithful);
    if let Some(cost) = rearrange
        .is_rarely_solvable()
        .then(|| cost_of(&generator.solve([&**model], Wanted::FIRST)[0]))
        .flatten()
    {
        let gap = if generator.order.is_selective() { u32::MAX } else { 0 };
        pool.keep(&Candidate { model: model.clone(), cost, count: None, gap }, &mut generator.rng);
    }
    while !targets.is_empty() && rounds_without_a_find < max_idle_rounds {
        if rounds_without_a_find == FAITHFUL_ROUNDS {
            fidelity = Fidelity::Free;
        }
        rounds_without_a_find += 1;
        let budget = generator.meter.budget;
        let step = |climber: &Climber| {
            budget.check().map(|()| climber.step(model, fidelity, budget, &mut generator.rng))
        };
        let tries: Vec<_> = climbers.iter().map(step).collect::<Result<_, _>>()?;
        let verdicts = solve_and_count(generator, &tries, &climbers);
        for ((climber, model), verdict) in climbers.iter_mut().zip(tries).zip(verdicts) {
            generator.generated.lacked_memory |= verdict.stop() == Some(Stop::Memory);
            let (cost, count) = (cost_of(&verdict), generator.order.uniqueness_count(&verdict));
            if verdict.stop().is_none() {
                *generator.generated.costs_seen.entry(cost).or_default() += 1;
            }
            let gap = generator.gap(&*model, &verdict)?;
            let reached = cost.map(|cost| Candidate { model: model.clone(), cost, count, gap });
            reached.iter().for_each(|candidate| pool.keep(candidate, &mut generator.rng));
            let is_acceptable = climber.accept(reached, &mut generator.rng)
                && generator.order.allows_count(count)
                && gap == 0;
            let mut is_done = generator.wanted_at(climber.target_cost) == 0;
            if let Some(cost) = cost.filter(|&cost| is_acceptable && generator.wanted_at(cost) > 0)
                && generator.mark_seen(&*model)?
            {
                generator.deliver(&*model, &verdict, cost)?;
                if generator.wanted_at(cost) == 0 {
                    targets.retain(|&target| generator.wanted_at(target) > 0);
                }
                (is_done, rounds_without_a_find) = (true, 0);
            }
            if is_done && let Some(next) = start(&targets, &mut generator.rng) {
                *climber = next;
            } else if climber.is_stuck() {
                // The target cost may have no puzzle that is as easy or as hard as is asked for.
                if generator.order.is_selective()
                    && let Some(&cost) = generator.rng.pick(&targets)
                {
                    climber.target_cost = cost;
                }
                climber.restart(pool.near(climber.target_cost, &mut generator.rng));
            }
        }
    }
    Ok(())
}

/// Solves the `tries`. Counting and rating cost more than solving, so they are done only for the puzzles that may be
/// delivered, or that may lead to one as unique or as difficult as the order demands.
fn solve_and_count(
    generator: &mut Generator,
    tries: &[Arc<dyn Model>],
    climbers: &[Climber],
) -> Vec<Verdict> {
    let is_demanding = generator.order.uniqueness.is_some() || generator.order.difficulties.is_some();
    let mut verdicts = generator.solve(tries.iter().map(|model| &**model), Wanted::FIRST);
    let is_wanted = |&index: &usize| {
        cost_of(&verdicts[index]).is_some_and(|cost| generator.order.costs.contains(&cost))
            && (is_demanding || climbers[index].has_changed_enough())
    };
    let wanted: Vec<usize> = (0..tries.len()).filter(is_wanted).collect();
    let counted = generator.solve_fully(wanted.iter().map(|&index| &*tries[index]));
    wanted.into_iter().zip(counted).for_each(|(index, counted)| verdicts[index] = counted);
    verdicts
}

/// A sample of the solvable puzzles that have been seen, by cost. A climber that finds none of its own starts from one.
#[derive(Default)]
struct RestartPool(BTreeMap<u32, Vec<Candidate>>);

impl RestartPool {
    fn keep(&mut self, candidate: &Candidate, rng: &mut SeededRng) {
        if self.0.len() == POOL_COSTS && !self.0.contains_key(&candidate.cost) {
            return;
        }
        let kept = self.0.entry(candidate.cost).or_default();
        if kept.len() == POOL_SIZE {
            kept.swap_remove(rng.below(POOL_SIZE));
        }
        kept.push(candidate.clone());
    }

    fn near(&self, target_cost: u32, rng: &mut SeededRng) -> Option<Candidate> {
        let (_, kept) = self.0.iter().min_by_key(|(cost, _)| cost.abs_diff(target_cost))?;
        rng.pick(kept).cloned()
    }
}
