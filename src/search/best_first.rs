//! Best-first search. Breadth-first, uniform-cost, greedy and A* search differ in their [`Priority`]. Breadth-first
//! search also tests for the goal early, when it generates a node.
//!
//! An *arrival* records how a state was reached: the turn of the parent node, and the step from there. Arrivals that
//! reach one state at the same cost are chained together, and only the first of them joins the frontier. Following
//! those chains back from the goals gives every cheapest solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use radix_heap::RadixHeapMap;

use super::numbering::Numbering;
use super::observer::{Fate, Node, Observer, TRACED_FRONTIER, Unobserved};
use super::priority::Priority;
use super::problem::{Problem, Step, cost_of};
use super::routes::{Edges, Routes};
use super::{Bound, Found, Label, Searched, Wanted};
use crate::runtime::{Meter, Stop};
use crate::text::sorting::SharedSort;

const NONE: u32 = u32::MAX;

/// Searches until it finds a goal, and returns the path to that goal. The path need not be the cheapest.
pub fn first_solution<P: Problem>(
    problem: &P,
    priority: Priority,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Result<Option<Found>, Stop> {
    let mut search = Search::new(problem, priority, observer, meter);
    search.generate_start()?;
    Ok(search
        .next_goal(u128::MAX)?
        .map(|(arrival, g)| Found::first(cost_of::<P>(g), search.path_to(arrival))))
}

/// Finds what is `wanted` of the cheapest solutions. The `priority` must be optimal for the problem.
pub fn cheapest_solutions<P: Problem>(
    problem: &P,
    priority: Priority,
    wanted: Wanted,
    meter: &mut Meter,
) -> Searched {
    debug_assert!(priority.is_optimal_for(problem));
    let observer = &mut Unobserved;
    let (mut search, mut goals) = (Search::new(problem, priority, observer, meter), Vec::new());
    let found = search.generate_start().and_then(|()| {
        // It goes on past the first goal until `f` rises, so as to see every equally cheap path.
        let mut max_f = u128::MAX;
        while let Some((_, g)) = search.next_goal(max_f)? {
            goals.push(search.taken.len() as u32 - 1);
            max_f = g;
        }
        if goals.is_empty() {
            return Ok(None);
        }
        let routes = search.routes(&goals)?;
        Found::among(&routes, cost_of::<P>(max_f), wanted, &|a, b| problem.commute(a, b), search.meter)
            .map(Some)
    });
    found.map_err(|stop| Bound { cost: cost_of::<P>(search.last_f), is_reached: !goals.is_empty(), stop })
}

struct Arrival {
    /// The turn of the parent, or `NONE` at the start.
    parent: u32,
    label: Label,
    /// The next arrival at the same state and cost, or `NONE`.
    tie: u32,
}

impl Arrival {
    /// Its [`Node::from`].
    fn origin(&self) -> Option<(usize, Label)> {
        (self.parent != NONE).then_some((self.parent as usize, self.label))
    }
}

/// The best node of one state so far, packed into 16 bytes.
///
/// ```text
/// bits 127..33  g, which fits because a path has fewer than 2^32 steps that each cost less than 2^63
/// bit  32       whether the node has been taken
/// bits 31..0    the index of its arrival
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
struct Best(u128);

impl Best {
    const UNREACHED: Self = Self(u128::MAX);
    const TAKEN: u128 = 1 << 32;

    fn new(g: u128, arrival: u32) -> Self {
        Self(g << 33 | u128::from(arrival))
    }

    fn g(self) -> u128 {
        self.0 >> 33
    }

    fn arrival(self) -> u32 {
        self.0 as u32
    }

    fn is_on_frontier(self) -> bool {
        self.0 & Self::TAKEN == 0
    }
}

/// A node on the frontier. The least is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    f: u128,
    /// Orders nodes of equal `f` by age.
    rank: u32,
    arrival: u32,
    state: u32,
}

struct Search<'a, 'm, P: Problem, O> {
    problem: &'a P,
    priority: Priority,
    observer: &'a mut O,
    meter: &'a mut Meter<'m>,
    numbering: P::Numbering,
    /// The best node of each state, by the state's number.
    best: Vec<Best>,
    arrivals: Vec<Arrival>,
    /// The arrival of each node that has been taken, by its turn.
    taken: Vec<u32>,
    /// The frontier, as arrivals and states, if `f` never falls. A radix heap has fewer cache misses than a binary
    /// heap, and of equal keys it gives the newest first. Either heap keeps a discarded node until it is popped.
    radix_heap: Option<RadixHeapMap<Reverse<u128>, (u32, u32)>>,
    /// The frontier otherwise. While nodes are traced it also mirrors the radix heap, which cannot be read ahead.
    binary_heap: BinaryHeap<Reverse<Queued>>,
    /// The `f` of the node last taken, or at first of the start.
    last_f: u128,
}

impl<'a, 'm, P: Problem, O: Observer> Search<'a, 'm, P, O> {
    fn new(problem: &'a P, priority: Priority, observer: &'a mut O, meter: &'a mut Meter<'m>) -> Self {
        let (numbering, best, arrivals, taken, binary_heap) = Default::default();
        let radix_heap = priority.is_optimal_for(problem).then(RadixHeapMap::new);
        let last_f = priority.f(0, 0, || problem.estimate(&problem.start()));
        Self {
            problem,
            priority,
            observer,
            meter,
            numbering,
            best,
            arrivals,
            taken,
            radix_heap,
            binary_heap,
            last_f,
        }
    }

    fn generate_start(&mut self) -> Result<(), Stop> {
        self.offer(NONE, 0, Step { label: 0, state: self.problem.start(), cost: 0 })
    }

    /// Takes and expands nodes until a goal is found, and returns its arrival and its `g`. The search is over once the
    /// frontier is empty, or its least `f` is above `max_f`.
    fn next_goal(&mut self, max_f: u128) -> Result<Option<(u32, u128)>, Stop> {
        let mut steps = Vec::new();
        while let Some(node) = self.pop().filter(|node| node.f <= max_f) {
            self.last_f = node.f;
            self.meter.tick()?;
            self.observer.take()?;
            let (turn, best) = (self.taken.len() as u32, &mut self.best[node.state as usize]);
            best.0 |= Best::TAKEN;
            self.taken.push(node.arrival);
            let (g, state) = (best.g(), self.numbering.state(&node.state));
            let (mut fate, mut goal) = (Fate::Expanded, None);
            if self.problem.is_goal(state) {
                (fate, goal) = (Fate::Goal, Some((node.arrival, g)));
            } else {
                steps.extend(self.problem.successors(state));
            }
            for step in steps.drain(..) {
                self.observer.count_child();
                if self.priority == Priority::Depth && self.problem.is_goal(&step.state) {
                    let arrival = self.arrivals.len() as u32;
                    (fate, goal) = (Fate::ParentOfGoal, Some((arrival, g + u128::from(step.cost))));
                }
                self.offer(turn, g, step)?;
                if goal.is_some() {
                    break;
                }
            }
            if self.observer.is_tracing() {
                self.trace(node, fate)?;
            }
            if goal.is_some() {
                self.meter.note_solution();
                return Ok(goal);
            }
        }
        Ok(None)
    }

    /// Considers a step from the node that was taken in the turn `parent`. A known state joins the frontier again only
    /// by a cheaper path, and never in breadth-first search.
    #[inline(always)]
    fn offer(&mut self, parent: u32, parent_g: u128, step: Step<P::State>) -> Result<(), Stop> {
        let (g, label) = (parent_g + u128::from(step.cost), step.label);
        let state = self.numbering.number(&step.state, self.problem.state_bytes(), self.meter)?;
        let index = state as usize;
        if index >= self.best.len() {
            self.meter.spend((index + 1 - self.best.len()).saturating_mul(2 * size_of::<Best>()))?;
            self.best.resize(index + 1, Best::UNREACHED);
        }
        let known = self.best[index];
        let is_by_depth = self.priority == Priority::Depth;
        if g > known.g() || is_by_depth && known != Best::UNREACHED {
            return Ok(());
        }
        let arrival = u32::try_from(self.arrivals.len()).map_err(|_| Stop::Memory)?;
        if g == known.g() {
            self.meter.spend(2 * size_of::<Arrival>())?;
            let tie = std::mem::replace(&mut self.arrivals[known.arrival() as usize].tie, arrival);
            self.arrivals.push(Arrival { parent, label, tie });
            return Ok(());
        }
        self.meter.spend(2 * (size_of::<Arrival>() + size_of::<Queued>() + size_of::<u32>()))?;
        self.arrivals.push(Arrival { parent, label, tie: NONE });
        self.best[index] = Best::new(g, arrival);
        self.numbering.replace(state, step.state);

        let (problem, priority, reached) = (self.problem, self.priority, self.numbering.state(&state));
        let f = priority.f(self.last_f + u128::from(parent != NONE), g, || problem.estimate(reached));
        if known.is_on_frontier() {
            self.observer.discard(self.arrivals[known.arrival() as usize].origin());
        }
        self.observer
            .generate(|| describe(problem, priority, &self.arrivals[arrival as usize], reached, g, f));
        self.push(Queued { f, rank: if is_by_depth { arrival } else { !arrival }, arrival, state })
    }

    #[inline(always)]
    fn push(&mut self, node: Queued) -> Result<(), Stop> {
        if let Some(radix_heap) = &mut self.radix_heap {
            radix_heap.push(Reverse(node.f), (node.arrival, node.state));
            if !self.observer.is_tracing() {
                return Ok(());
            }
            self.meter.spend(2 * size_of::<Queued>())?;
        }
        self.binary_heap.push(Reverse(node));
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Queued> {
        let Some(radix_heap) = &mut self.radix_heap else { return self.pop_binary_heap() };
        loop {
            let (Reverse(f), (arrival, state)) = radix_heap.pop()?;
            if self.best[state as usize].arrival() == arrival {
                return Some(Queued { f, rank: !arrival, arrival, state });
            }
        }
    }

    fn pop_binary_heap(&mut self) -> Option<Queued> {
        std::iter::from_fn(|| Some(self.binary_heap.pop()?.0)).find(|node| {
            let best = self.best[node.state as usize];
            best.arrival() == node.arrival && best.is_on_frontier()
        })
    }

    fn trace(&mut self, taken: Queued, fate: Fate) -> Result<(), Stop> {
        let first = Vec::from_iter(std::iter::from_fn(|| self.pop_binary_heap()).take(TRACED_FRONTIER));
        self.binary_heap.extend(first.iter().copied().map(Reverse));
        let node = |Queued { f, arrival, state, .. }| {
            let (arrival, g) = (&self.arrivals[arrival as usize], self.best[state as usize].g());
            describe(self.problem, self.priority, arrival, self.numbering.state(&state), g, f)
        };
        self.observer.trace(node(taken), fate, first.into_iter().map(node).collect(), self.meter)
    }

    fn path_to(&self, arrival: u32) -> Vec<Label> {
        let from = |arrival: u32| self.arrivals[arrival as usize].origin();
        let back = std::iter::successors(from(arrival), |&(parent, _)| from(self.taken[parent]));
        let mut path = Vec::from_iter(back.map(|(_, label)| label));
        path.reverse();
        path
    }

    /// All the cheapest paths to the nodes that were taken in the turns `goals`.
    fn routes(&mut self, goals: &[u32]) -> Result<Routes, Stop> {
        self.meter.spend(size_of_val(&self.taken[..]))?;
        // For each turn, the number of its node in the routes.
        let mut numbers = vec![NONE; self.taken.len()];
        let (mut routes, mut waiting) = (Routes::default(), goals.to_vec());
        for &goal in goals {
            numbers[goal as usize] = routes.add(Edges::new(), self.meter)?;
        }
        while let Some(turn) = waiting.pop() {
            let mut next = self.taken[turn as usize];
            while let Some(arrival) =
                self.arrivals.get(next as usize).filter(|arrival| arrival.parent != NONE)
            {
                let parent = arrival.parent as usize;
                if numbers[parent] == NONE {
                    numbers[parent] = routes.add(Edges::new(), self.meter)?;
                    waiting.push(arrival.parent);
                }
                self.meter.spend(2 * size_of::<(Label, u32)>())?;
                routes.edges[numbers[parent] as usize].push((arrival.label, numbers[turn as usize]));
                next = arrival.tie;
            }
        }
        routes.start = numbers[0];
        for edges in &mut routes.edges {
            edges.sort_with(|a, b| self.problem.compare(a.0, b.0));
        }
        Ok(routes)
    }
}

/// A node as a trace shows it.
fn describe<P: Problem>(
    problem: &P,
    priority: Priority,
    arrival: &Arrival,
    state: &P::State,
    g: u128,
    f: u128,
) -> Node {
    let h = if priority.uses_estimate() { problem.estimate(state) } else { 0 };
    Node {
        from: arrival.origin(),
        goal: None,
        g: cost_of::<P>(g),
        h: cost_of::<P>(h.into()),
        f: priority.shown::<P>(f),
    }
}
