//! Someone's steps, judged as an `expect solution` of them would be.

use super::expectation::{Expectation, Expected, Line, LineCheck};
use super::verify::{of_mistake, refute, refute_by_bound, without_solution};
use crate::model::schema::ExpectSpans;
use crate::model::soundness::Mistake;
use crate::model::{Answer, Model, Verdict};
use crate::runtime::Stop;
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::Span;

/// Legal steps that are not known to fall short. Its diagnostics have no place.
pub struct Attempt {
    expectation: Expectation,
}

impl Attempt {
    pub fn new(steps: Vec<Text>, model: &dyn Model) -> Result<Self, Diagnostic> {
        // An author may end a line anywhere, but an attempt has to show something.
        if model.notation().has_two_sides()
            && model.replay(&steps).is_ok_and(|played| played.lacks_solvers_move)
        {
            let message = "these steps do not reach the goal: they end before the solver's first move";
            return Err(Diagnostic::new(Code::UnfinishedSolution, Span::default(), message));
        }
        let line = Line { spans: vec![Span::default(); steps.len()], steps, check: LineCheck::NotReplayed };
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
        &self.line().steps
    }

    /// A game's line has none, since it may stop early.
    pub fn cost(&self) -> Option<Cost> {
        if let LineCheck::Cost(cost) = self.line().check { Some(cost) } else { None }
    }

    /// What the `verdict` alone tells against it, or why the search that gave the verdict cannot tell.
    pub fn fault(&self, verdict: &Verdict) -> Result<Option<Diagnostic>, Stop> {
        let fault = match verdict {
            Verdict::Solved(answer) => refute(&self.expectation, answer, true),
            Verdict::Unsolvable(proof) => Some(without_solution(&self.expectation, &**proof)),
            Verdict::GaveUp(bound) => refute_by_bound(&self.expectation, *bound),
        };
        match verdict.bound() {
            Some(bound) if fault.is_none() && self.cost() != Some(bound.cost) => Err(bound.stop),
            _ => Ok(fault),
        }
    }

    /// The error for a mistake that a search has found in this line of a game.
    pub fn error_for(&self, mistake: &Mistake, answer: &Answer) -> Diagnostic {
        of_mistake(self.line(), mistake, answer)
    }
}
