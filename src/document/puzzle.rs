//! One puzzle of a file, and the question that solving it must answer.

use std::sync::Arc;

use super::credits::Credits;
use super::expectation::{self, Expectation, Expected, LineCheck};
use super::forms::puzzle_forms;
use super::header::{BlockType, Header};
use crate::kinds::rotation::layout::Layouts;
use crate::kinds::{Check, Kind};
use crate::model::schema::{Context, Statements};
use crate::model::soundness::SoundnessChecks;
use crate::model::{
    Algorithm, Estimate, GameQuery, Model, PathQuery, Publication, Query, Solver, TraceLength, Variations,
};
use crate::search::{Cost, Wanted};
use crate::syntax::{Block, Text, Tree};
use crate::text::source::Span;

pub struct Puzzle {
    pub kind: &'static Kind,
    pub name: Text,
    pub name_span: Span,
    /// The span of the whole block.
    pub span: Span,
    /// The checked puzzle, or `None` if it has errors.
    pub model: Option<Arc<dyn Model>>,
    pub expectations: Vec<Expectation>,
    /// The puzzle is a game with an `expect solution` or a claim such as `expect no-cook`, whether or not they hold.
    /// These are a composer's own work, so no fix may replace or delete them.
    pub(super) has_composers_claims: bool,
    credits: Option<Box<Credits>>,
}

/// What a user asks of every puzzle, beyond its own expectations.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Request {
    pub algorithm: Algorithm,
    pub estimate: Option<Estimate>,
    pub count: bool,
    pub difficulty: bool,
    /// The only moves in the author's lines of a game are to be marked.
    pub only_moves: bool,
    /// How many solutions to list.
    pub all: Option<usize>,
    pub trace: Option<TraceLength>,
    /// If the proof gives up, a solution that is not proved cheapest is wanted, or in a game an estimate.
    pub any: bool,
    /// How the puzzles are going to be published, if they are. Readers are then told of other solutions, if any are
    /// found.
    pub publication: Option<Publication>,
}

impl Puzzle {
    /// A puzzle that has no model, expectations or credits yet.
    pub(super) fn unchecked(kind: &'static Kind, name: Text, name_span: Span, block: &Block) -> Self {
        Self {
            kind,
            name,
            name_span,
            span: block.span(),
            model: None,
            expectations: Vec::new(),
            has_composers_claims: false,
            credits: None,
        }
    }

    /// Checks the block of `header`. Returns `None` if the block is not a puzzle.
    pub(super) fn check(header: &Header, tree: &Tree, layouts: &Layouts, cx: &mut Context) -> Option<Self> {
        let BlockType::Puzzle(kind) = header.block_type else { return None };
        let block = &tree.blocks[header.block];
        let mut puzzle = Self::unchecked(kind, header.name.clone(), header.name_span, block);
        if block.body.is_none() {
            return Some(puzzle);
        }
        let mut model = None;
        let sound = cx.strictly(|cx| {
            let statements = Statements::read(block, kind.keyword, puzzle_forms(kind), cx);
            puzzle.credits = Credits::read(&statements, cx);
            model = match kind.check {
                Check::SelfContained(check) => check(&statements, cx).ok(),
                Check::OnLayout(check) => check(&statements, layouts, cx).ok(),
            };
            puzzle.expectations = expectation::read(&statements, model.as_deref(), cx);
            Ok(())
        });
        if let Some(notes) = &mut cx.notes {
            notes.step_homes.clear();
            notes.models.extend(model.clone().map(|model| (block.head.start, model)));
        }
        if let Some(model) = &model {
            let is_composed =
                |found: &Expectation| matches!(found.expected, Expected::Solution(_) | Expected::Claim(_));
            puzzle.has_composers_claims =
                model.notation().has_two_sides() && puzzle.expectations.iter().any(is_composed);
            // A wrong expectation is an error, but leaves the puzzle itself valid.
            puzzle.expectations.retain_mut(|expectation| {
                let fits = expectation.fit(&**model).map_err(|error| cx.report(error)).is_ok();
                if !fits && let Expected::Solution(line) = &expectation.expected {
                    puzzle.has_composers_claims |=
                        model.replay(line.steps()).is_err_and(|illegal| illegal.is_line_of_a_game);
                }
                fits
            });
        }
        puzzle.model = model.filter(|_| sound.is_ok() && header.sound && !block.damaged);
        Some(puzzle)
    }

    pub fn credits(&self) -> &Credits {
        self.credits.as_deref().unwrap_or(Credits::NONE)
    }

    /// The puzzle's `expect solution`, if it has one and its steps are legal.
    pub fn expected_lines(&self) -> Option<&Variations> {
        self.expectations.iter().find_map(|expectation| match &expectation.expected {
            Expected::Solution(line) => Some(&line.written.variations),
            _ => None,
        })
    }

    /// The main line of [`Self::expected_lines`].
    pub fn expected_steps(&self) -> Option<&[Text]> {
        self.expected_lines().map(Variations::main_line)
    }

    pub fn expected_cost(&self) -> Option<Cost> {
        self.expectations.iter().find_map(|expectation| match expectation.expected {
            Expected::Cost(cost) => Some(cost),
            _ => None,
        })
    }

    pub fn expects_a_solution(&self) -> bool {
        self.expectations.iter().any(|expectation| !expectation.expected.allows_no_solution())
    }

    pub fn expects_no_solution(&self) -> bool {
        self.expectations.iter().any(|expectation| expectation.expected.allows_no_solution())
    }

    pub fn expects_a_count(&self) -> bool {
        self.expectations.iter().any(|expectation| matches!(expectation.expected, Expected::Count(_)))
    }

    fn expects_a_count_up_to_order(&self) -> bool {
        self.expectations
            .iter()
            .any(|expectation| matches!(expectation.expected, Expected::CountUpToOrder(_)))
    }

    fn needs_a_count(&self, request: &Request) -> bool {
        request.count || request.all.is_some() || self.expects_a_count() || self.expects_a_count_up_to_order()
    }

    /// Whether the solutions are counted only for publication. If that count gives up, the puzzle still counts as
    /// solved.
    pub fn counts_for_readers(&self, request: &Request) -> bool {
        request.publication.is_some()
            && matches!(self.solver(), Some(Solver::Path(_)))
            && !self.needs_a_count(request)
    }

    /// The puzzle's solver, or `None` if the puzzle is invalid.
    pub fn solver(&self) -> Option<Solver<'_>> {
        self.model.as_ref().map(|model| model.solver())
    }

    /// The query for all that `request` and the puzzle's own expectations need, or `None` if the puzzle is invalid.
    pub fn query(&self, request: &Request) -> Option<Query> {
        let wanted = Wanted {
            count: self.needs_a_count(request) || self.counts_for_readers(request),
            count_up_to_order: self.expects_a_count_up_to_order(),
            // The error for a wrong count shows a second solution, so two are listed.
            listed: request.all.unwrap_or(1).max(1 + usize::from(self.expects_a_count())),
        };
        Some(match self.solver()? {
            solver @ Solver::Path(path) => Query::Path(PathQuery {
                wanted,
                difficulty: request.difficulty,
                algorithm: if solver.suits(request.algorithm) { request.algorithm } else { Algorithm::Auto },
                estimate: request.estimate.filter(|estimate| path.estimates().contains(estimate)),
                trace: request.trace,
                any: request.any && path.approximating().is_some(),
            }),
            Solver::Game(_) => Query::Game(Box::new(GameQuery {
                wanted,
                difficulty: request.difficulty,
                checks: SoundnessChecks { only_moves: request.only_moves, ..self.soundness_checks() },
                trace: request.trace.is_some(),
                exact_line: false,
                publication: request.publication,
                any: request.any && request.publication.is_none(),
            })),
        })
    }

    fn soundness_checks(&self) -> SoundnessChecks {
        let mut checks = SoundnessChecks::NONE;
        for expectation in &self.expectations {
            match &expectation.expected {
                Expected::Solution(line) if line.check == LineCheck::Search => {
                    checks.lines.clone_from(&line.written.variations)
                }
                Expected::Claim(claim) => claim.ask(&mut checks),
                _ => {}
            }
        }
        checks
    }
}
