//! Where in the tree a lower bound is worth its cost.

use std::ops::Range;

use crate::kinds::rotation::engine::tree::MoveAutomaton;

/// With `left` moves to go, a probe cuts the search off if its bound is greater. Probing starts at the least `left`
/// where the share of such bounds in `histogram`, times the nodes that a cut saves, exceeds the probe's `cost`.
pub fn worthwhile(histogram: &[f64], cost: u64, automaton: &MoveAutomaton, radius: usize) -> Range<usize> {
    let total: f64 = histogram.iter().sum();
    let pays = |&left: &usize| {
        let cuts = histogram[left + 1..].iter().sum::<f64>() / total;
        cuts * automaton.nodes(left - radius) > cost as f64
    };
    let first = (radius.saturating_add(1)..histogram.len()).find(pays);
    first.map_or(0..0, |first| first..histogram.len() - 1)
}
