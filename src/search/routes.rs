//! All the cheapest solutions of one puzzle as a graph, in which they are counted and listed.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::{Found, Label, Meter, Stop, Wanted};

/// The largest whole number that every JSON reader keeps exactly. It means "at least".
pub const MAX_COUNT: u64 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Known(u64),
    /// Steps of cost 0 form a cycle.
    Unknown,
}

impl Count {
    pub fn known(self) -> Option<u64> {
        if let Count::Known(count) = self { Some(count) } else { None }
    }
}

pub type Edges = SmallVec<[(Label, u32); 2]>;

/// Every node lies on a cheapest solution, and the goals are the nodes without edges.
#[derive(Debug, Default)]
pub struct Routes {
    pub start: u32,
    /// Each node's steps and where they lead, in dictionary order.
    pub edges: Vec<Edges>,
}

impl Routes {
    pub fn add(&mut self, edges: Edges, meter: &mut Meter) -> Result<u32, Stop> {
        meter.spend_entry(size_of::<Edges>() + size_of_val(&edges[..]))?;
        self.edges.push(edges);
        Ok(self.edges.len() as u32 - 1)
    }

    pub fn summarize(&self, cost: u128, wanted: Wanted, meter: &mut Meter) -> Result<Found, Stop> {
        Ok(Found { cost, paths: self.list(wanted.listed, meter)?, count: wanted.count.then(|| self.count()) })
    }

    /// Merges routes of equal length, so that a solution in several of them counts once.
    pub fn union(mut parts: Vec<Routes>, meter: &mut Meter) -> Result<Routes, Stop> {
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        // A merged node is the set of (part, node) that one prefix leads to.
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

    fn count(&self) -> Count {
        let mut waiting = vec![0u32; self.edges.len()];
        for &(_, to) in self.edges.iter().flatten() {
            waiting[to as usize] += 1;
        }
        let mut ways = vec![0u64; self.edges.len()];
        ways[self.start as usize] = 1;
        let mut ready: Vec<usize> = (0..waiting.len()).filter(|&node| waiting[node] == 0).collect();
        let (mut total, mut done) = (0, 0);
        while let Some(node) = ready.pop() {
            done += 1;
            if self.edges[node].is_empty() {
                total = MAX_COUNT.min(total + ways[node]);
            }
            for &(_, to) in &self.edges[node] {
                let to = to as usize;
                ways[to] = MAX_COUNT.min(ways[to] + ways[node]);
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    ready.push(to);
                }
            }
        }
        if done == self.edges.len() { Count::Known(total) } else { Count::Unknown }
    }

    /// The first `limit` routes that visit no node twice.
    ///
    /// In a cycle, a node may be cut off from every goal by the route so far. It stays barred until a
    /// node that did reach a goal is released, which keeps the work between two routes linear.
    fn list(&self, limit: usize, meter: &mut Meter) -> Result<Vec<Vec<Label>>, Stop> {
        let mut paths = Vec::new();
        let mut barred = vec![false; self.edges.len()];
        let mut dead_ends = Vec::new();
        // The node, how many of its edges are tried, and how many routes were known on arriving.
        let mut stack = vec![(self.start as usize, 0, 0)];
        barred[self.start as usize] = true;
        while let Some(&(node, tried, known)) = stack.last().filter(|_| paths.len() < limit) {
            let depth = stack.len() - 1;
            if let Some(&(_, next)) = self.edges[node].get(tried) {
                stack[depth].1 += 1;
                if !std::mem::replace(&mut barred[next as usize], true) {
                    stack.push((next as usize, 0, paths.len()));
                }
                continue;
            }
            stack.pop();
            if self.edges[node].is_empty() {
                meter.budget.check()?;
                // The puzzle turns each label into text, which is far larger.
                meter.spend(96 + 32 * depth)?;
                paths.push(stack.iter().map(|&(node, tried, _)| self.edges[node][tried - 1].0).collect());
            }
            dead_ends.push(node);
            if paths.len() > known {
                dead_ends.drain(..).for_each(|node| barred[node] = false);
            }
        }
        Ok(paths)
    }
}
