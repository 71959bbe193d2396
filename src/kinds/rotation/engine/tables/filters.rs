//! The layers beyond the perimeter, each kept only as a Bloom filter. The search continues through a hit, so
//! a false positive is nearly always caught by the next filter inward.

use super::bloom::BloomFilter;
use super::layers::Layers;
use crate::kinds::rotation::engine::parallel;
use crate::kinds::rotation::engine::tree::{BoardBatch, Sweep, Tree};
use crate::runtime::{Budget, Stop};

/// About how many nodes are walked for each chunk of the frontier. The budget is checked at least once a
/// chunk, and a second thread is used only if there are two chunks' worth.
const CHUNK_NODES: f64 = 65536.0;

/// The filters with their distances from the goal, nearest first.
#[derive(Default)]
pub(crate) struct Filters(Vec<(usize, BloomFilter)>);

impl Filters {
    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|(_, filter)| filter.bytes()).sum()
    }

    /// The greatest distance, up to `limit`, that has a filter.
    pub(crate) fn within(&self, limit: usize) -> Option<usize> {
        self.0.iter().map(|&(distance, _)| distance).rfind(|&distance| distance <= limit)
    }

    /// The filter for `distance`, if there is one. It holds every board at that distance, and perhaps nearer
    /// ones.
    #[inline]
    pub(crate) fn at(&self, distance: usize) -> Option<&BloomFilter> {
        self.0.iter().find(|(own, _)| *own == distance).map(|(_, filter)| filter)
    }

    pub(crate) fn drop_nearer_than(&mut self, distance: usize) {
        self.0.retain(|&(own, _)| own >= distance);
    }

    /// Adds a filter of `bytes` bytes for `distance`, which must be further out than the other filters. It is
    /// filled by walking the `backward` tree from every state of the stored frontier.
    pub(crate) fn add(
        &mut self,
        layers: &dyn Layers,
        backward: &Tree,
        distance: usize,
        bytes: usize,
        budget: Budget,
    ) -> Result<(), Stop> {
        let mut filter = BloomFilter::new(bytes, budget.memory())?;
        let (automaton, height) = (&backward.automaton, distance - layers.extent().radius);
        let chunks = layers.frontier((CHUNK_NODES / automaton.nodes(height)) as usize + 1);
        let histories = Vec::from_iter((0..=automaton.move_count).map(|number| automaton.after_only(number)));
        let sweep_chunk = |index: usize, add: &mut dyn FnMut(&mut BoardBatch)| {
            let mut sweep = Sweep::new(backward, height);
            let mut rest = chunks[index].clone();
            while !rest.entries.is_empty() {
                budget.check()?;
                let roots = sweep.new_roots();
                layers.take_from(&mut rest, &mut |board, to_goal| {
                    roots.push(board, histories[usize::from(to_goal.first_move()).min(automaton.move_count)]);
                    !roots.is_full()
                });
                while let Some((depth, batch)) = sweep.next_batch() {
                    if depth == height {
                        add(batch);
                    }
                }
            }
            Ok(())
        };
        let nodes = layers.extent().frontier as f64 * automaton.nodes(height);
        if rayon::current_num_threads() == 1 || nodes < 2.0 * CHUNK_NODES {
            (0..chunks.len()).try_for_each(|index| sweep_chunk(index, &mut |batch| filter.add(batch)))?;
        } else {
            let add = filter.shared_adder();
            parallel::try_for_each_index(chunks.len(), &|index| sweep_chunk(index, &mut |batch| add(batch)))?;
        }
        self.0.push((distance, filter));
        Ok(())
    }
}
