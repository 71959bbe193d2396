//! Breadth-first search over packed positions. Every step can be taken back, so it runs from goals as well as to them.

use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::packing::Packing;
use crate::runtime::{Budget, Meter, Stop};
use crate::search::hashing::fold;

/// The positions that a search has reached, numbered in the order in which it reached them.
pub(super) struct Layers<'a> {
    pub packing: &'a Packing,
    keys: Vec<u64>,
    numbers: HashTable<u32>,
    /// The number of the first position of each layer.
    starts: Vec<usize>,
    pub meter: Meter<'a>,
    places: Vec<u16>,
    neighbours: Vec<u64>,
}

#[inline]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| fold(hash ^ word, 0x9e37_79b9_7f4a_7c15))
}

impl<'a> Layers<'a> {
    /// Starts an empty first layer, which [`Self::add`] is to fill.
    pub(super) fn new(packing: &'a Packing, budget: Budget<'a>) -> Self {
        let (keys, numbers, places, neighbours) = Default::default();
        Self { packing, keys, numbers, starts: vec![0], meter: Meter::new(budget), places, neighbours }
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The number of steps to the last layer.
    pub(super) fn depth(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn layer(&self, depth: usize) -> Range<usize> {
        self.starts[depth]..self.starts.get(depth + 1).copied().unwrap_or(self.len())
    }

    pub(super) fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.packing.words..][..self.packing.words]
    }

    /// The goals among the positions that have these `numbers`.
    pub(super) fn goals(&self, numbers: Range<usize>) -> impl Iterator<Item = usize> {
        numbers.filter(|&number| self.packing.is_goal(self.key(number)))
    }

    pub(super) fn find(&self, key: &[u64]) -> Option<usize> {
        self.numbers
            .find(hash(key), |&number| self.key(number as usize) == key)
            .map(|&number| number as usize)
    }

    /// Adds a position to the last layer, unless it has been reached before.
    #[inline(always)]
    pub(super) fn add(&mut self, key: &[u64]) -> Result<(), Stop> {
        let (number, keys) = (u32::try_from(self.len()).map_err(|_| Stop::Memory)?, &self.keys);
        let stored = |number: &u32| &keys[*number as usize * key.len()..][..key.len()];
        let is_same = |number: &u32| stored(number).iter().zip(key).all(|(one, other)| one == other);
        if let Entry::Vacant(entry) = self.numbers.entry(hash(key), is_same, |number| hash(stored(number))) {
            self.meter.spend_entry(size_of_val(key) + size_of::<u32>())?;
            entry.insert(number);
            key.iter().for_each(|&word| self.keys.push(word));
        }
        Ok(())
    }

    /// Adds the next layer, and returns whether there is one.
    pub(super) fn grow(&mut self) -> Result<bool, Stop> {
        let (last, words, mut neighbours) = (self.layer(self.depth()), self.packing.words, Vec::new());
        self.meter.spend_entry(size_of::<usize>())?;
        self.starts.push(last.end);
        for number in last.clone() {
            self.meter.tick()?;
            neighbours.clear();
            self.packing.add_neighbours(
                &self.keys[number * words..][..words],
                &mut self.places,
                &mut neighbours,
            );
            // Most keys are one word long, and that case gets code of its own.
            if words == 1 {
                neighbours.iter().try_for_each(|&key| self.add(&[key]))?;
            } else {
                neighbours.chunks_exact(words).try_for_each(|key| self.add(key))?;
            }
        }
        Ok(self.starts.pop_if(|_| self.numbers.len() == last.end).is_none())
    }

    /// Calls `visit` with the number of each position in the layer before `depth` that is one step from the position
    /// `number`, which lies at that depth.
    pub(super) fn for_each_parent(
        &mut self,
        number: usize,
        depth: usize,
        visit: impl FnMut(usize),
    ) -> Result<(), Stop> {
        let words = self.packing.words;
        self.neighbours.clear();
        self.packing.add_neighbours(
            &self.keys[number * words..][..words],
            &mut self.places,
            &mut self.neighbours,
        );
        let found = self.neighbours.chunks_exact(words).filter_map(|key| self.find(key));
        found.filter(|&other| other < self.starts[depth]).for_each(visit);
        self.meter.tick()
    }
}
