//! `expect no-cook`: only one first move wins within so many moves.

use super::Win;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::soundness::{MAX_WIN_LENGTH, winners_moves};
use crate::model::{Answer, Model, Query};
use crate::prose::{counted, quoted};
use crate::schema::{Checked, Claim, ClaimForm, Context, ExpectSpans, Form, Statement, quoted_steps};
use crate::syntax::Rule;

pub const NO_COOK: ClaimForm = ClaimForm {
    form: Form::new(
        "expect no-cook",
        Rule::within,
        "expect no-cook in N",
        "For `goal win`: exactly one first move wins within N moves.",
    ),
    read,
};

struct NoCook {
    within: u16,
}

fn read(statement: &Statement, cx: &mut Context) -> Checked<Box<dyn Claim>> {
    let within = cx.whole_number(statement.arguments[1], 1..=MAX_WIN_LENGTH.into())? as u16;
    Ok(Box::new(NoCook { within }))
}

impl Claim for NoCook {
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
        model.downcast::<Win>().map(drop).ok_or_else(|| {
            Diagnostic::new(Code::MisplacedStatement, at.statement, "`expect no-cook` is for `goal win`")
                .help("`expect unique` says that there is one cheapest solution")
        })
    }

    fn ask(&self, query: &mut Query) {
        query.checks.get_or_insert_default().cook_within = Some(self.within);
    }

    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic> {
        let (message, line) = match &answer.soundness.as_ref()?.winning_lines.as_ref()?.as_ref().ok()?[..] {
            [_] => return None,
            [] => {
                let limit = counted(self.within, "move");
                (
                    format!("no first move wins within {limit}: the quickest win takes {}", answer.cost),
                    answer.steps(),
                )
            }
            [key, cook, ..] => {
                let (key, other, length) =
                    (quoted(&key[0]), quoted(&cook[0]), counted(winners_moves(cook), "move"));
                (format!("this problem is cooked: besides {key}, {other} wins too, in {length}"), &cook[..])
            }
        };
        Some(
            Diagnostic::new(Code::Cooked, at.statement, message)
                .help(format!("its line is {}", quoted_steps(line))),
        )
    }
}
