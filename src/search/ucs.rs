//! Uniform-cost search: takes out the cheapest node, and of equally cheap ones the newest.

use std::cmp::{Ordering, Reverse};

use radix_heap::RadixHeapMap;

use super::cost::Cost;
use super::routes::{Edges, Routes};
use super::{Bound, Found, Label, Searched, Wanted};
use crate::runtime::{Meter, Stop};

const NONE: u32 = u32::MAX;

/// A graph with densely numbered nodes, which may be made as it is explored.
pub trait Network {
    fn start(&self) -> u32;

    fn is_goal(&self, node: u32) -> bool;

    /// Adds the edges from `node` to `out`, in the order in which they join the frontier.
    fn edges(&mut self, node: u32, out: &mut Vec<Edge>, meter: &mut Meter) -> Result<(), Stop>;

    /// The dictionary order of steps.
    fn compare(&self, a: Label, b: Label) -> Ordering {
        a.cmp(&b)
    }

    /// Whether two steps do the same in either order, from every node.
    fn commute(&self, _first: Label, _second: Label) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub label: Label,
    pub to: u32,
    /// In millionths.
    pub cost: u64,
}

/// One way of reaching a node. Equally cheap ways are chained.
struct Arrival {
    from: u32,
    label: Label,
    tie: u32,
}

/// An arrival with its cost, in one word.
///
/// ```text
/// bits 127..32  the cost; no route has 2^32 edges of 2^64, so it fits
/// bits  31..0   the arrival's number
/// ```
#[derive(Clone, Copy)]
struct Reached(u128);

impl Reached {
    const NEVER: Reached = Reached(u128::MAX);

    fn new(cost: u128, arrival: usize) -> Self {
        Self(cost << 32 | u128::from(arrival as u32))
    }

    fn cost(self) -> u128 {
        self.0 >> 32
    }

    fn arrival(self) -> usize {
        self.0 as u32 as usize
    }
}

#[derive(Default)]
struct Search {
    /// For each node, the first of its cheapest arrivals so far.
    best: Vec<Reached>,
    arrivals: Vec<Arrival>,
    /// Costs never fall, so a radix heap serves, and it spares a binary heap's cache misses. Of equal costs it
    /// gives the newest first.
    frontier: RadixHeapMap<Reverse<u128>, u32>,
    /// The goals at the least cost.
    goals: Vec<u32>,
    /// The cost of the last node taken out.
    cost: u128,
}

pub fn search(network: &mut impl Network, wanted: Wanted, meter: &mut Meter) -> Searched {
    let mut search = Search::default();
    let found = search.settle(network, meter).and_then(|()| {
        if search.goals.is_empty() {
            return Ok(None);
        }
        let routes = search.routes(network, meter)?;
        Found::among(
            &routes,
            Cost::from_millionths(search.cost),
            wanted,
            &|a, b| network.commute(a, b),
            meter,
        )
        .map(Some)
    });
    found.map_err(|stop| Bound {
        cost: Cost::from_millionths(search.cost),
        is_reached: !search.goals.is_empty(),
        stop,
    })
}

impl Search {
    /// Goes on past the first goal until the cost rises, to see every equally cheap route.
    fn settle(&mut self, network: &mut impl Network, meter: &mut Meter) -> Result<(), Stop> {
        self.reach(NONE, 0, network.start(), 0, meter)?;
        let mut edges = Vec::new();
        while let Some((Reverse(cost), node)) = self.frontier.pop() {
            if self.best[node as usize].cost() < cost {
                continue;
            }
            if !self.goals.is_empty() && cost > self.cost {
                break;
            }
            debug_assert!(cost >= self.cost);
            self.cost = cost;
            meter.tick()?;
            if network.is_goal(node) {
                meter.note_solution();
                self.goals.push(node);
            } else {
                network.edges(node, &mut edges, meter)?;
                for edge in edges.drain(..) {
                    self.reach(node, edge.label, edge.to, self.cost + u128::from(edge.cost), meter)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(
        &mut self,
        from: u32,
        label: Label,
        node: u32,
        cost: u128,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let index = node as usize;
        if index >= self.best.len() {
            meter.spend(2 * size_of::<Reached>() * (index + 1 - self.best.len()))?;
            self.best.resize(index + 1, Reached::NEVER);
        }
        let (known, number) = (self.best[index], self.arrivals.len());
        if cost > known.cost() {
            return Ok(());
        }
        meter.spend(2 * (size_of::<Arrival>() + size_of::<(u128, u32)>()))?;
        let mut tie = NONE;
        if cost == known.cost() {
            tie = std::mem::replace(&mut self.arrivals[known.arrival()].tie, number as u32);
        } else {
            self.best[index] = Reached::new(cost, number);
            self.frontier.push(Reverse(cost), node);
        }
        self.arrivals.push(Arrival { from, label, tie });
        Ok(())
    }

    /// Follows the arrivals back from the goals.
    fn routes(&self, network: &impl Network, meter: &mut Meter) -> Result<Routes, Stop> {
        meter.spend(4 * self.best.len())?;
        let mut numbers = vec![NONE; self.best.len()];
        let mut routes = Routes::default();
        let mut waiting = self.goals.clone();
        for &goal in &self.goals {
            numbers[goal as usize] = routes.add(Edges::new(), meter)?;
        }
        while let Some(node) = waiting.pop() {
            let mut next = self.best[node as usize].arrival() as u32;
            while let Some(arrival) = self.arrivals.get(next as usize).filter(|arrival| arrival.from != NONE)
            {
                let from = arrival.from as usize;
                if numbers[from] == NONE {
                    numbers[from] = routes.add(Edges::new(), meter)?;
                    waiting.push(arrival.from);
                }
                meter.spend(16)?;
                routes.edges[numbers[from] as usize].push((arrival.label, numbers[node as usize]));
                next = arrival.tie;
            }
        }
        routes.start = numbers[network.start() as usize];
        for edges in &mut routes.edges {
            edges.sort_by(|a, b| network.compare(a.0, b.0));
        }
        Ok(routes)
    }
}
