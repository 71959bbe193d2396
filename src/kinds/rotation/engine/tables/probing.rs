//! Decides at which depths of the tree a lower bound is worth its cost.

use std::ops::Range;

use crate::kinds::rotation::engine::tree::MoveAutomaton;

/// Returns the numbers of remaining moves at which a lower bound should be probed. `histogram` is the
/// distribution of the bound's values, and `cost` is the work of a probe.
///
/// With `left` moves remaining, a probe prunes if the bound exceeds `left`. The range starts at the least
/// `left` above `radius` at which the chance of that, times the nodes that pruning saves, exceeds `cost`. It
/// ends where no bound exceeds `left`.
pub(crate) fn worthwhile_depths(
    histogram: &[f64],
    cost: u64,
    automaton: &MoveAutomaton,
    radius: usize,
) -> Range<usize> {
    let total: f64 = histogram.iter().sum();
    let pays = |&left: &usize| {
        let cuts = histogram[left + 1..].iter().sum::<f64>() / total;
        cuts * automaton.nodes(left - radius) > cost as f64
    };
    let first = (radius.saturating_add(1)..histogram.len()).find(pays);
    first.map_or(0..0, |first| first..histogram.len() - 1)
}
