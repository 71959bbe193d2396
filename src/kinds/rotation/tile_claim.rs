//! `expect tile`: which tile ends on the cells of a `goal same`.

use super::Rotation;
use crate::model::schema::{Claim, ClaimForm, ExpectSpans, Form, UPDATE, quoted_steps};
use crate::model::{Answer, Model};
use crate::syntax::{Rule, Text, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;

pub(crate) const FORM: ClaimForm = ClaimForm {
    form: Form::new(
        "expect tile",
        Rule::one_name,
        "expect tile TILE",
        "The answer ends with this tile on the `goal same` cells.",
    ),
    read: |statement, cx| Ok(Box::new(TileClaim(cx.value(statement.argument())))),
};

struct TileClaim(Text);

impl Claim for TileClaim {
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic> {
        let has_goal_same =
            |rotation: &Rotation| rotation.layout.goals.iter().any(|goal| goal.only_group().is_some());
        if model.downcast().is_some_and(has_goal_same) {
            return Ok(());
        }
        Err(Diagnostic::new(Code::MisplacedStatement, at.statement, "this puzzle's answer names no tile")
            .help("`expect tile` is for a `rotation` whose `goal same` has one group of cells"))
    }

    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic> {
        let wrong = |message: &str| Diagnostic::new(Code::WrongTile, at.value, message);
        let Some(tile) = answer.tile() else {
            return Some(wrong("the answer ends on another goal, so it names no tile"));
        };
        (*tile != self.0).then(|| {
            wrong(&format!("the answer ends with the tile {}, not {}", quoted(tile), quoted(&self.0)))
                .help(format!("the answer is {}", quoted_steps(answer.steps())))
                .fix(UPDATE, at.statement, format!("expect tile {}", spell(tile)))
        })
    }
}
