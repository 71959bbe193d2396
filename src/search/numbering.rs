//! Numbers the states that a search keeps, so that what it knows of each can be held in a vector.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use crate::runtime::{Meter, Stop};

pub trait Numbering<State>: Default {
    /// The number of `state`. If the state must be stored, `meter` is charged for copies of `state_bytes` each.
    fn number(&mut self, state: State, state_bytes: usize, meter: &mut Meter) -> Result<u32, Stop>;

    /// The state that has `number`, which is borrowed because it may be the state itself.
    fn state<'a>(&'a self, number: &'a u32) -> &'a State;
}

/// The numbering of states that are their own numbers, counted from 0. It stores nothing.
#[derive(Default)]
pub struct Dense;

impl Numbering<u32> for Dense {
    #[inline]
    fn number(&mut self, state: u32, _: usize, _: &mut Meter) -> Result<u32, Stop> {
        Ok(state)
    }

    #[inline]
    fn state<'a>(&'a self, number: &'a u32) -> &'a u32 {
        number
    }
}

/// Numbers states from 0 in the order in which they are met, with a hash table.
pub struct Hashed<State> {
    states: Vec<State>,
    numbers: HashMap<State, u32>,
}

impl<State> Hashed<State> {
    pub fn count(&self) -> usize {
        self.states.len()
    }
}

impl<State> Default for Hashed<State> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: HashMap::default() }
    }
}

impl<State: Clone + Eq + Hash> Numbering<State> for Hashed<State> {
    #[inline]
    fn number(&mut self, state: State, state_bytes: usize, meter: &mut Meter) -> Result<u32, Stop> {
        match self.numbers.entry(state) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(unknown) => {
                meter.spend_entry(state_bytes + size_of::<u32>())?;
                meter.spend(2 * state_bytes)?;
                self.states.push(unknown.key().clone());
                Ok(*unknown.insert(self.states.len() as u32 - 1))
            }
        }
    }

    fn state<'a>(&'a self, number: &'a u32) -> &'a State {
        &self.states[*number as usize]
    }
}
