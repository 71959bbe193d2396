//! The interfaces that every kind of puzzle implements, and the queries and answers that pass through them.
//!
//! A [`Model`] has rules, a solver and a presentation. Its solver is for a *path*, where one player seeks the cheapest
//! way to a goal, or for a *game*, where two players take turns.

mod algorithm;
mod analysis;
mod answer;
mod batch;
pub mod canvas;
mod colour;
pub mod design;
pub mod difficulty;
#[cfg(feature = "web")]
mod encoding;
mod equality;
mod game_data;
mod game_facts;
mod list;
mod maze;
mod narration;
mod notation;
pub mod plain;
pub mod play;
pub mod presentation;
mod query;
pub mod rearrange;
mod refutation;
mod rules;
mod run;
pub mod scene;
pub mod schema;
mod sides;
mod solver;
pub mod soundness;
pub mod survey;
mod variations;

pub use algorithm::{Algorithm, Estimate, TraceLength};
pub use analysis::{AnalysedMove, Analysis, BestGuess, EstimatedLine, Turn};
pub use answer::{Answer, Detail, GameAnswer, Outcome, PathAnswer, SideQuestion, Value, Verdict};
pub use batch::{Batch, BatchSolver, Task};
pub use colour::{COMMON_NAMES, Rgb, WrittenColour};
use difficulty::Difficulty;
pub use equality::DynEq;
pub use game_data::{Exact, GameData, SharedLayout};
pub use game_facts::{DepthSearched, GameFacts, MissingTables, MoveValue, PartialResult};
pub use list::List;
pub use maze::{Maze, Terrain, name_at, place_called};
pub use notation::{CAPTURE_MARKS, DASHES, Notation, WrittenStep, is_joint, moves_in, standard_result};
use presentation::Presentation;
pub use query::{GameQuery, PathQuery, Publication, Query};
use rearrange::Rearrange;
pub use refutation::{Exhausted, Refutation};
pub use rules::{Illegal, Played, PuzzleRules};
pub use run::{Naming, OrderJudge, Plan, Run, Searchable};
pub use sides::{GameOutcome, Objective, Side};
pub use solver::{Approximate, GameSolver, PathSolver, Solver};
pub use variations::{Variation, Variations, WrittenLines};

use crate::runtime::{Meter, Stop};
use crate::search::Wanted;
use crate::syntax::Text;

/// A checked puzzle. It holds no source text, spans, title or expectations, so equal models have equal answers.
pub trait Model: PuzzleRules + Presentation + DynEq + Send + Sync {
    fn solver(&self) -> Solver<'_>;

    /// How hard the puzzle is for a person, given the `solution` of its answer. A kind with one player calls
    /// [`difficulty::rate_path`].
    fn difficulty(&self, solution: &[Text], meter: &mut Meter) -> Result<Difficulty, Stop>;

    /// How to make new puzzles from this one. An error is a clause that says why that cannot be done.
    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str>;

    /// How to count all the boards that the puzzle's pieces can make, if the kind has a way.
    fn surveying(&self) -> Option<&dyn survey::Survey> {
        None
    }
}

impl dyn Model + '_ {
    /// A query of the right variant for this model's solver, which asks only for what is `wanted`.
    pub fn query(&self, wanted: Wanted) -> Query {
        match self.solver() {
            Solver::Path(_) => Query::Path(PathQuery { wanted, ..PathQuery::FIRST }),
            Solver::Game(_) => Query::Game(GameQuery { wanted, ..GameQuery::FIRST }.into()),
        }
    }
}
