//! Layers beyond the stored ones, each as a Bloom filter. A false hit in one is nearly always caught by the next.

use super::bloom::BloomFilter;
use super::layers::Layers;
use crate::kinds::rotation::engine::parallel;
use crate::kinds::rotation::engine::tree::{Batch, Sweep, Tree};
use crate::runtime::{Budget, Stop};

/// The nodes between two looks at the clock, and the least that are worth a second thread.
const PIECE_NODES: f64 = 65536.0;

/// Each with its distance from the goal, nearest first.
#[derive(Default)]
pub struct Filters(Vec<(usize, BloomFilter)>);

impl Filters {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, filter)| filter.bytes()).sum()
    }

    /// The outermost that is no further out than `limit`, by its distance.
    pub fn within(&self, limit: usize) -> Option<usize> {
        self.0.iter().map(|&(distance, _)| distance).rfind(|&distance| distance <= limit)
    }

    /// It holds every board at this distance, and perhaps nearer ones.
    #[inline]
    pub fn at(&self, distance: usize) -> Option<&BloomFilter> {
        self.0.iter().find(|(own, _)| *own == distance).map(|(_, filter)| filter)
    }

    pub fn drop_nearer_than(&mut self, distance: usize) {
        self.0.retain(|&(own, _)| own >= distance);
    }

    /// Adds one further out than the others, from all that is so many moves `backward` of the stored frontier.
    pub fn add(
        &mut self,
        layers: &dyn Layers,
        backward: &Tree,
        distance: usize,
        bytes: usize,
        budget: Budget,
    ) -> Result<(), Stop> {
        let mut filter = BloomFilter::new(bytes, budget.memory())?;
        let (automaton, height) = (&backward.automaton, distance - layers.extent().radius);
        let pieces = layers.frontier((PIECE_NODES / automaton.nodes(height)) as usize + 1);
        let histories = Vec::from_iter((0..=automaton.move_count).map(|number| automaton.after_only(number)));
        let sweep_piece = |index: usize, add: &mut dyn FnMut(&mut Batch)| {
            let mut sweep = Sweep::new(backward, height);
            let mut rest = pieces[index].clone();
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
        if rayon::current_num_threads() == 1 || nodes < 2.0 * PIECE_NODES {
            (0..pieces.len()).try_for_each(|index| sweep_piece(index, &mut |batch| filter.add(batch)))?;
        } else {
            let add = filter.shared_adder();
            parallel::try_for_each_index(pieces.len(), &|index| sweep_piece(index, &mut |batch| add(batch)))?;
        }
        self.0.push((distance, filter));
        Ok(())
    }
}
