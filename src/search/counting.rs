//! Counts the cheapest solutions.
//!
//! A path never comes back to a strongly connected component that it has left, so the ways onward from a component's
//! entrance do not depend on the way there. Only within a component, which takes a cycle of cost 0, must the paths be
//! tried one by one.

use super::routes::Routes;
use super::walk::Walk;
use crate::runtime::{Meter, Stop};

/// The largest whole number that every JSON reader keeps exactly. It means "at least".
pub const MAX_COUNT: u64 = (1 << 53) - 1;
/// The edges that may be followed beyond a few passes over them all. It is no time, so that every machine agrees on
/// which counts are unknown.
const SPARE_WORK: u64 = 50_000_000;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub fn count(routes: &Routes, meter: &Meter) -> Result<Count, Stop> {
    let (order, component) = components(routes);
    let (mut is_entrance, mut most_work) = (vec![false; routes.edges.len()], SPARE_WORK);
    is_entrance[routes.start as usize] = true;
    for &node in &order {
        for &(_, to) in &routes.edges[node as usize] {
            is_entrance[to as usize] |= component[to as usize] != component[node as usize];
            most_work += 4;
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
                if walk.work > most_work {
                    return Ok(Count::Unknown);
                }
            }
        }
        ways[node as usize] = onward;
    }
    Ok(Count::Known(ways[routes.start as usize]))
}

/// Tarjan's algorithm, without recursion. Gives the nodes with the components nearest the goals first, and for each
/// node a number that only its component has.
fn components(routes: &Routes) -> (Vec<u32>, Vec<u32>) {
    let (mut lowest, mut component) = (vec![NONE; routes.edges.len()], vec![NONE; routes.edges.len()]);
    let (mut order, mut open) = (Vec::new(), vec![routes.start]);
    // A node, its place in `open`, and how many of its edges are tried.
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
