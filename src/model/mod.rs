//! A checked puzzle: what can be asked of it, and what it answers.

mod answer;
mod batch;
pub mod brief;
pub mod duel;
pub mod plain;
pub mod rearrange;

use std::any::Any;
use std::hash::{Hash, Hasher};

pub use answer::{Algorithm, Answer, Outcome, Query, Verdict};
pub use batch::{Batch, BatchSolver, Task};
use brief::{Brief, Play};
use rearrange::Rearrange;

use crate::cost::Cost;
use crate::scene::Scene;
use crate::search::Budget;
use crate::syntax::Text;

/// A checked puzzle, without spans, titles or expectations: two are equal if their answers must be.
pub trait Model: Meaning + Send + Sync {
    fn solve(&self, query: &Query, budget: Budget) -> Outcome;

    /// What answers this query for many models of its type at once, if that is quicker than one by one.
    fn batch_solver(&self, _query: &Query) -> Option<BatchSolver> {
        None
    }

    fn suits(&self, _algorithm: Algorithm) -> bool {
        true
    }

    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal>;

    /// What may follow `steps`, which are legal.
    fn next_steps(&self, steps: &[Text]) -> Vec<Text>;

    /// The position after `steps`, which are legal, with what the last of them moved marked.
    fn draw(&self, steps: &[Text]) -> Scene<'_>;

    fn brief(&self) -> Brief;

    /// Every move of every position, if a reader can play it alone and they are few enough to list.
    fn play(&self) -> Option<Play> {
        None
    }

    /// How to make new puzzles from this one, or why that cannot be done.
    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        Err("only a `rotation` or a `checkers` puzzle has tiles or pieces to rearrange")
    }

    /// Whether a solution may be written without spaces.
    fn has_one_character_steps(&self) -> bool {
        false
    }

    /// Whether there is an opponent. A solution then holds both sides' moves, and may number them.
    fn is_duel(&self) -> bool {
        false
    }

    /// Whether an answer can name the tile that ends on the goal.
    fn names_a_tile(&self) -> bool {
        false
    }
}

/// Where legal steps have led.
pub struct Played {
    pub cost: Cost,
    /// What still keeps the position from the goal, if anything.
    pub shortfall: Option<String>,
}

/// The first step that cannot be made.
pub struct Illegal {
    pub index: usize,
    pub reason: String,
    pub help: Option<String>,
    /// The step that was probably meant.
    pub suggestion: Option<Text>,
}

impl Illegal {
    pub fn new(index: usize, reason: impl Into<String>) -> Self {
        Self { index, reason: reason.into(), help: None, suggestion: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn suggest(self, step: Option<&str>) -> Self {
        Self { suggestion: step.map(Text::from), ..self }
    }
}

/// Equality and hashing behind `dyn`.
pub trait Meaning: Any {
    fn means_the_same(&self, other: &dyn Any) -> bool;
    fn hash_meaning(&self, state: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash> Meaning for T {
    fn means_the_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_meaning(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

impl dyn Model {
    pub fn downcast<T: Model>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

impl PartialEq for dyn Model {
    fn eq(&self, other: &Self) -> bool {
        self.means_the_same(other)
    }
}

impl Eq for dyn Model {}

impl Hash for dyn Model {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_meaning(state);
    }
}
