//! Counts the cheapest solutions.
//!
//! A path never returns to a strongly connected component that it has left, so the number of ways onward from an
//! entrance to a component does not depend on how the entrance was reached. Those numbers are added up from the goals
//! back to the start. Paths must be enumerated one by one only inside a component, and a component has more than one
//! node only where steps of cost 0 form a cycle.

use super::routes::Routes;
use super::walk::Walk;
use crate::runtime::{Meter, Stop};

/// The largest whole number that every JSON reader keeps exactly. Counts saturate here, so it means "at least".
pub const MAX_COUNT: u64 = (1 << 53) - 1;
/// How many edges a count may follow, beyond four passes over all the edges, before it is declared unknown. The limit
/// is on work and not on time, so that every machine agrees on which counts are unknown.
const EXTRA_WORK: u64 = 50_000_000;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Count {
    Known(u64),
    /// Steps of cost 0 form cycles, with too many ways through them to try.
    Unknown,
}

impl Count {
    pub fn known(self) -> Option<u64> {
        if let Count::Known(count) = self { Some(count) } else { None }
    }
}

pub(super) fn count(routes: &Routes, meter: &Meter) -> Result<Count, Stop> {
    let (order, component) = components(routes);
    let (mut is_entrance, mut max_work) = (vec![false; routes.edges.len()], EXTRA_WORK);
    is_entrance[routes.start as usize] = true;
    for &node in &order {
        for &(_, to) in &routes.edges[node as usize] {
            is_entrance[to as usize] |= component[to as usize] != component[node as usize];
            max_work += 4;
        }
    }
    let (mut walk, mut ways, mut next_check) = (Walk::new(routes), vec![0; routes.edges.len()], 1 << 16);
    for node in order.into_iter().filter(|&node| is_entrance[node as usize]) {
        let mut onward = u64::from(routes.is_goal(node));
        walk.start_at(node);
        while let Some(exit) = walk.next_end(|to| component[to as usize] != component[node as usize]) {
            onward = MAX_COUNT.min(onward + ways[exit as usize]);
            if walk.work >= next_check {
                next_check = walk.work + (1 << 16);
                meter.budget.check()?;
                if walk.work > max_work {
                    return Ok(Count::Unknown);
                }
            }
        }
        ways[node as usize] = onward;
    }
    Ok(Count::Known(ways[routes.start as usize]))
}

/// The strongly connected components, by Tarjan's algorithm without recursion. It returns the nodes in reverse
/// topological order of their components, so goals first, and for each node a number that identifies its component.
fn components(routes: &Routes) -> (Vec<u32>, Vec<u32>) {
    let (mut lowest, mut component) = (vec![NONE; routes.edges.len()], vec![NONE; routes.edges.len()]);
    let (mut order, mut open) = (Vec::new(), vec![routes.start]);
    // Each entry is a node, its index in `open`, and how many of its edges have been tried.
    let mut stack = vec![(routes.start as usize, 0, 0)];
    lowest[routes.start as usize] = 0;
    while let Some((node, place, tried)) = stack.last_mut() {
        match routes.edges[*node].get(*tried as usize).map(|&(_, to)| to as usize) {
            Some(to) if lowest[to] == NONE => {
                lowest[to] = open.len() as u32;
                open.push(to as u32);
                stack.push((to, lowest[to], 0u32));
            }
            Some(to) => {
                if component[to] == NONE {
                    lowest[*node] = lowest[*node].min(lowest[to]);
                }
                *tried += 1;
            }
            None => {
                if lowest[*node] == *place {
                    let members = open.drain(*place as usize..);
                    order.extend(members.inspect(|&member| component[member as usize] = *node as u32));
                }
                stack.pop();
            }
        }
    }
    (order, component)
}
