//! IDA*: a series of depth-first searches, each of which cuts off the nodes whose `f = g + h` is over a bound. The next
//! bound is the least `f` that was cut off.
//!
//! The search keeps its own stack and does not recurse, so only the memory budget limits its depth. To count or list
//! solutions, the last iteration goes on past the first goal, and builds the [`Routes`] as it backtracks.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::observer::{Fate, Node, Observer, TRACED_FRONTIER};
use super::problem::{Problem, Pruning, Step, cost_of, make_room};
use super::routes::{Edges, Routes};
use super::{Bound, Found, Label, Searched, Wanted};
use crate::runtime::{Meter, Stop};

/// Stands for the least `f` that was cut off in a subtree, if nothing was.
const INFINITE: u128 = u128::MAX;

/// Finds what is `wanted` of the cheapest solutions. To count or list them, every step must cost more than 0.
pub fn ida<P: Problem>(
    problem: &mut P,
    wanted: Wanted,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Searched {
    let estimate_at_start = |problem: &P| u128::from(problem.estimate(&problem.start()));
    let (nodes, successors, path, on_path, routes, on_route) = Default::default();
    let mut search = Search {
        bound: estimate_at_start(problem),
        wants_all: wanted != Wanted::FIRST,
        table: TranspositionTable {
            remaining: HashMap::default(),
            meter: Meter::new(meter.budget),
            is_growing: true,
        },
        first: None,
        problem,
        observer,
        meter,
        nodes,
        successors,
        path,
        on_path,
        routes,
        on_route,
    };
    loop {
        let stopped = |bound, stop| Bound::at_least(cost_of::<P>(bound), stop);
        let ended = search.iterate();
        if let Some(first) = search.first.take() {
            let all = ended.and_then(|subtree| {
                let Subtree::Solved { node: start, .. } = subtree else { return Ok(None) };
                let commute = |a, b| search.problem.commute(a, b);
                Found::among(&Routes { start, ..search.routes }, first.cost, wanted, &commute, search.meter)
                    .map(Some)
            });
            return Ok(Some(match all {
                Ok(all) => all.unwrap_or(first),
                Err(stop) => Found::stopped(first.cost, first.path, wanted, stop),
            }));
        }
        let least_f = match ended.map_err(|stop| stopped(search.bound, stop))? {
            Subtree::Failed { least_f } if least_f != INFINITE => least_f,
            _ => return Ok(None),
        };
        if search.problem.after_iteration(search.meter).map_err(|stop| stopped(least_f, stop))? {
            return Ok(None);
        }
        search.bound = least_f.max(estimate_at_start(search.problem));
    }
}

/// What is known of the subtree below a node.
enum Subtree {
    /// It has not been searched to its end.
    Open,
    /// It has no goal within the bound, and `least_f` is the least `f` that was cut off in it.
    Failed { least_f: u128 },
    /// It has a goal. Its root, which the step `label` leads to, is `node` in the routes.
    Solved { label: Label, node: u32 },
}

/// An expanded node on the current path.
struct Frame {
    /// The indices in `Search::nodes` of the node, of its first child, and of the child that is to be taken next.
    index: usize,
    first_child: usize,
    next_child: usize,
    g: u128,
    turn: usize,
    /// The least `f` that was cut off below the children that have been searched.
    least_f: u128,
    /// The steps to those of its children that lead to a goal.
    edges: Edges,
}

struct Search<'a, 'm, P: Problem, O> {
    problem: &'a mut P,
    observer: &'a mut O,
    meter: &'a mut Meter<'m>,
    bound: u128,
    /// Whether to go on past the first solution.
    wants_all: bool,
    /// A stack that holds the start, and then the children of each node on the path. The nodes that have not been taken
    /// yet are the frontier.
    nodes: Vec<Step<P::State>>,
    /// A buffer for the children of one node, kept for its capacity.
    successors: Vec<Step<P::State>>,
    path: Vec<Frame>,
    /// The states of `path`, with [`Pruning::Path`].
    on_path: HashSet<P::State>,
    table: TranspositionTable<'m, P::State>,
    /// The first solution, which stands even if the search for the others is stopped.
    first: Option<Found>,
    routes: Routes,
    /// The states that are known to lie on a cheapest solution, each with its node in the routes and its distance
    /// from a goal. Like the transposition table, it leaves out a distance that does not fit in 32 bits.
    on_route: HashMap<P::State, (u32, u32)>,
}

impl<P: Problem, O: Observer> Search<'_, '_, P, O> {
    /// Runs one depth-first search. It is left open if it finds the only solution that is wanted.
    fn iterate(&mut self) -> Result<Subtree, Stop> {
        self.observer.begin_iteration(cost_of::<P>(self.bound), self.meter)?;
        let start = Step { label: 0, state: self.problem.start(), cost: 0 };
        self.observer.generate(|| describe(self.problem, None, &start.state, 0));
        self.nodes.clear();
        make_room(&mut self.nodes, 1, self.problem, self.meter)?;
        self.nodes.push(start);
        let mut subtree = self.take(0, 0)?;
        while let Some(frame) = self.path.last_mut() {
            match subtree {
                Subtree::Open if !self.wants_all && self.first.is_some() => break,
                Subtree::Open => {}
                Subtree::Failed { least_f } => frame.least_f = frame.least_f.min(least_f),
                Subtree::Solved { label, node } => frame.edges.push((label, node)),
            }
            let (child, g) = (frame.next_child, frame.g);
            frame.next_child += 1;
            subtree = if child < self.nodes.len() { self.take(child, g)? } else { self.backtrack()? };
        }
        Ok(subtree)
    }

    /// Examines `nodes[index]`, whose parent is the last node of the path.
    #[inline(always)]
    fn take(&mut self, index: usize, parent_g: u128) -> Result<Subtree, Stop> {
        self.meter.tick()?;
        let turn = self.observer.take()?;
        let Step { label, ref state, cost } = self.nodes[index];
        let g = parent_g + u128::from(cost);
        let (fate, subtree) = match self.without_expanding(label, state, g) {
            Some(subtree) => (Fate::CutOff, subtree),
            None if self.problem.is_goal(state) => (Fate::Goal, self.reach_goal(index, g)?),
            None => return self.expand(index, g, turn),
        };
        self.trace(index, g, fate)?;
        Ok(subtree)
    }

    #[cold]
    fn reach_goal(&mut self, index: usize, g: u128) -> Result<Subtree, Stop> {
        self.meter.note_solution();
        let path = self.path.iter().map(|frame| frame.index).chain([index]);
        let labels = path.skip(1).map(|index| self.nodes[index].label);
        self.first.get_or_insert_with(|| Found::first(cost_of::<P>(g), labels.collect()));
        if self.wants_all { self.add_to_routes(index, g, Edges::new()) } else { Ok(Subtree::Open) }
    }

    /// Generates the children of `nodes[index]`, and adds that node to the path.
    #[inline(always)]
    fn expand(&mut self, index: usize, g: u128, turn: usize) -> Result<Subtree, Stop> {
        let (problem, state, first_child) = (&*self.problem, &self.nodes[index].state, self.nodes.len());
        let parent = self.path.last().map(|frame| &self.nodes[frame.index].state);
        let avoids_path = problem.pruning() == Pruning::Path;
        for step in problem.successors(state) {
            self.observer.count_child();
            if !(Some(&step.state) == parent || avoids_path && self.on_path.contains(&step.state)) {
                let from = Some((turn, step.label));
                self.observer.generate(|| describe(problem, from, &step.state, g + u128::from(step.cost)));
                self.successors.push(step);
            }
        }
        make_room(&mut self.path, 1, problem, self.meter)?;
        if avoids_path {
            self.on_path.insert(state.clone());
        }
        make_room(&mut self.nodes, self.successors.len(), problem, self.meter)?;
        self.nodes.append(&mut self.successors);
        let (next_child, edges) = (first_child, Edges::new());
        self.path.push(Frame { index, first_child, next_child, g, turn, least_f: INFINITE, edges });
        self.trace(index, g, Fate::Expanded)?;
        Ok(Subtree::Open)
    }

    /// The result of a node's subtree, if the estimate or an earlier visit to its state decides it.
    #[inline(always)]
    fn without_expanding(&self, label: Label, state: &P::State, g: u128) -> Option<Subtree> {
        let f = |remaining: u64| g + u128::from(remaining);
        let cut_off = |least_f| (least_f > self.bound).then_some(Subtree::Failed { least_f });
        cut_off(f(self.problem.estimate(state)))
            .or_else(|| cut_off(f((*self.table.remaining.get(state)?).into())))
            .or_else(|| {
                let &(node, distance) = self.on_route.get(state)?;
                cut_off(f(distance.into())).or(Some(Subtree::Solved { label, node }))
            })
    }

    /// Removes the last node from the path, once all its children have been searched.
    fn backtrack(&mut self) -> Result<Subtree, Stop> {
        let Frame { index, first_child, g, least_f, edges, .. } =
            self.path.pop().expect("the path is not empty");
        self.nodes.truncate(first_child);
        let state = &self.nodes[index].state;
        if self.problem.pruning() == Pruning::Path {
            self.on_path.remove(state);
        }
        if !edges.is_empty() {
            return self.add_to_routes(index, g, edges);
        }
        if let (Pruning::Transpositions, Ok(remaining)) = (self.problem.pruning(), u32::try_from(least_f - g))
        {
            self.table.record(state, remaining, self.problem.state_bytes());
        }
        Ok(Subtree::Failed { least_f })
    }

    fn add_to_routes(&mut self, index: usize, g: u128, edges: Edges) -> Result<Subtree, Stop> {
        let Step { label, ref state, .. } = self.nodes[index];
        let node = self.routes.add(edges, self.meter)?;
        if let Ok(distance) = u32::try_from(self.bound - g) {
            self.meter.spend_entry(self.problem.state_bytes() + size_of::<(u32, u32)>())?;
            self.on_route.insert(state.clone(), (node, distance));
        }
        Ok(Subtree::Solved { label, node })
    }

    #[inline(always)]
    fn trace(&mut self, index: usize, g: u128, fate: Fate) -> Result<(), Stop> {
        if !self.observer.is_tracing() {
            return Ok(());
        }
        let Step { label, state, .. } = &self.nodes[index];
        let from = self.path.iter().rfind(|frame| frame.index != index).map(|parent| (parent.turn, *label));
        // The children of a frame end where those of the next begin.
        let ends =
            [self.nodes.len()].into_iter().chain(self.path.iter().rev().map(|frame| frame.first_child));
        let waiting = self.path.iter().rev().zip(ends).flat_map(|(frame, end)| {
            self.nodes[frame.next_child..end].iter().map(|Step { label, state, cost }| {
                describe(self.problem, Some((frame.turn, *label)), state, frame.g + u128::from(*cost))
            })
        });
        let frontier = waiting.take(TRACED_FRONTIER).collect();
        self.observer.trace(describe(self.problem, from, state, g), fate, frontier, self.meter)
    }
}

/// A node as a trace shows it.
fn describe<P: Problem>(problem: &P, from: Option<(usize, Label)>, state: &P::State, g: u128) -> Node {
    let h = u128::from(problem.estimate(state));
    Node { from, goal: None, g: cost_of::<P>(g), h: cost_of::<P>(h), f: cost_of::<P>(g + h) }
}

struct TranspositionTable<'m, State> {
    /// For each state whose subtree has failed, a lower bound on the cost from there to a goal.
    remaining: HashMap<State, u32>,
    /// The table is charged apart from the rest of the search, which goes on if the table cannot grow.
    meter: Meter<'m>,
    is_growing: bool,
}

impl<State: Clone + Eq + Hash> TranspositionTable<'_, State> {
    fn record(&mut self, state: &State, remaining: u32, state_bytes: usize) {
        if let Some(known) = self.remaining.get_mut(state) {
            *known = remaining;
        } else if self.is_growing {
            // The table takes no more memory than it leaves free, so that the routes still fit.
            let has_its_share = self.remaining.len().is_multiple_of(4096)
                && self.meter.bytes > self.meter.budget.memory().available();
            self.is_growing =
                !has_its_share && self.meter.spend_entry(state_bytes + size_of::<u32>()).is_ok();
            if self.is_growing {
                self.remaining.insert(state.clone(), remaining);
            }
        }
    }
}
