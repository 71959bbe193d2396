//! Counts solutions up to the order of steps that commute.
//!
//! Two solutions are equivalent if swaps of adjacent commuting steps turn one into the other. Each class is counted by
//! its *normal form*, the member that is first in dictionary order. A solution is in normal form if none of its steps
//! could be swapped back past a greater step. So each path carries the set of steps that are *barred* from coming next,
//! and only the paths that never take a barred step are counted.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::counting::{self, Count};
use super::routes::{Edges, Routes};
use super::{Label, walk};
use crate::runtime::{Meter, Stop};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct UpToOrder<Step> {
    pub count: u64,
    /// The first solution in dictionary order that is not equivalent to the very first.
    pub other: Option<Vec<Step>>,
}

/// Each step of `routes` must cost 1, and `commute` must hold only for steps that have the same effect in either order,
/// in every state.
pub(super) fn count(
    routes: &Routes,
    commute: &dyn Fn(Label, Label) -> bool,
    meter: &mut Meter,
) -> Result<UpToOrder<Label>, Stop> {
    let normal = normal_forms(routes, commute, meter)?;
    meter.spend(walk::BYTES_PER_NODE * normal.edges.len())?;
    let Count::Known(count) = counting::count(&normal, meter)? else {
        unreachable!("steps of cost 1 form no cycle")
    };
    Ok(UpToOrder { count, other: walk::paths(&normal).nth(1) })
}

/// The routes of just the solutions in normal form.
fn normal_forms(
    routes: &Routes,
    commute: &dyn Fn(Label, Label) -> bool,
    meter: &mut Meter,
) -> Result<Routes, Stop> {
    // A node of the result is a node of `routes` with the steps that are barred there. They are found breadth first.
    let mut visits: Vec<(u32, SmallVec<[Label; 4]>)> = vec![(routes.start, SmallVec::new())];
    let (mut numbers, mut normal) = (HashMap::default(), Routes::default());
    while let Some((node, barred)) = visits.get(normal.edges.len()).cloned() {
        meter.tick()?;
        let (steps, mut edges) = (&routes.edges[node as usize], Edges::new());
        for &(step, to) in steps.iter().filter(|(step, _)| !barred.contains(step)) {
            // Only the edges of `to` need be considered for barring. A step that commutes with this one and is an edge
            // after it is an edge before it too, so no bar is forgotten.
            let open = routes.edges[to as usize].iter().map(|&(next, _)| next);
            let is_barred = |&next: &Label| (next < step || barred.contains(&next)) && commute(step, next);
            let visit = (to, open.filter(is_barred).collect());
            let number = *numbers.entry(visit).or_insert_with_key(|visit| {
                visits.push(visit.clone());
                visits.len() as u32 - 1
            });
            edges.push((step, number));
        }
        meter.spend_entry(2 * (size_of_val(&visits[0]) + size_of_val(&barred[..])))?;
        normal.add(edges, meter)?;
    }
    // Removes the edges to nodes from which every way to a goal is barred.
    let mut reaches_goal = vec![false; visits.len()];
    for (number, (node, _)) in visits.iter().enumerate().rev() {
        normal.edges[number].retain(|(_, to)| reaches_goal[*to as usize]);
        reaches_goal[number] = routes.is_goal(*node) || !normal.edges[number].is_empty();
    }
    Ok(normal)
}
