//! Numbers the states that a search keeps, so that what it knows of each can be held in a vector.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::runtime::{Meter, Stop};

pub trait Numbering<State>: Default {
    /// The number of `state`. If the state must be stored, `meter` is charged for its `state_bytes`.
    fn number(&mut self, state: &State, state_bytes: usize, meter: &mut Meter) -> Result<u32, Stop>;

    /// Keeps `state` in place of the equal one that has `number`. Equal states may differ in how their steps are named.
    fn replace(&mut self, _number: u32, _state: State) {}

    /// The state that has `number`, which is borrowed because it may be the state itself.
    fn state<'a>(&'a self, number: &'a u32) -> &'a State;
}

/// The numbering of states that are their own numbers, counted from 0. It stores nothing.
#[derive(Default)]
pub struct Dense;

impl Numbering<u32> for Dense {
    #[inline]
    fn number(&mut self, state: &u32, _: usize, _: &mut Meter) -> Result<u32, Stop> {
        Ok(*state)
    }

    #[inline]
    fn state<'a>(&'a self, number: &'a u32) -> &'a u32 {
        number
    }
}

/// Numbers states from 0 in the order in which they are met, with a hash table.
pub struct Hashed<State> {
    states: Vec<State>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl<State> Hashed<State> {
    pub fn count(&self) -> usize {
        self.states.len()
    }
}

impl<State> Default for Hashed<State> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<State: Clone + Eq + Hash> Numbering<State> for Hashed<State> {
    #[inline]
    fn number(&mut self, state: &State, state_bytes: usize, meter: &mut Meter) -> Result<u32, Stop> {
        let Self { states, numbers, hasher } = self;
        let is_same = |&number: &u32| states[number as usize] == *state;
        match numbers
            .entry(hasher.hash_one(state), is_same, |&number| hasher.hash_one(&states[number as usize]))
        {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(unknown) => {
                meter.spend_entry(state_bytes + size_of::<u32>())?;
                states.push(state.clone());
                Ok(*unknown.insert(states.len() as u32 - 1).get())
            }
        }
    }

    fn replace(&mut self, number: u32, state: State) {
        self.states[number as usize] = state;
    }

    fn state<'a>(&'a self, number: &'a u32) -> &'a State {
        &self.states[*number as usize]
    }
}
