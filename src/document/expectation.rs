//! Reads a puzzle's `expect` statements, and checks as much of them as needs no search.

use super::forms::claim_forms;
use crate::model::schema::notes::Role;
use crate::model::schema::{Checked, Claim, Context, Expect, ExpectSpans, Statement, Statements};
use crate::model::{Illegal, Model, Notation, PathSolver};
use crate::search::{Cost, MAX_COUNT};
use crate::syntax::{Rule, Text, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

pub struct Expectation {
    pub expected: Expected,
    pub at: ExpectSpans,
}

pub enum Expected {
    Cost(Cost),
    Solution(Line),
    Count(u64),
    CountUpToOrder(u64),
    Unsolvable,
    /// An `expect` statement that belongs to one kind of puzzle.
    Claim(Box<dyn Claim>),
}

/// The steps of an `expect solution`.
pub struct Line {
    pub steps: Vec<Text>,
    pub spans: Vec<Span>,
    pub check: LineCheck,
}

/// How to tell whether legal steps are also best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineCheck {
    NotReplayed,
    /// Compare this cost of the steps with the least cost.
    Cost(Cost),
    /// Run a search that judges each step.
    Search,
}

impl Expected {
    pub(crate) fn allows_no_solution(&self) -> bool {
        matches!(self, Expected::Unsolvable | Expected::Count(0) | Expected::CountUpToOrder(0))
    }
}

pub(super) fn read(statements: &Statements, model: Option<&dyn Model>, cx: &mut Context) -> Vec<Expectation> {
    let read_one = |statement: &Statement| {
        let expected = match statement.which() {
            Some(keyword) => read_common(keyword, statement, model, cx),
            None => {
                let claim = claim_forms().find(|claim| claim.form.keyword == statement.form.keyword)?;
                (claim.read)(statement, cx).map(Expected::Claim)
            }
        };
        Some(Expectation { expected: expected.ok()?, at: spans_of(statement) })
    };
    statements.iter().filter_map(read_one).collect()
}

fn read_common(
    keyword: Expect,
    statement: &Statement,
    model: Option<&dyn Model>,
    cx: &mut Context,
) -> Checked<Expected> {
    let count = if statement.is_up_to_order() { Expected::CountUpToOrder } else { Expected::Count };
    Ok(match keyword {
        Expect::Cost => Expected::Cost(cx.cost(statement.argument())?),
        Expect::Solution => Expected::Solution(read_solution(statement, model, cx)?),
        Expect::Count => count(cx.whole_number(statement.argument(), 0..=MAX_COUNT)?),
        Expect::Unique => count(1),
        Expect::Unsolvable => Expected::Unsolvable,
    })
}

fn spans_of(statement: &Statement) -> ExpectSpans {
    let value = match &statement.arguments[..] {
        [] => statement.keyword,
        [only] if statement.is_up_to_order() => statement.keyword.to(only.span),
        [only] => only.span,
        [first, .., last] => first.span.to(last.span),
    };
    ExpectSpans { value, statement: statement.span }
}

fn read_solution(statement: &Statement, model: Option<&dyn Model>, cx: &mut Context) -> Checked<Line> {
    if statement.rows.is_none() && statement.arguments.is_empty() {
        let diagnostic =
            Diagnostic::new(Code::EmptyList, statement.keyword, "`expect solution` lists no steps");
        return cx.fail(diagnostic.help("a solution of no steps is written `expect solution { }`"));
    }
    let rows = cx.each(statement.rows(), |cx, &row| cx.read(Rule::step_list, row))?;
    // Without a model, infer the notation from the declared moves, so that a rename still finds a move in `DDHH`.
    let homes = cx.notes.iter().flat_map(|notes| notes.step_homes.keys());
    let notation = model.map_or_else(|| Notation::of(homes), |model| model.notation());
    let tokens = statement.arguments.iter().chain(rows.iter().flatten()).copied();
    let (steps, spans): (Vec<Text>, Vec<Span>) = notation.steps_in(tokens, cx.text).into_iter().unzip();
    if let Some(notes) = &mut cx.notes {
        for (step, &span) in steps.iter().zip(&spans) {
            notes.mention(span, step.clone(), Role::Step, notes.step_homes.get(step).cloned());
        }
    }
    Ok(Line { steps, spans, check: LineCheck::NotReplayed })
}

impl Expectation {
    /// Checks all that needs no search, and fails if the expectation cannot hold whatever the answer is. A solution is
    /// replayed, which sets its [`LineCheck`].
    pub fn fit(&mut self, model: &dyn Model) -> Result<(), Diagnostic> {
        match &mut self.expected {
            Expected::Claim(claim) => claim.fit(model, self.at),
            Expected::Solution(line) => {
                let played = model.replay(&line.steps).map_err(|illegal| illegal_step(illegal, line))?;
                line.check =
                    if played.needs_search { LineCheck::Search } else { LineCheck::Cost(played.cost) };
                played.shortfall.map_or(Ok(()), |shortfall| {
                    let message = format!("these steps do not reach the goal: {shortfall}");
                    let diagnostic = Diagnostic::new(Code::UnfinishedSolution, self.at.value, message);
                    Err(diagnostic.help("`puz solve` shows a solution, and `--steps` draws it"))
                })
            }
            Expected::Cost(_) if model.solver().is_study() => {
                let message = "a study has no cost: its outcome is proved, not the length of its play";
                Err(Diagnostic::new(Code::MisplacedStatement, self.at.statement, message)
                    .help("remove this, or write `goal win`, whose cost is the length of the quickest win"))
            }
            Expected::CountUpToOrder(_)
                if !model.solver().path().is_some_and(PathSolver::has_commuting_steps) =>
            {
                let message = "only a `rotation` has moves that can change places";
                Err(Diagnostic::new(Code::MisplacedStatement, self.at.statement, message)
                    .help("remove `up to order`"))
            }
            Expected::Cost(_) | Expected::Count(_) | Expected::CountUpToOrder(_) | Expected::Unsolvable => {
                Ok(())
            }
        }
    }
}

fn illegal_step(illegal: Illegal, line: &Line) -> Diagnostic {
    let Illegal { index, reason, help, suggestion, .. } = illegal;
    let message = format!("step {}, {}, is illegal: {reason}", index + 1, quoted(&line.steps[index]));
    let diagnostic = Diagnostic::new(Code::IllegalStep, line.spans[index], message);
    help.into_iter().fold(diagnostic, Diagnostic::help).suggest(suggestion.as_deref().map(spell))
}
