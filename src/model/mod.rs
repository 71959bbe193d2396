//! A checked puzzle: what can be asked of it, and what it answers.

mod algorithm;
mod answer;
mod batch;
mod colour;
mod equality;
mod game;
mod list;
mod maze;
mod notation;
pub mod plain;
pub mod play;
pub mod presentation;
pub mod rearrange;
mod replay;
mod run;
pub mod scene;
pub mod schema;
pub mod soundness;

pub use algorithm::{Algorithm, TraceLength};
pub use answer::{Answer, Bound, Outcome, Query, SideQuestion, Value, Verdict};
pub use batch::{Batch, BatchSolver, Task};
pub use colour::{COMMON_NAMES, Rgb};
use equality::DynEq;
pub use game::{GameFacts, GameOutcome};
pub use list::List;
pub use maze::{Maze, Terrain, name_at};
pub use notation::{CAPTURE_MARKS, DASHES, Notation, is_joint, moves_in, standard_result};
use presentation::Presentation;
use rearrange::Rearrange;
pub use replay::{Illegal, Played};
pub use run::{Naming, Plan, Run, Searchable};

use crate::runtime::Budget;
use crate::syntax::Text;
use scene::Scene;

/// A checked puzzle, without source text, spans, titles or expectations: two are equal if their answers must be.
pub trait Model: DynEq + Send + Sync {
    fn solve(&self, query: &Query, budget: Budget) -> Outcome;

    /// What answers this query for many models of its type at once, if that is quicker than one by one.
    fn batch_solver(&self, _query: &Query) -> Option<BatchSolver> {
        None
    }

    /// How to find some solution where the cheapest is out of reach, if there is a way.
    fn approximating(&self) -> Option<&dyn Approximate> {
        None
    }

    /// `None` for a game, since the plain searches know no opponent.
    fn searchable(&self) -> Option<&dyn Searchable> {
        None
    }

    /// It has two players.
    fn is_a_game(&self) -> bool {
        self.searchable().is_none()
    }

    fn suits(&self, algorithm: Algorithm) -> bool {
        let has_its_needs = |model: &dyn Searchable| model.has_estimate() || !algorithm.needs_an_estimate();
        algorithm == Algorithm::Auto || self.searchable().is_some_and(has_its_needs)
    }

    /// A study has an outcome instead.
    fn has_cost(&self) -> bool {
        true
    }

    /// Whether its solutions can be counted up to the order of steps that commute.
    fn has_commuting_steps(&self) -> bool {
        false
    }

    /// Whether a solution can take far more memory than the puzzle itself.
    fn has_long_solutions(&self) -> bool {
        false
    }

    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal>;

    /// What may follow `steps`, which are legal.
    fn next_steps(&self, steps: &[Text]) -> Vec<Text>;

    /// The position after `steps`, which are legal, with what the last of them moved marked.
    fn draw(&self, steps: &[Text]) -> Scene<'_>;

    /// The position at the start, and after each of `steps`. Where solutions can be long, it must not replay them.
    fn draw_each<'a>(&'a self, steps: &'a [Text]) -> Box<dyn Iterator<Item = Scene<'a>> + 'a> {
        Box::new((0..=steps.len()).map(|done| self.draw(&steps[..done])))
    }

    fn notation(&self) -> Notation {
        Notation::Words
    }

    /// The names that its author has given to steps, which may be of several words.
    fn step_names(&self) -> &[Text] {
        &[]
    }

    fn presentation(&self) -> &dyn Presentation;

    /// How to make new puzzles from this one, or why that cannot be done.
    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        Err("it has no tiles, pieces or letters to rearrange")
    }
}

/// Finds solutions that are not proved cheapest.
pub trait Approximate: Sync {
    /// The shortest that it finds in the time. It ends early only with one of no more than `bound` steps, or if it
    /// has no memory to work in.
    fn any_solution(&self, bound: usize, budget: Budget) -> Option<Vec<Text>>;
}
