//! What a model provides so that new puzzles can be made from it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Model;
use super::equality::DynEq;
use crate::runtime::Budget;

/// Makes random variations of a puzzle, for the generator's hill climbing.
///
/// Every puzzle that is made must be quick to solve if its cost is near the target, since a search that is cut off by
/// the clock would make the result depend on the machine.
pub trait Rearrange {
    /// A puzzle with the same tiles or pieces, placed at random in a way that aims at a cost.
    fn random_start(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model>;

    /// A puzzle that differs from this one by a small random change.
    fn neighbour(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model>;

    /// Why this puzzle cannot serve as a model after all, as a clause. It is not asked of the puzzles that are made.
    fn objection(&self) -> Option<&'static str> {
        None
    }

    /// A key that is equal for puzzles that differ only by a symmetry or in their names, if it needs no search.
    fn symmetry_class(&self) -> Option<Box<dyn DynEq>> {
        None
    }

    /// The range of costs that the puzzle's own statements allow. For a won study the cost is the length of its
    /// quickest win, and for a drawn study it is 0.
    fn costs(&self) -> RangeInclusive<u32> {
        0..=u32::MAX
    }

    /// The greatest cost of any arrangement, if that is known without a search.
    fn greatest_cost(&self) -> Option<u32> {
        None
    }

    /// How many changes a random start needs before its construction no longer gives the answer away.
    fn min_changes_after_start(&self) -> u32 {
        0
    }

    /// Whether random arrangements are so rarely solvable that the model itself may be the only starting point.
    fn is_rarely_solvable(&self) -> bool {
        false
    }

    /// The name of the `layout` block that [`Self::statements`] refer to, if any.
    fn declared_layout(&self) -> Option<&str> {
        None
    }

    /// The lines of `.puz` text that describe this puzzle. They need not be formatted.
    fn statements(&self) -> Vec<String>;
}

/// What a hill climber wants of its next puzzle.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub cost: u32,
    /// How far the cost may rise from that of the present puzzle.
    pub room: u32,
    pub fidelity: Fidelity,
    /// For a kind that searches in order to make a puzzle.
    pub budget: Budget<'a>,
}

/// How far a new puzzle may stray from the character of its model.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fidelity {
    Faithful,
    /// The generator allows more change once faithful attempts have long been failing.
    Free,
}

/// The lines of a statement that has `rows` in braces after its `keyword`.
pub fn with_rows(keyword: &str, rows: Vec<String>) -> impl Iterator<Item = String> + use<> {
    [format!("{keyword} {{")].into_iter().chain(rows).chain(["}".into()])
}

/// Random numbers that are the same on every machine, whatever its word size.
pub struct SeededRng(oorandom::Rand32);

impl SeededRng {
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
