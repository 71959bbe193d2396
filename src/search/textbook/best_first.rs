//! Breadth-first, uniform-cost, greedy and A* search, which differ in the node that they take next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::{End, Fate, Log, NODES_WITH_CHILDREN, Node, Space, TRACED_FRONTIER, Taken};
use crate::runtime::Stop;
use crate::search::Label;
use crate::search::cost::Cost;

/// The least goes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// The number of steps, and then the oldest. In all the others, the newest of equal nodes goes first.
    Steps,
    Cost,
    Estimate,
    CostPlusEstimate,
}

struct Generated<State> {
    state: State,
    g: Cost,
    /// Its parent's place in the order of taking, and the step from there.
    from: Option<(u32, Label)>,
    /// It is neither taken yet, nor replaced by a cheaper way to its state.
    is_waiting: bool,
}

/// A node's `f`, its rank among equals, and its number.
type Key = Reverse<(Cost, u32, u32)>;

struct Search<State> {
    priority: Priority,
    bytes_per_node: usize,
    nodes: Vec<Generated<State>>,
    /// The latest node of each state.
    reached: HashMap<State, u32>,
    /// It still holds the nodes that are replaced.
    frontier: BinaryHeap<Key>,
    frontier_size: usize,
    /// The nodes' numbers, in the order of taking.
    taken: Vec<u32>,
}

pub fn best_first<S: Space>(space: &mut S, priority: Priority, log: &mut Log) -> End {
    // Vectors and the table may each be half empty, and have an old copy beside them as they grow.
    let bytes_per_node = 3 * (size_of::<Generated<()>>() + size_of::<Key>() + 2 * space.state_bytes() + 8);
    let (nodes, reached, frontier, taken) = Default::default();
    let mut search = Search { priority, bytes_per_node, nodes, reached, frontier, frontier_size: 0, taken };
    let start = Generated { state: space.start(), g: Cost::default(), from: None, is_waiting: true };
    search.offer(space, start, Cost::default(), log)?;
    let mut steps = Vec::new();
    while let Some(key @ Reverse((f, _, number))) = search.pop() {
        let place = log.take()? as u32;
        search.taken.push(number);
        search.frontier_size -= 1;
        let Generated { state, g, is_waiting, .. } = &mut search.nodes[number as usize];
        *is_waiting = false;
        let (g, is_goal) = (*g, space.is_goal(state));
        if !is_goal {
            space.steps(state, |label, state, cost| {
                steps.push(Generated {
                    state,
                    g: g.plus(cost),
                    from: Some((place, label)),
                    is_waiting: true,
                });
            });
        }
        let (mut children, keeps_children) =
            (Vec::new(), log.is_tracing() && (place as usize) < NODES_WITH_CHILDREN);
        for child in steps.drain(..) {
            let key = search.offer(space, child, f.plus(Cost::whole(1)), log)?;
            children.extend(key.filter(|_| keeps_children).map(|key| search.node(key)));
        }
        log.trace(|| Taken {
            node: search.node(key),
            fate: if is_goal { Fate::Goal } else { Fate::Expanded },
            frontier: search.head_of_frontier(),
            frontier_size: search.frontier_size,
            children,
        })?;
        if is_goal {
            return Ok(Some((g, search.path_to(number))));
        }
    }
    Ok(None)
}

impl<State: Clone + Eq + std::hash::Hash> Search<State> {
    /// A known state joins the frontier again only in a search that heeds costs, and by a cheaper way.
    /// Gives the node's key if it has joined.
    fn offer(
        &mut self,
        space: &impl Space<State = State>,
        node: Generated<State>,
        steps: Cost,
        log: &mut Log,
    ) -> Result<Option<Key>, Stop> {
        let number = u32::try_from(self.nodes.len()).map_err(|_| Stop::Memory)?;
        match self.reached.entry(node.state.clone()) {
            Entry::Vacant(unknown) => drop(unknown.insert(number)),
            Entry::Occupied(mut known) => {
                let old = &mut self.nodes[*known.get() as usize];
                if matches!(self.priority, Priority::Steps | Priority::Estimate) || node.g >= old.g {
                    return Ok(None);
                }
                self.frontier_size -= usize::from(std::mem::take(&mut old.is_waiting));
                known.insert(number);
            }
        }
        log.meter.spend(self.bytes_per_node)?;
        let key = Reverse(match self.priority {
            Priority::Steps => (steps, number, number),
            Priority::Cost => (node.g, !number, number),
            Priority::Estimate => (space.estimate(&node.state), !number, number),
            Priority::CostPlusEstimate => (node.g.plus(space.estimate(&node.state)), !number, number),
        });
        self.frontier.push(key);
        self.nodes.push(node);
        self.frontier_size += 1;
        log.generate(self.frontier_size);
        Ok(Some(key))
    }

    fn pop(&mut self) -> Option<Key> {
        std::iter::from_fn(|| self.frontier.pop()).find(|key| self.nodes[key.0.2 as usize].is_waiting)
    }

    fn head_of_frontier(&mut self) -> Vec<Node> {
        let head: Vec<Key> = std::iter::from_fn(|| self.pop()).take(TRACED_FRONTIER).collect();
        head.iter().for_each(|&key| self.frontier.push(key));
        head.into_iter().map(|key| self.node(key)).collect()
    }

    fn node(&self, Reverse((f, _, number)): Key) -> Node {
        let Generated { g, from, .. } = self.nodes[number as usize];
        let h = match self.priority {
            Priority::Steps | Priority::Cost => Cost::default(),
            Priority::Estimate => f,
            Priority::CostPlusEstimate => f.minus(g),
        };
        Node { from: from.map(|(parent, label)| (parent as usize, label)), g, h, f }
    }

    fn path_to(&self, number: u32) -> Vec<Label> {
        let from = |number: u32| self.nodes[number as usize].from;
        let back = std::iter::successors(from(number), |&(parent, _)| from(self.taken[parent as usize]));
        let mut path: Vec<Label> = back.map(|(_, label)| label).collect();
        path.reverse();
        path
    }
}
