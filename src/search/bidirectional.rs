//! Bidirectional uniform-cost search: one search forward from the start, and one backward from the goals.
//!
//! The side whose next node is cheaper takes it, and of equals the backward side. A state that both sides have reached
//! gives a solution. The search ends once the next nodes of the two sides together cost more than the best solution.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::cost::Cost;
use super::observer::{Fate, Node, Observer, TRACED_FRONTIER};
use super::problem::{Backward, Problem, Step, cost_of};
use super::{Found, Label};
use crate::runtime::{Meter, Stop};
use crate::text::sorting::SharedSort;

pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

pub fn bidirectional<P: Problem>(
    problem: &P,
    backward: Backward<P::State>,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Result<Option<Found>, Stop> {
    let (entries, frontiers, reached) = Default::default();
    let mut search = Search { problem, observer, meter, entries, frontiers, reached, meeting: None };
    search.offer(Entry::root(problem.start(), None))?;
    for Step { label, state, .. } in backward.goals {
        search.offer(Entry::root(state, Some(label)))?;
    }
    while let Some((side, index)) = search.pop() {
        search.meter.tick()?;
        let turn = search.observer.take()?;
        let Entry { ref state, goal, g, .. } = search.entries[index];
        let steps = if side == FORWARD {
            problem.successors(state).collect()
        } else {
            (backward.predecessors)(state)
        };
        for Step { label, state, cost } in steps {
            search.observer.count_child();
            let (from, g) = (Some((turn, label)), g + u128::from(cost));
            search.offer(Entry { state, parent: Some(index), from, goal, g, is_waiting: true })?;
        }
        if search.observer.is_tracing() {
            search.trace(index)?;
        }
    }
    Ok(search.meeting.map(|(cost, ends)| Found::first(cost_of::<P>(cost), search.path_through(ends))))
}

/// A node of either side.
struct Entry<State> {
    state: State,
    /// The index of the parent's entry.
    parent: Option<usize>,
    /// These two are as in a [`Node`].
    from: Option<(usize, Label)>,
    goal: Option<Label>,
    g: u128,
    /// It has been neither taken nor replaced by a cheaper node.
    is_waiting: bool,
}

impl<State> Entry<State> {
    fn root(state: State, goal: Option<Label>) -> Self {
        Self { state, parent: None, from: None, goal, g: 0, is_waiting: true }
    }

    fn describe<P: Problem>(&self) -> Node {
        let g = cost_of::<P>(self.g);
        Node { from: self.from, goal: self.goal, g, h: Cost::default(), f: g }
    }
}

struct Search<'a, 'm, P: Problem, O> {
    problem: &'a P,
    observer: &'a mut O,
    meter: &'a mut Meter<'m>,
    entries: Vec<Entry<P::State>>,
    /// For each side, the `g` and the index of its entries, with the newest first among equals. A replaced entry stays
    /// until it is popped.
    frontiers: [BTreeSet<(u128, Reverse<usize>)>; 2],
    /// For each side, the cheapest entry of each state.
    reached: [HashMap<P::State, usize>; 2],
    /// The cost of the best solution so far, and the entry of each side at which its halves meet.
    meeting: Option<(u128, [usize; 2])>,
}

impl<P: Problem, O: Observer> Search<'_, '_, P, O> {
    /// The side and the entry that are taken next, unless the search is over.
    fn pop(&mut self) -> Option<(usize, usize)> {
        loop {
            let (forward, backward) =
                (self.frontiers[FORWARD].first()?.0, self.frontiers[BACKWARD].first()?.0);
            if self.meeting.is_some_and(|(cost, _)| forward + backward > cost) {
                return None;
            }
            let side = if forward < backward { FORWARD } else { BACKWARD };
            let (_, Reverse(index)) = self.frontiers[side].pop_first()?;
            if std::mem::take(&mut self.entries[index].is_waiting) {
                return Some((side, index));
            }
        }
    }

    /// Puts `entry` on its side's frontier, unless that side knows a way to its state that is as cheap.
    fn offer(&mut self, entry: Entry<P::State>) -> Result<(), Stop> {
        let (side, index) = (if entry.goal.is_some() { BACKWARD } else { FORWARD }, self.entries.len());
        if let Some(known) = self.reached[side].get(&entry.state).map(|&known| &mut self.entries[known]) {
            if known.g <= entry.g {
                return Ok(());
            } else if std::mem::take(&mut known.is_waiting) {
                self.observer.discard(known.from);
            }
        }
        self.meter.spend_entry(2 * (self.problem.state_bytes() + size_of::<Entry<()>>()))?;
        if let Some(&other) = self.reached[1 - side].get(&entry.state) {
            let cost = entry.g + self.entries[other].g;
            if self.meeting.is_none_or(|(best, _)| cost < best) {
                self.meeting = Some((cost, if side == FORWARD { [index, other] } else { [other, index] }));
            }
        }
        self.observer.generate(|| entry.describe::<P>());
        self.reached[side].insert(entry.state.clone(), index);
        self.frontiers[side].insert((entry.g, Reverse(index)));
        self.entries.push(entry);
        Ok(())
    }

    fn trace(&mut self, taken: usize) -> Result<(), Stop> {
        let first_of = |side: usize| {
            let entries = self.frontiers[side].iter().map(|&(_, Reverse(index))| &self.entries[index]);
            entries.filter(|entry| entry.is_waiting).take(TRACED_FRONTIER).map(Entry::describe::<P>)
        };
        let mut frontier = Vec::from_iter(first_of(BACKWARD).chain(first_of(FORWARD)));
        frontier.sort_on(|node| node.g);
        frontier.truncate(TRACED_FRONTIER);
        self.observer.trace(self.entries[taken].describe::<P>(), Fate::Expanded, frontier, self.meter)
    }

    /// The steps from the start to a goal, through the entries at which the sides meet.
    fn path_through(&self, ends: [usize; 2]) -> Vec<Label> {
        let to_root = |index: usize| {
            std::iter::successors(Some(&self.entries[index]), |entry| Some(&self.entries[entry.parent?]))
        };
        let mut path = Vec::from_iter(to_root(ends[FORWARD]).filter_map(|entry| Some(entry.from?.1)));
        path.reverse();
        for (here, next) in to_root(ends[BACKWARD]).zip(to_root(ends[BACKWARD]).skip(1)) {
            let step = self.problem.successors(&here.state).find(|step| step.state == next.state);
            path.push(step.expect("a predecessor has a step to its state").label);
        }
        path
    }
}
