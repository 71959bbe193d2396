//! All the cheapest solutions of one puzzle as a graph.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::Label;
use crate::runtime::{Meter, Stop};

/// The steps from one node, each with the node that it leads to.
pub type Edges = SmallVec<[(Label, u32); 2]>;

/// Every node lies on a cheapest solution, and the goals are the nodes without edges. Steps of cost 0 may form
/// cycles, and a solution visits no node twice.
#[derive(Debug, Default)]
pub struct Routes {
    pub start: u32,
    /// Each node's steps and where they lead, in dictionary order.
    pub edges: Vec<Edges>,
}

impl Routes {
    /// Adds a node that has these edges, and returns its number.
    pub fn add(&mut self, edges: Edges, meter: &mut Meter) -> Result<u32, Stop> {
        meter.spend_entry(size_of::<Edges>() + size_of_val(&edges[..]))?;
        self.edges.push(edges);
        Ok(self.edges.len() as u32 - 1)
    }

    pub fn is_goal(&self, node: u32) -> bool {
        self.edges[node as usize].is_empty()
    }

    /// Merges routes whose solutions have the same length, so that a solution in several of them counts once.
    pub fn union(mut parts: Vec<Routes>, meter: &mut Meter) -> Result<Routes, Stop> {
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        // This is the subset construction: a merged node is the set of (part, node) pairs that one prefix leads to.
        let start: Vec<_> = parts.iter().enumerate().map(|(part, routes)| (part, routes.start)).collect();
        let (mut sets, mut known, mut merged) = (vec![start], HashMap::new(), Routes::default());
        while let Some(set) = sets.get_mut(merged.edges.len()).map(std::mem::take) {
            meter.tick()?;
            let mut steps = Vec::new();
            for (part, node) in set {
                steps.extend(parts[part].edges[node as usize].iter().map(|&(label, to)| (label, part, to)));
            }
            steps.sort_unstable();
            let mut edges = Edges::new();
            for same in steps.chunk_by(|a, b| a.0 == b.0) {
                let next: Vec<_> = same.iter().map(|&(_, part, to)| (part, to)).collect();
                let id = *known.entry(next).or_insert_with_key(|next| {
                    sets.push(next.clone());
                    sets.len() as u32 - 1
                });
                edges.push((same[0].0, id));
            }
            meter.spend_entry(64 + 16 * parts.len())?;
            merged.add(edges, meter)?;
        }
        Ok(merged)
    }
}
