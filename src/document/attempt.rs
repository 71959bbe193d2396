//! Someone's steps, judged as an `expect solution` of them would be.

use super::expectation::{Expectation, Expected, Line, LineCheck};
use super::verify::{refute, refute_by_bound, without_solution};
use crate::cost::Cost;
use crate::diagnostic::Diagnostic;
use crate::model::{Model, Query, Verdict};
use crate::schema::ExpectSpans;
use crate::search::Stop;
use crate::source::Span;
use crate::syntax::Text;

/// Legal steps that are not known to fall short. Its diagnostics have no place.
pub struct Attempt {
    expectation: Expectation,
    check: LineCheck,
    /// For a game, which a search must judge move by move.
    pub own_query: Option<Query>,
}

impl Attempt {
    pub fn new(steps: Vec<Text>, model: &dyn Model) -> Result<Self, Diagnostic> {
        let line = Line { spans: vec![Span::default(); steps.len()], steps, check: LineCheck::NotReplayed };
        let at = ExpectSpans { value: Span::default(), statement: Span::default() };
        let mut expectation = Expectation { expected: Expected::Solution(line), at };
        expectation.fit(model)?;
        let Expected::Solution(line) = &expectation.expected else { unreachable!("it was made a solution") };
        let own_query = (line.check == LineCheck::Search).then(|| {
            let mut query = Query::PLAIN.clone();
            query.checks.get_or_insert_default().line.clone_from(&line.steps);
            query
        });
        Ok(Self { check: line.check, own_query, expectation })
    }

    /// A game's line has none, since it may stop early.
    pub fn cost(&self) -> Option<Cost> {
        if let LineCheck::Cost(cost) = self.check { Some(cost) } else { None }
    }

    /// What is wrong with it, or why the search that gave the `verdict` cannot tell.
    pub fn fault(&self, verdict: &Verdict) -> Result<Option<Diagnostic>, Stop> {
        let fault = match verdict {
            Verdict::Solved(answer) => refute(&self.expectation, answer, true),
            Verdict::Unsolvable(proof) => Some(without_solution(&self.expectation, proof)),
            Verdict::GaveUp(bound) => refute_by_bound(&self.expectation, *bound),
        };
        match verdict.bound() {
            Some(bound) if fault.is_none() && self.cost() != Some(bound.cost) => Err(bound.stop),
            _ => Ok(fault),
        }
    }
}
