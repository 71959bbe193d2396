//! Solves any sliding puzzle by breadth-first search, if its positions fit in memory.

use super::layers::Layers;
use super::packing::Packing;
use super::puzzle::Sliding;
use super::solutions::{Solutions, Steps};
use crate::model::{Exhausted, Outcome, Verdict};
use crate::runtime::{Budget, Stop};
use crate::search::{Bound, Cost, Wanted};

/// Returns `None` if the search has no answer by the time that it `is_abandoned`, which is asked before each layer.
pub(super) fn solve(
    puzzle: &Sliding,
    wanted: Wanted,
    is_abandoned: &dyn Fn(&Layers) -> bool,
    budget: Budget,
) -> Option<Outcome> {
    let packing = Packing::new(puzzle);
    let (mut layers, mut least) = (Layers::new(&packing, budget), 0);
    let mut search = || -> Result<Option<Verdict>, Stop> {
        layers.add(&packing.pack(&puzzle.start))?;
        while layers.goals(layers.layer(least)).next().is_none() {
            least += 1;
            if is_abandoned(&layers) {
                return Ok(None);
            } else if !layers.grow()? {
                return Ok(Some(Verdict::unsolvable(Exhausted)));
            }
        }
        layers.meter.note_solution();
        let is_marked = on_solutions(&mut layers)?;
        let is_cheapest = |_: &_, _: &_, next: &_, left: usize| {
            let found = layers.find(&packing.pack(next));
            Ok(found.is_some_and(|number| is_marked[number] && layers.layer(least - left).contains(&number)))
        };
        let (steps, mut solutions) = (Steps::default(), Solutions::new(puzzle, least, is_cheapest, budget));
        let found = solutions.find(wanted, &steps)?;
        Ok(Some(Verdict::of(Ok(Some(found)), Exhausted, None, |label| steps.written(&puzzle.rules, label))))
    };
    let verdict = search()
        .unwrap_or_else(|stop| Some(Verdict::GaveUp(Bound::at_least(Cost::whole(least as u128), stop))))?;
    Some(Outcome { nodes: layers.meter.reported_nodes(), table_bytes: layers.meter.bytes, ..verdict.into() })
}

/// For each position, whether it lies on a shortest way to a goal of the last layer.
fn on_solutions(layers: &mut Layers) -> Result<Vec<bool>, Stop> {
    layers.meter.spend(layers.len())?;
    let mut is_marked = vec![false; layers.len()];
    layers.goals(layers.layer(layers.depth())).for_each(|goal| is_marked[goal] = true);
    for depth in (1..=layers.depth()).rev() {
        for number in layers.layer(depth) {
            if is_marked[number] {
                layers.for_each_parent(number, depth, |parent| is_marked[parent] = true)?;
            }
        }
    }
    Ok(is_marked)
}
