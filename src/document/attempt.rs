//! An attempt at a puzzle, which is judged as an `expect solution` with the same steps would be.

use super::expectation::{Expectation, Expected, Line, LineCheck};
use super::verify::{mistake_error, no_solution_error, refute, refute_by_bound};
use crate::model::schema::ExpectSpans;
use crate::model::soundness::Mistake;
use crate::model::{Answer, Model, Verdict, WrittenLines};
use crate::runtime::Stop;
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::Span;

/// Steps that are legal, and that are not known to miss the goal. They come from no `.puz` file, so their diagnostics
/// have empty spans.
pub struct Attempt {
    expectation: Expectation,
}

impl Attempt {
    pub fn new(steps: Vec<Text>, model: &dyn Model) -> Result<Self, Diagnostic> {
        // An author may end a game's line anywhere, but an attempt must contain a move by the solving side.
        if model.notation().has_two_sides()
            && model.replay(&steps).is_ok_and(|played| played.lacks_solvers_move)
        {
            let message = "these steps do not reach the goal: they end before the solver's first move";
            return Err(Diagnostic::new(Code::UnfinishedSolution, Span::default(), message));
        }
        let written = WrittenLines::of_line(steps.into_iter().map(|step| (step, Span::default())));
        let line = Line { written, check: LineCheck::NotReplayed };
        let at = ExpectSpans { value: Span::default(), statement: Span::default() };
        let mut expectation = Expectation { expected: Expected::Solution(line), at };
        expectation.fit(model)?;
        Ok(Self { expectation })
    }

    fn line(&self) -> &Line {
        let Expected::Solution(line) = &self.expectation.expected else {
            unreachable!("it was made a solution")
        };
        line
    }

    pub fn steps(&self) -> &[Text] {
        self.line().steps()
    }

    /// The cost of the steps. A game's line has none, since it may stop before the game ends.
    pub fn cost(&self) -> Option<Cost> {
        if let LineCheck::Cost(cost) = self.line().check { Some(cost) } else { None }
    }

    /// Returns the error that `verdict` proves in the attempt, or `None` if there is none. Fails with the reason if the
    /// search gave up before it could tell.
    pub fn fault(&self, verdict: &Verdict) -> Result<Option<Diagnostic>, Stop> {
        let fault = match verdict {
            Verdict::Solved(answer) => refute(&self.expectation, answer, true),
            Verdict::Unsolvable(proof) => Some(no_solution_error(&self.expectation, &**proof)),
            Verdict::GaveUp(bound) => refute_by_bound(&self.expectation, *bound),
        };
        match verdict.bound() {
            Some(bound) if fault.is_none() && self.cost() != Some(bound.cost) => Err(bound.stop),
            _ => Ok(fault),
        }
    }

    /// The error for a mistake that a search has found in this line of a game.
    pub fn error_for(&self, mistake: &Mistake, answer: &Answer) -> Diagnostic {
        mistake_error(self.line(), mistake, answer)
    }
}
