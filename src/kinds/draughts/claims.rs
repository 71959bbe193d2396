//! The claims that a judge checks: `expect no-cook`, `no-dual`, `no-idle` and `last-move`.

use super::composition::Composition;
use super::goal::Goal;
use crate::model::schema::{Checked, Claim, ClaimForm, Context, ExpectSpans, Form, Statement, quoted_steps};
use crate::model::soundness::{Alternative, Horizon, MAX_WIN_LENGTH, SoundnessChecks, winners_moves};
use crate::model::{Answer, Model};
use crate::runtime::Asked;
use crate::search::Cost;
use crate::syntax::{Rule, spell_all};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, listed, quoted};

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

pub(crate) const NO_IDLE: ClaimForm = ClaimForm {
    form: Form::new(
        "expect no-idle",
        Rule::nothing,
        "expect no-idle",
        "In draughts: every piece moves or is captured in a line of the solution, or the lines are unsound without it.",
    ),
    read: |_, _| Ok(Box::new(NoIdle)),
};

pub(crate) const LAST_MOVE: ClaimForm = ClaimForm {
    form: Form::new(
        "expect last-move",
        Rule::nothing,
        "expect last-move",
        "In draughts: some legal move of the other side could have led to the position.",
    ),
    read: |_, _| Ok(Box::new(LastMove)),
};

struct NoIdle;

struct LastMove;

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
        let (message, help) = match (self.0, answer.cost()) {
            (Horizon::Moves(most), Some(cost)) if cost > Cost::whole(most.into()) => {
                let (limit, aim) = (counted(most, "move"), answer.objective());
                let message = format!("no first move {aim}s within {limit}: the quickest {aim} takes {cost}");
                (message, format!("its line is {}", quoted_steps(answer.steps())))
            }
            _ => {
                let (cook, _) = found(&answer.soundness()?.cook)?;
                let what = if answer.cost().is_some() { "problem" } else { "study" };
                let how = if cook.is_inversion { ", by an inversion" } else { "" };
                let message = format!("this {what} is cooked{how}: {}", in_words(cook, self.0, answer));
                (message, format!("its line is {}", quoted_steps(&cook.line)))
            }
        };
        Some(Diagnostic::new(Code::Cooked, at.statement, message).help(help))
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
        let (dual, others) = found(&answer.soundness()?.dual)?;
        let how = if dual.is_inversion { ", which is an inversion of the author's moves" } else { "" };
        let message = format!("there is a dual {}{how}: {}", place(dual), in_words(dual, self.0, answer));
        let mut help = format!("its line from there is {}", quoted_steps(&dual.line));
        for other in others {
            help +=
                &format!("; there is also a true dual {}: {}", place(other), in_words(other, self.0, answer));
        }
        Some(Diagnostic::new(Code::Dual, at.statement, message).help(help))
    }
}

impl Claim for NoIdle {
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
        composition(NO_IDLE.form.keyword, model, at).map(drop)
    }

    fn ask(&self, checks: &mut SoundnessChecks) {
        checks.idle_pieces = true;
    }

    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic> {
        let message = match &answer.soundness()?.idle_pieces.as_ref()?.as_ref().ok()?[..] {
            [] => return None,
            [only] => format!("{only} is idle: the solution is sound without it"),
            several => format!(
                "{} are idle: the solution is sound without any one of them",
                listed(several.to_vec(), "and")
            ),
        };
        let help = "take the piece off, or add a variation or a try in which it plays a part";
        Some(Diagnostic::new(Code::IdlePiece, at.statement, message).help(help))
    }
}

/// This claim needs no search, so it is checked with the text.
impl Claim for LastMove {
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
        let problem = composition(LAST_MOVE.form.keyword, model, at)?;
        let other = problem.side().other();
        let (code, message, help) = match problem.game.has_last_move(&problem.position) {
            Some(true) => return Ok(()),
            Some(false) => (
                Code::NoLastMove,
                format!("no legal move of {other}'s could have led to this position"),
                "each piece has nowhere to have come from, or a capture would have been compulsory instead",
            ),
            None => (
                Code::OverLimit,
                format!(
                    "{other}'s last move can only have been a long capture, and there are too many to try"
                ),
                "check this position yourself, and remove this statement",
            ),
        };
        Err(Diagnostic::new(code, at.statement, message).help(help))
    }

    fn refute(&self, _: &Answer, _: ExpectSpans) -> Option<Diagnostic> {
        None
    }
}

/// The composition that `model` must be, if it has the claim called `keyword`.
fn composition<'a>(
    keyword: &str,
    model: &'a dyn Model,
    at: ExpectSpans,
) -> Result<&'a Composition, Diagnostic> {
    let message = || format!("`{keyword}` is for draughts problems and studies");
    model.downcast().ok_or_else(|| Diagnostic::new(Code::MisplacedStatement, at.statement, message()))
}

/// Checks that a claim about alternatives applies to `model`: it must be a composition, and a draw allows no limit.
fn fit(keyword: &str, horizon: Horizon, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
    let problem = composition(keyword, model, at)
        .map_err(|error| error.help("`expect unique` says that there is one cheapest solution"))?;
    if problem.goal == Goal::Draw && horizon != Horizon::Unlimited {
        let message = "`in N` limits the length of a win, and a draw has none";
        return Err(Diagnostic::new(Code::MisplacedStatement, at.value, message)
            .help(format!("write `{keyword}`"))
            .fix("Remove the limit", at.statement, keyword));
    }
    Ok(())
}

/// The first alternative and any others, if the search for them was asked for, finished and found one.
fn found(asked: &Asked<Vec<Alternative>>) -> Option<(&Alternative, &[Alternative])> {
    asked.as_ref()?.as_ref().ok()?.split_first()
}

fn place(Alternative { before, .. }: &Alternative) -> String {
    format!("at step {}, after `{}`", before.len() + 1, spell_all(before))
}

fn in_words(Alternative { intended, line, .. }: &Alternative, horizon: Horizon, answer: &Answer) -> String {
    // Without a limit, the line need not be the quickest.
    let length = match horizon {
        Horizon::Moves(_) => format!(", in {}", counted(winners_moves(line), "move")),
        Horizon::Unlimited => String::new(),
    };
    format!("besides {}, {} {}s too{length}", quoted(intended), quoted(&line[0]), answer.objective())
}
