//! The first so many cheapest solutions. They are kept as the part of the routes that they use, which is far
//! smaller than a list, and spelt out only as they are printed.

use std::time::Duration;

use foldhash::HashMap;

use super::routes::Edges;
use super::walk::{self, Walk};
use super::{Budget, Label, Routes, Stop};

/// Printing comes after the search, so the search stops once no time would be left to print each step that is listed.
const PRINTING_TIME: Duration = Duration::from_nanos(50);
const STEPS_PER_CHECK: usize = 1 << 14;

#[derive(Debug)]
pub struct Listing {
    routes: Routes,
    pub length: usize,
    /// Why it holds fewer than were asked for, although there may be more.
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
                let printing = PRINTING_TIME * std::mem::take(&mut unchecked) as u32;
                budget.deadline = budget.deadline.checked_sub(printing).unwrap_or(budget.deadline);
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

    /// In dictionary order.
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

/// The routes among some of the nodes. Those that use no other node keep their order.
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
