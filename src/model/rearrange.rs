//! What a model provides so that new puzzles can be made from it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Model;

/// Every puzzle made must be quick to solve if its cost is near the target, since a search that is
/// cut off by the clock would make the result depend on the machine.
pub trait Rearrange {
    /// The same tiles or pieces, placed afresh with `target_cost` in mind.
    fn random_start(&self, target_cost: u32, fidelity: Fidelity, dice: &mut Dice) -> Arc<dyn Model>;

    /// A near neighbour. `room` is by how much the cost may rise.
    fn neighbour(&self, room: u32, fidelity: Fidelity, dice: &mut Dice) -> Arc<dyn Model>;

    /// The costs that the puzzle's own statements allow. A won study's is the length of its quickest win, and a draw's 0.
    fn costs(&self) -> RangeInclusive<u32> {
        0..=u32::MAX
    }

    /// The greatest cost that any placing has, if that is known without a search.
    fn greatest_cost(&self) -> Option<u32> {
        None
    }

    /// How many changes a random start needs before it no longer shows how it was made.
    fn changes_to_a_start(&self) -> u32 {
        0
    }

    /// Whether so few random placings can be solved that the model itself may be the only place to start from.
    fn is_rarely_solvable(&self) -> bool {
        false
    }

    /// The name of the `layout` block that [`Self::statements`] refer to, if any.
    fn declared_layout(&self) -> Option<&str> {
        None
    }

    /// The lines that make this puzzle, in any style.
    fn statements(&self) -> Vec<String>;
}

/// How far a new puzzle may stray from the character of its model.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fidelity {
    Faithful,
    /// Faithful attempts have long been failing.
    Free,
}

/// The lines of a statement with rows.
pub fn with_rows(keyword: &str, rows: Vec<String>) -> impl Iterator<Item = String> + use<> {
    [format!("{keyword} {{")].into_iter().chain(rows).chain(["}".into()])
}

/// Random numbers that are the same on every machine, whatever its word size.
pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.rand_range(0..count as u32) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
