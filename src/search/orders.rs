//! Counts solutions up to the order of steps that commute.
//!
//! Of the solutions that swaps of commuting neighbours turn into one another, just one is first in dictionary order. It
//! is the one in which no step could be swapped back past a greater step. So a path carries the steps that may not
//! come next, and only the paths that keep to that are counted.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::counting::{self, Count};
use super::routes::{Edges, Routes};
use super::{Label, walk};
use crate::runtime::{Meter, Stop};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UpToOrder<Step> {
    pub count: u64,
    /// The first solution that is no reordering of the very first.
    pub other: Option<Vec<Step>>,
}

/// Each step of `routes` must cost 1, and `commute` must hold only for steps that do the same in either order anywhere.
pub fn count(
    routes: &Routes,
    commute: &dyn Fn(Label, Label) -> bool,
    meter: &mut Meter,
) -> Result<UpToOrder<Label>, Stop> {
    let firsts = first_orders(routes, commute, meter)?;
    meter.spend(walk::BYTES_PER_NODE * firsts.edges.len())?;
    let Count::Known(count) = counting::count(&firsts, meter)? else {
        unreachable!("steps of cost 1 form no cycle")
    };
    Ok(UpToOrder { count, other: walk::paths(&firsts).nth(1) })
}

/// The routes with one solution for all its reorderings.
fn first_orders(
    routes: &Routes,
    commute: &dyn Fn(Label, Label) -> bool,
    meter: &mut Meter,
) -> Result<Routes, Stop> {
    // Each is a node of `routes`, and the steps that are barred there. They are found one depth after another.
    let mut visits: Vec<(u32, SmallVec<[Label; 4]>)> = vec![(routes.start, SmallVec::new())];
    let (mut numbers, mut firsts) = (HashMap::default(), Routes::default());
    while let Some((node, barred)) = visits.get(firsts.edges.len()).cloned() {
        meter.tick()?;
        let (steps, mut edges) = (&routes.edges[node as usize], Edges::new());
        for &(step, to) in steps.iter().filter(|(step, _)| !barred.contains(step)) {
            // A step that commutes with this one and is open after it is open before it too.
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
        firsts.add(edges, meter)?;
    }
    let mut leads_on = vec![false; visits.len()];
    for (number, (node, _)) in visits.iter().enumerate().rev() {
        firsts.edges[number].retain(|(_, to)| leads_on[*to as usize]);
        leads_on[number] = routes.is_goal(*node) || !firsts.edges[number].is_empty();
    }
    Ok(firsts)
}
