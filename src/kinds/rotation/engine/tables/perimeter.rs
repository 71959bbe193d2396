//! The perimeter: every state within some radius of the goal, each with its exact distance.

use super::bloom::BloomFilter;
use super::dense::DenseTable;
use super::layers::Layers;
use super::packing::{Packing, State, hash};
use super::to_goal::ToGoal;
use crate::search::Label;

pub enum Perimeter<const N: usize> {
    /// Only the goal itself can be recognised.
    GoalOnly,
    /// The filter holds one layer more.
    Hashed(Layers<N>, Option<BloomFilter>),
    /// The whole state space.
    Dense(DenseTable),
}

impl<const N: usize> Perimeter<N> {
    /// Every state this close to the goal is known.
    pub fn radius(&self) -> usize {
        match self {
            Perimeter::GoalOnly => 0,
            Perimeter::Hashed(layers, filter) => layers.radius + usize::from(filter.is_some()),
            Perimeter::Dense(_) => usize::MAX,
        }
    }

    /// Whether a state that is not known cannot reach the goal at all.
    pub fn is_complete(&self) -> bool {
        match self {
            Perimeter::GoalOnly => false,
            Perimeter::Hashed(layers, _) => layers.is_complete(),
            Perimeter::Dense(_) => true,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Perimeter::GoalOnly => 0,
            Perimeter::Hashed(layers, filter) => {
                layers.bytes() + filter.as_ref().map_or(0, BloomFilter::bytes)
            }
            Perimeter::Dense(dense) => dense.bytes(),
        }
    }

    pub fn get(&self, packing: &Packing<N>, state: &State<N>) -> Option<ToGoal> {
        match self {
            Perimeter::GoalOnly => packing.is_goal(state).then_some(ToGoal::GOAL),
            Perimeter::Hashed(layers, filter) => layers.get(state).or_else(|| {
                filter
                    .as_ref()
                    .filter(|filter| filter.probe(&[])(hash(state)))
                    .and_then(|_| verify(layers, packing, state))
            }),
            Perimeter::Dense(dense) => {
                #[cfg(test)]
                cov_mark::hit!(found_in_the_dense_table);
                dense.get(state)
            }
        }
    }

    /// The first of `states` that is known, given that none is nearer than the radius.
    pub fn first_known(&self, packing: &Packing<N>, states: &[State<N>]) -> Option<State<N>> {
        let Perimeter::Hashed(layers, Some(filter)) = self else {
            return states.iter().copied().find(|state| self.get(packing, state).is_some());
        };
        for batch in states.chunks(256) {
            let hashes = &mut [0; 256][..batch.len()];
            hashes.iter_mut().zip(batch).for_each(|(key, state)| *key = hash(state));
            let probe = filter.probe(hashes);
            let mut candidates =
                batch.iter().zip(&*hashes).filter(|(_, key)| probe(**key)).map(|(state, _)| *state);
            if let Some(state) = candidates.find(|state| verify(layers, packing, state).is_some()) {
                #[cfg(test)]
                cov_mark::hit!(found_in_the_bloom_filter);
                return Some(state);
            }
        }
        None
    }

    /// Adds the dictionary-first way from a known state to the goal.
    #[inline]
    pub fn walk(&self, packing: &Packing<N>, mut state: State<N>, path: &mut Vec<Label>) {
        while let Some(to_goal) = self.get(packing, &state).filter(|to_goal| to_goal.distance() > 0) {
            path.push(to_goal.first_move().into());
            state = packing.forward.apply(to_goal.first_move().into(), &state);
        }
    }
}

/// Verifies a hit of the filter: some move must lead into the hashed layers.
fn verify<const N: usize>(layers: &Layers<N>, packing: &Packing<N>, state: &State<N>) -> Option<ToGoal> {
    let number = (0..packing.move_count)
        .find(|&number| layers.get(&packing.forward.apply(number, state)).is_some())?;
    Some(ToGoal::new(layers.radius + 1, number as u8))
}
