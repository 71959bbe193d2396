//! A list of the first cheapest solutions in dictionary order, up to a limit. It is stored as the subgraph of the routes
//! that those solutions use, which is far smaller than the list, and each solution is spelt out only as it is printed.

use std::time::Duration;

use foldhash::HashMap;

use super::Label;
use super::routes::{Edges, Routes};
use super::walk::{self, Walk};
use crate::runtime::{Budget, Stop};

/// A list is printed after its search, within the same timeout, so the time of printing is estimated at this speed.
pub const BYTES_PRINTED_A_SECOND: f64 = 30e6;
/// A step prints as at least one character and a space.
const LEAST_BYTES_PER_STEP: usize = 2;
/// How many steps are listed between two checks of the budget.
const STEPS_PER_CHECK: usize = 1 << 14;

#[derive(Debug)]
pub struct Listing {
    routes: Routes,
    /// How many solutions it holds.
    pub length: usize,
    /// Why it holds fewer solutions than were asked for, although there may be more.
    pub stop: Option<Stop>,
}

impl Listing {
    pub fn new(routes: &Routes, limit: usize, mut budget: Budget) -> Self {
        let (mut walk, mut is_used) = (Walk::new(routes), vec![false; routes.edges.len()]);
        let (mut length, mut unchecked, mut stop) = (usize::from(routes.is_goal(routes.start)), 0, None);
        walk.start_at(routes.start);
        while length < limit && stop.is_none() && walk.next_end(|node| routes.is_goal(node)).is_some() {
            walk.steps().for_each(|(node, edge)| is_used[routes.edges[node][edge].1 as usize] = true);
            (length, unchecked) = (length + 1, unchecked + walk.steps().len());
            if unchecked >= STEPS_PER_CHECK && length < limit {
                // The listing stops once no time would be left to print what it holds.
                let bytes = LEAST_BYTES_PER_STEP * std::mem::take(&mut unchecked);
                budget.deadline =
                    budget.deadline - Duration::from_secs_f64(bytes as f64 / BYTES_PRINTED_A_SECOND);
                stop = budget.check().err();
            }
        }
        is_used[routes.start as usize] = true;
        Self { routes: restricted(routes, &is_used), length, stop }
    }

    /// A list that was stopped after its first path.
    pub fn only(path: &[Label], stop: Stop) -> Self {
        let steps = path.iter().zip(1..).map(|(&label, next)| Edges::from_slice(&[(label, next)]));
        let routes = Routes { start: 0, edges: steps.chain([Edges::new()]).collect() };
        Self { routes, length: 1, stop: Some(stop) }
    }

    /// The solutions, in dictionary order.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Label>> {
        walk::paths(&self.routes).take(self.length)
    }

    /// Every label of its paths, and perhaps more.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.routes.edges.iter().flatten().map(|&(label, _)| label)
    }

    pub fn bytes(&self) -> usize {
        self.routes.edges.iter().map(|edges| size_of::<Edges>() + size_of_val(&edges[..])).sum()
    }
}

/// The subgraph of the nodes that are kept. The solutions that use only those nodes keep their order.
fn restricted(routes: &Routes, is_kept: &[bool]) -> Routes {
    let kept = || (0..routes.edges.len() as u32).filter(|&node| is_kept[node as usize]);
    let numbers: HashMap<u32, u32> = kept().zip(0..).collect();
    let edges = |node: u32| {
        routes.edges[node as usize]
            .iter()
            .filter_map(|(label, to)| Some((*label, *numbers.get(to)?)))
            .collect()
    };
    Routes { start: numbers[&routes.start], edges: kept().map(edges).collect() }
}
