//! The statements that every puzzle may have, and as much of its expectations as needs no search.

use crate::cost::Cost;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::duel::MAX_MOVES;
use crate::model::{Illegal, Model};
use crate::prose::quoted;
use crate::schema::notes::Role;
use crate::schema::{Checked, Context, Form, Rows, Statement, Statements};
use crate::search::MAX_COUNT;
use crate::source::Span;
use crate::syntax::{Rule, Text, Token, characters, spell};

pub const FORMS: &[Form] = &[
    Form::new("title", Rule::one_string, "title \"TEXT\"", "What readers see the puzzle called."),
    Form::new("author", Rule::one_string, "author \"TEXT\"", "Who made the puzzle."),
    Form::new("note", Rule::one_string, "note \"TEXT\"", "A remark for readers. There may be several.")
        .repeats(),
    Form::new("expect cost", Rule::one_number, "expect cost N", "The cheapest solution costs exactly this."),
    Form::new(
        "expect solution",
        Rule::step_list,
        "expect solution STEP…",
        "These steps are legal and reach the goal, and nothing is cheaper.",
    )
    .rows(Rows::Optional, Rule::step_list),
    Form::new(
        "expect count",
        Rule::one_number,
        "expect count N",
        "There are exactly this many cheapest solutions.",
    ),
    Form::new("expect unique", Rule::nothing, "expect unique", "There is exactly one cheapest solution.")
        .slot("expect count"),
    Form::new(
        "expect tile",
        Rule::one_name,
        "expect tile TILE",
        "The answer ends with this tile on the `goal same` cells.",
    ),
    Form::new(
        "expect no-cook",
        Rule::within,
        "expect no-cook in N",
        "For `goal win`: exactly one first move wins within N moves.",
    ),
    Form::new(
        "expect unsolvable",
        Rule::nothing,
        "expect unsolvable",
        "It is proved that there is no solution.",
    ),
];

pub struct Expectation {
    pub claim: Claim,
    /// What to underline: its value, or the keyword of one that has none.
    pub span: Span,
    /// The whole statement.
    pub statement: Span,
}

pub enum Claim {
    Cost(Cost),
    /// `cost` is what the steps add up to.
    Solution {
        steps: Vec<Text>,
        places: Vec<Span>,
        cost: Cost,
    },
    Count(u64),
    Tile(Text),
    NoCook(u16),
    Unsolvable,
}

impl Claim {
    pub fn allows_no_solution(&self) -> bool {
        matches!(self, Claim::Unsolvable | Claim::Count(0))
    }
}

pub fn read(statements: &Statements, model: Option<&dyn Model>, cx: &mut Context) -> Vec<Expectation> {
    let expectations = statements.iter().filter(|statement| statement.form.words().0 == "expect");
    expectations.filter_map(|statement| read_one(statement, model, cx).ok()).collect()
}

fn read_one(statement: &Statement, model: Option<&dyn Model>, cx: &mut Context) -> Checked<Expectation> {
    let claim = match statement.form.keyword {
        "expect cost" => Claim::Cost(cx.cost(statement.argument())?),
        "expect count" => Claim::Count(cx.whole_number(statement.argument(), 0..=MAX_COUNT)?),
        "expect no-cook" => {
            Claim::NoCook(cx.whole_number(statement.arguments[1], 1..=MAX_MOVES.into())? as u16)
        }
        "expect unique" => Claim::Count(1),
        "expect tile" => Claim::Tile(cx.value(statement.argument())),
        "expect solution" => read_solution(statement, model, cx)?,
        _ => Claim::Unsolvable,
    };
    let span = match &statement.arguments[..] {
        [] => statement.keyword,
        [only] => only.span,
        [first, .., last] => first.span.to(last.span),
    };
    Ok(Expectation { claim, span, statement: statement.span })
}

fn read_solution(statement: &Statement, model: Option<&dyn Model>, cx: &mut Context) -> Checked<Claim> {
    if statement.rows.is_none() && statement.arguments.is_empty() {
        let diagnostic =
            Diagnostic::new(Code::EmptyList, statement.keyword, "`expect solution` lists no steps");
        return cx.fail(diagnostic.help("a solution of no steps is written `expect solution { }`"));
    }
    let rows = cx.each(statement.rows(), |cx, &row| cx.read(Rule::step_list, row))?;
    // Without a model, renaming a move must still find it in `DDHH`.
    let homes = cx.notes.iter().flat_map(|notes| notes.step_homes.keys());
    let unspaced = model.map_or_else(
        || homes.map(|step| step.chars().count()).max() == Some(1),
        Model::has_one_character_steps,
    );
    let split = |&token: &Token| steps_in(token, cx.text, unspaced, model.is_some_and(Model::is_duel));
    let (steps, places): (Vec<Text>, Vec<Span>) =
        statement.arguments.iter().chain(rows.iter().flatten()).flat_map(split).unzip();
    if let Some(notes) = &mut cx.notes {
        for (step, &place) in steps.iter().zip(&places) {
            notes.mention(place, step.clone(), Role::Step, notes.step_homes.get(step).cloned());
        }
    }
    Ok(Claim::Solution { steps, places, cost: Cost::default() })
}

/// The steps that one token of a solution stands for: several if `unspaced`, none if it is a move's number.
pub fn steps_in(token: Token, text: &str, unspaced: bool, numbered: bool) -> Vec<(Text, Span)> {
    if unspaced {
        return characters(token, text)
            .into_iter()
            .map(|(step, span)| (Text::from_iter([step]), span))
            .collect();
    }
    let written = &text[token.span.range()];
    match written
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix('.')
        .filter(|_| numbered)
        .map(|rest| rest.trim_start_matches('.'))
    {
        Some("") => Vec::new(),
        Some(step) => vec![(step.into(), token.span.slice(written.len() - step.len()..written.len()))],
        None => vec![(token.value(text), token.span)],
    }
}

impl Expectation {
    /// Fails if the expectation cannot hold whatever the answer is.
    pub fn fit(&mut self, model: &dyn Model, cx: &mut Context) -> Checked<()> {
        match &mut self.claim {
            Claim::Tile(_) if !model.names_a_tile() => cx.fail(
                Diagnostic::new(
                    Code::MisplacedStatement,
                    self.statement,
                    "this puzzle's answer names no tile",
                )
                .help("`expect tile` is for a `rotation` with `goal same`"),
            ),
            Claim::NoCook(_) if !model.is_duel() => cx.fail(
                Diagnostic::new(
                    Code::MisplacedStatement,
                    self.statement,
                    "`expect no-cook` is for `goal win`",
                )
                .help("`expect unique` says that there is one cheapest solution"),
            ),
            Claim::Solution { steps, places, cost } => {
                let played =
                    model.replay(steps).map_err(|illegal| cx.report(illegal_step(illegal, steps, places)))?;
                *cost = played.cost;
                played.shortfall.map_or(Ok(()), |shortfall| {
                    let message = format!("these steps do not reach the goal: {shortfall}");
                    let diagnostic = Diagnostic::new(Code::UnfinishedSolution, self.span, message);
                    cx.fail(diagnostic.help("`puz solve` shows a solution, and `--steps` draws it"))
                })
            }
            _ => Ok(()),
        }
    }
}

fn illegal_step(illegal: Illegal, steps: &[Text], places: &[Span]) -> Diagnostic {
    let Illegal { index, reason, help, suggestion } = illegal;
    let message = format!("step {}, {}, is illegal: {reason}", index + 1, quoted(&steps[index]));
    let diagnostic = Diagnostic::new(Code::IllegalStep, places[index], message);
    help.into_iter().fold(diagnostic, Diagnostic::help).suggest(suggestion.as_deref().map(spell))
}
