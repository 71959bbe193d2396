//! Depth-first search and iterative deepening. Both are tree-like: they remember only the states on the current path,
//! and go no further from a node that closes a cycle.

use foldhash::HashSet;

use super::cost::Cost;
use super::observer::{Fate, Node, Observer, TRACED_FRONTIER};
use super::problem::{Problem, Step, cost_of, make_room};
use super::{Found, Label};
use crate::runtime::{Meter, Stop};

/// Takes each node's children from first to last, as a recursive search does.
pub fn depth_first(
    problem: &impl Problem,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Result<Option<Found>, Stop> {
    Search::new(problem).run(None, observer, meter)
}

/// Runs depth-limited searches with the limits 1, 2, 3 and so on. Each takes a node's children from last to first, as a
/// search with a stack does.
pub fn iterative_deepening(
    problem: &impl Problem,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Result<Option<Found>, Stop> {
    let (mut search, mut limit) = (Search::new(problem), 0);
    loop {
        limit += 1;
        observer.begin_iteration(Cost::whole(limit as u128), meter)?;
        let found = search.run(Some(limit), observer, meter)?;
        if found.is_some() || !std::mem::take(&mut search.has_cut_off) {
            return Ok(found);
        }
    }
}

/// A node on the frontier or on the path.
struct Entry<State> {
    state: State,
    /// The turn of its parent, and the step from there.
    from: Option<(usize, Label)>,
    depth: usize,
    g: u128,
}

struct Search<'a, P: Problem> {
    problem: &'a P,
    /// A stack, whose last node is taken next.
    frontier: Vec<Entry<P::State>>,
    /// The ancestors of the node last taken, and their states.
    path: Vec<Entry<P::State>>,
    on_path: HashSet<P::State>,
    has_cut_off: bool,
}

impl<'a, P: Problem> Search<'a, P> {
    fn new(problem: &'a P) -> Self {
        Self {
            problem,
            frontier: Vec::new(),
            path: Vec::new(),
            on_path: HashSet::default(),
            has_cut_off: false,
        }
    }

    /// Searches from the start, and expands no node at the depth `limit`.
    fn run(
        &mut self,
        limit: Option<usize>,
        observer: &mut impl Observer,
        meter: &mut Meter,
    ) -> Result<Option<Found>, Stop> {
        self.generate(Entry { state: self.problem.start(), from: None, depth: 0, g: 0 }, observer, meter)?;
        while let Some(entry) = self.frontier.pop() {
            meter.tick()?;
            let (turn, first_child) = (observer.take()?, self.frontier.len());
            self.path.drain(entry.depth..).for_each(|left| _ = self.on_path.remove(&left.state));
            let fate = self.fate(&entry, limit);
            self.has_cut_off |= fate == Fate::CutOff;
            if fate == Fate::Expanded {
                for Step { label, state, cost } in self.problem.successors(&entry.state) {
                    observer.count_child();
                    let (depth, g) = (entry.depth + 1, entry.g + u128::from(cost));
                    self.generate(Entry { state, from: Some((turn, label)), depth, g }, observer, meter)?;
                }
                if limit.is_none() {
                    self.frontier[first_child..].reverse();
                }
                self.on_path.insert(entry.state.clone());
            }
            if observer.is_tracing() {
                let frontier = self.frontier.iter().rev().take(TRACED_FRONTIER).map(Self::describe);
                observer.trace(Self::describe(&entry), fate, frontier.collect(), meter)?;
            }
            let cost = cost_of::<P>(entry.g);
            if matches!(fate, Fate::Expanded | Fate::Goal) {
                make_room(&mut self.path, 1, self.problem, meter)?;
                self.path.push(entry);
            }
            if fate == Fate::Goal {
                let labels = self.path.iter().filter_map(|entry| Some(entry.from?.1));
                return Ok(Some(Found::first(cost, labels.collect())));
            }
        }
        Ok(None)
    }

    fn fate(&self, entry: &Entry<P::State>, limit: Option<usize>) -> Fate {
        if self.problem.is_goal(&entry.state) {
            Fate::Goal
        } else if Some(entry.depth) == limit {
            Fate::CutOff
        } else if self.on_path.contains(&entry.state) {
            Fate::Cycle
        } else {
            Fate::Expanded
        }
    }

    fn generate(
        &mut self,
        entry: Entry<P::State>,
        observer: &mut impl Observer,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        make_room(&mut self.frontier, 1, self.problem, meter)?;
        observer.generate(|| Self::describe(&entry));
        self.frontier.push(entry);
        Ok(())
    }

    fn describe(&Entry { from, depth, g, .. }: &Entry<P::State>) -> Node {
        Node { from, goal: None, g: cost_of::<P>(g), h: Cost::default(), f: Cost::whole(depth as u128) }
    }
}
