//! The two interfaces to a puzzle's solver: one for paths, and one for games.

use super::algorithm::Algorithm;
use super::analysis::{Analysis, BestGuess};
use super::answer::{Outcome, Verdict};
use super::batch::BatchSolver;
use super::query::{GameQuery, PathQuery};
use super::run::Searchable;
use super::sides::Objective;
use crate::runtime::Budget;
use crate::syntax::Text;

#[derive(Clone, Copy)]
pub enum Solver<'a> {
    Path(&'a dyn PathSolver),
    Game(&'a dyn GameSolver),
}

impl<'a> Solver<'a> {
    pub fn path(self) -> Option<&'a dyn PathSolver> {
        if let Solver::Path(solver) = self { Some(solver) } else { None }
    }

    pub fn game(self) -> Option<&'a dyn GameSolver> {
        if let Solver::Game(solver) = self { Some(solver) } else { None }
    }

    /// Why `algorithm` does not suit this puzzle, as a clause, if it does not.
    pub fn objection_to(self, algorithm: Algorithm) -> Option<&'static str> {
        match self {
            _ if algorithm == Algorithm::Auto => None,
            Solver::Game(_) => Some("the plain searches know no opponent"),
            Solver::Path(solver) if algorithm.needs_an_estimate() && !solver.has_estimate() => {
                Some("it has no `estimates`")
            }
            Solver::Path(solver)
                if algorithm == Algorithm::Bidirectional && !solver.can_search_backward() =>
            {
                Some(
                    "only a graph, or a sliding puzzle whose goal places every piece, can be searched backward",
                )
            }
            Solver::Path(_) => None,
        }
    }

    pub fn suits(self, algorithm: Algorithm) -> bool {
        self.objection_to(algorithm).is_none()
    }

    /// Whether the puzzle is a study, whose answer is an outcome instead of a cost.
    pub fn is_study(self) -> bool {
        self.game().is_some_and(GameSolver::is_study)
    }
}

/// Finds the cheapest solution of a puzzle with one player.
pub trait PathSolver: Searchable {
    fn solve(&self, query: &PathQuery, budget: Budget) -> Outcome;

    /// Finds the cheapest way on from the position after `steps`, which must be legal. The answer has neither those
    /// steps nor their cost.
    fn solve_after(&self, steps: &[Text], budget: Budget) -> Verdict;

    /// A function that answers `query` for many puzzles of this type at once, if that is quicker than one by one.
    fn batch_solver(&self, _query: &PathQuery) -> Option<BatchSolver> {
        None
    }

    /// How to find some solution when the cheapest is out of reach, if the kind has a way.
    fn approximating(&self) -> Option<&dyn Approximate> {
        None
    }

    /// Whether the puzzle's solutions can be counted up to the order of steps that commute.
    fn has_commuting_steps(&self) -> bool {
        false
    }

    /// Whether a solution can take far more memory than the puzzle itself, and so must be charged to the budget.
    fn has_long_solutions(&self) -> bool {
        false
    }
}

/// Proves or refutes the goal of a puzzle with two players.
pub trait GameSolver {
    fn solve(&self, query: &GameQuery, budget: Budget) -> Outcome;

    /// Works out what each move comes to in the position after `steps`, which must be legal.
    fn analyse(&self, steps: &[Text], budget: Budget) -> Analysis;

    /// Uses the `budget` on an estimate, and on the defences against the first move of the author's `line` or of the
    /// estimate. `None` if the game is over, or there is no memory.
    fn best_guess(&self, line: &[Text], budget: Budget) -> Option<BestGuess>;

    fn objective(&self) -> Objective;

    /// A study asks only for the outcome of best play. Any other problem asks for the quickest win or gain.
    fn is_study(&self) -> bool;

    /// Whether the first move is numbered `1…`.
    fn starts_second(&self) -> bool;

    /// Whether the solving side makes the step at `index` of a line.
    fn is_solvers_step(&self, index: usize) -> bool;

    /// Writes out a line that gives moves by their arrival squares alone, and may then leave out forced replies. Each
    /// step comes with the index of the written step that it stands for or leads up to. Any other step stays as it is.
    fn written_in_full(&self, line: &[Text]) -> Vec<(usize, Text)>;

    /// Whether a study's `line`, which must be legal, goes as far as the solver's own would: to the end of the game,
    /// or until a draw is plain.
    fn is_played_out(&self, line: &[Text]) -> bool;
}

/// Finds solutions that are not proved cheapest.
pub trait Approximate: Sync {
    /// Returns the shortest solution that can be found before the deadline. The search ends early only if it finds a
    /// solution of at most `bound` steps, or has no memory to work in.
    fn any_solution(&self, bound: usize, budget: Budget) -> Option<Vec<Text>>;
}
