//! Reads a puzzle's `expect` statements, and checks as much of them as needs no search.

use super::forms::claim_forms;
use crate::model::schema::notes::Role;
use crate::model::schema::{Checked, Claim, Context, Expect, ExpectSpans, Statement, Statements};
use crate::model::{Illegal, Model, Notation, PathSolver, Played, WrittenLines, WrittenStep};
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

/// The steps of an `expect solution`, with any variations.
pub struct Line {
    pub written: WrittenLines,
    pub check: LineCheck,
}

impl Line {
    pub(super) fn steps(&self) -> &[Text] {
        self.written.variations.main_line()
    }

    /// Names the step at `index` of the line numbered `line` for a message, and gives its span.
    pub(super) fn step_in_words(&self, line: usize, index: usize) -> (String, Span) {
        let (step, place) =
            (&self.written.variations.0[line].steps[index], if line > 0 { " of this variation" } else { "" });
        (format!("step {}{place}, {},", index + 1, quoted(step)), self.written.spans[line][index])
    }

    /// Writes out a game's lines in full, and checks that they are legal.
    fn replay(&mut self, model: &dyn Model) -> Result<Played, Diagnostic> {
        if let Some(game) = model.solver().game() {
            self.written.rewrite(|steps| game.written_in_full(steps));
        }
        let replay = |line: usize| {
            model
                .replay(&self.written.variations.0[line].steps)
                .map_err(|illegal| self.illegal_step(line, illegal))
        };
        let (played, main) = (replay(0)?, &self.written.variations.0[0]);
        for (index, line) in self.written.variations.0.iter().enumerate().skip(1) {
            let replaced =
                line.parent.and_then(|parent| self.written.variations.0[parent].steps.get(..=line.fork));
            let is_reply = || {
                replaced
                    .is_some_and(|before| model.replay(&[before, &line.steps[line.fork..]].concat()).is_ok())
            };
            replay(index).map_err(|error| match is_reply() {
                true => {
                    error.help("a variation replaces the move before it; write this reply without brackets")
                }
                false => error,
            })?;
        }
        let is_solvers = |index| model.solver().game().is_some_and(|game| game.is_solvers_step(index));
        let Some(index) = (0..main.marks.len()).find(|&index| main.is_try(index) && is_solvers(index)) else {
            return Ok(played);
        };
        let (step, span) = self.step_in_words(0, index);
        Err(Diagnostic::new(
            Code::WrongTry,
            span,
            format!("{step} is marked as a try, but is in the main line"),
        )
        .help("a try must fail; remove the `?`, or put the try in brackets after the move that is right"))
    }

    fn illegal_step(
        &self,
        line: usize,
        Illegal { index, reason, help, suggestion, .. }: Illegal,
    ) -> Diagnostic {
        let (step, span) = self.step_in_words(line, index);
        let diagnostic = Diagnostic::new(Code::IllegalStep, span, format!("{step} is illegal: {reason}"));
        help.into_iter().fold(diagnostic, Diagnostic::help).suggest(suggestion.as_deref().map(spell))
    }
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
    let rows = cx.each(statement.rows(), |cx, &row| cx.read(Rule::solution_line, row))?;
    // Without a model, infer the notation from the declared moves, so that a rename still finds a move in `DDHH`.
    let homes = cx.notes.iter().flat_map(|notes| notes.step_homes.keys());
    let notation = model.map_or_else(|| Notation::of(homes), |model| model.notation());
    let tokens = statement.arguments.iter().chain(rows.iter().flatten()).copied();
    let bracket = tokens.clone().find(|token| matches!(token.rule, Rule::cycle_open | Rule::cycle_close));
    let steps = notation.steps_in(tokens, cx.text);
    if let Some(notes) = &mut cx.notes {
        for WrittenStep { text, span, .. } in
            steps.iter().filter(|step| bracket.is_none() || !step.is_bracket())
        {
            notes.mention(*span, text.clone(), Role::Step, notes.step_homes.get(text).cloned());
        }
    }
    let written = match bracket {
        _ if notation.has_two_sides() => {
            WrittenLines::read(&steps).and_then(|lines| lines.unclosed().map_or(Ok(lines), Err))
        }
        Some(bracket) if model.is_some() => Err(Diagnostic::new(
            Code::BadVariation,
            bracket.span,
            "only a draughts problem or study has variations",
        )
        .help("a step whose name has a bracket stands in quotes")),
        _ => Ok(WrittenLines::of_line(steps.into_iter().map(|step| (step.text, step.span)))),
    };
    Ok(Line { written: written.map_err(|error| cx.report(error))?, check: LineCheck::NotReplayed })
}

impl Expectation {
    /// Checks all that needs no search, and fails if the expectation cannot hold whatever the answer is. A solution is
    /// replayed, which sets its [`LineCheck`].
    pub fn fit(&mut self, model: &dyn Model) -> Result<(), Diagnostic> {
        match &mut self.expected {
            Expected::Claim(claim) => claim.fit(model, self.at),
            Expected::Solution(line) => {
                let played = line.replay(model)?;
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
