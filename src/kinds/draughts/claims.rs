//! The claims `expect no-cook` and `expect no-dual`. The first says that no other first move achieves the goal, and
//! the second that no later move of the solver's has an alternative.

use super::composition::Composition;
use super::goal::Goal;
use crate::model::schema::{Checked, Claim, ClaimForm, Context, ExpectSpans, Form, Statement, quoted_steps};
use crate::model::soundness::{Alternative, Horizon, MAX_WIN_LENGTH, SoundnessChecks, winners_moves};
use crate::model::{Answer, Model};
use crate::runtime::Asked;
use crate::search::Cost;
use crate::syntax::{Rule, spell_all};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};

pub(crate) const NO_COOK: ClaimForm = ClaimForm {
    form: Form::new(
        "expect no-cook",
        Rule::maybe_within,
        "expect no-cook",
        "In draughts: no other first move wins, or in a draw holds. `expect no-cook in N` looks only for wins within N moves.",
    ),
    read: |statement, cx| Ok(Box::new(NoCook(read_horizon(statement, cx)?))),
};

pub(crate) const NO_DUAL: ClaimForm = ClaimForm {
    form: Form::new(
        "expect no-dual",
        Rule::maybe_within,
        "expect no-dual",
        "In draughts: no later move of the solver's has an alternative. `expect no-dual in N` looks only for wins within N moves.",
    ),
    read: |statement, cx| Ok(Box::new(NoDual(read_horizon(statement, cx)?))),
};

struct NoCook(Horizon);

struct NoDual(Horizon);

fn read_horizon(statement: &Statement, cx: &mut Context) -> Checked<Horizon> {
    let Some(&moves) = statement.arguments.last() else { return Ok(Horizon::Unlimited) };
    Ok(Horizon::Moves(cx.whole_number(moves, 1..=MAX_WIN_LENGTH.into())? as u16))
}

impl Claim for NoCook {
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
        fit(NO_COOK.form.keyword, self.0, model, at)
    }

    fn ask(&self, checks: &mut SoundnessChecks) {
        checks.cooks = Some(self.0);
    }

    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic> {
        let (message, line) = match (self.0, answer.cost()) {
            (Horizon::Moves(most), Some(cost)) if cost > Cost::whole(most.into()) => {
                let limit = counted(most, "move");
                let aim = answer.objective();
                (
                    format!("no first move {aim}s within {limit}: the quickest {aim} takes {cost}"),
                    answer.steps(),
                )
            }
            _ => {
                let cook = found(&answer.soundness()?.cook)?;
                let what = if answer.cost().is_some() { "problem" } else { "study" };
                (format!("this {what} is cooked: {}", in_words(cook, self.0, answer)), &cook.line[..])
            }
        };
        let diagnostic = Diagnostic::new(Code::Cooked, at.statement, message);
        Some(diagnostic.help(format!("its line is {}", quoted_steps(line))))
    }
}

impl Claim for NoDual {
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
        fit(NO_DUAL.form.keyword, self.0, model, at)
    }

    fn ask(&self, checks: &mut SoundnessChecks) {
        checks.duals = Some(self.0);
    }

    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic> {
        let dual = found(&answer.soundness()?.dual)?;
        let (step, before) = (dual.before.len() + 1, spell_all(&dual.before));
        let message =
            format!("there is a dual at step {step}, after `{before}`: {}", in_words(dual, self.0, answer));
        let diagnostic = Diagnostic::new(Code::Dual, at.statement, message);
        Some(diagnostic.help(format!("its line from there is {}", quoted_steps(&dual.line))))
    }
}

/// Checks that the claim called `keyword` applies to `model`: it must be a composition, and a draw allows no limit.
fn fit(keyword: &str, horizon: Horizon, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
    let misplaced = |place, message: String| Diagnostic::new(Code::MisplacedStatement, place, message);
    match model.downcast::<Composition>() {
        None => Err(misplaced(at.statement, format!("`{keyword}` is for draughts problems and studies"))
            .help("`expect unique` says that there is one cheapest solution")),
        Some(Composition { goal: Goal::Draw, .. }) if horizon != Horizon::Unlimited => {
            Err(misplaced(at.value, "`in N` limits the length of a win, and a draw has none".into())
                .help(format!("write `{keyword}`"))
                .fix("Remove the limit", at.statement, keyword))
        }
        Some(_) => Ok(()),
    }
}

/// The alternative, if the search for one was asked for, finished and found one.
fn found(asked: &Asked<Option<Alternative>>) -> Option<&Alternative> {
    asked.as_ref()?.as_ref().ok()?.as_ref()
}

fn in_words(Alternative { intended, line, .. }: &Alternative, horizon: Horizon, answer: &Answer) -> String {
    // Without a limit, the line need not be the quickest.
    let length = match horizon {
        Horizon::Moves(_) => format!(", in {}", counted(winners_moves(line), "move")),
        Horizon::Unlimited => String::new(),
    };
    format!("besides {}, {} {}s too{length}", quoted(intended), quoted(&line[0]), answer.objective())
}
