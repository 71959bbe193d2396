//! The `expect` statements that belong to one kind.

use super::context::{Checked, Context};
use super::form::Form;
use super::statements::Statement;
use crate::model::Model;
use crate::model::answer::Answer;
use crate::model::soundness::SoundnessChecks;
use crate::syntax::{Text, spell_all};
use crate::text::diagnostic::Diagnostic;
use crate::text::source::Span;

/// The title of a fix that makes an expectation true.
pub const UPDATE: &str = "Update this expectation";

pub struct ClaimForm {
    pub form: Form,
    pub read: fn(&Statement, &mut Context) -> Checked<Box<dyn Claim>>,
}

/// What such a statement says about a puzzle's answer.
pub trait Claim: Send + Sync {
    /// Fails if the model, which may be of any kind, has no answer that the claim could be about.
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic>;

    /// Adds to a game's checks whatever [`Self::refute`] needs to find in the answer.
    fn ask(&self, _checks: &mut SoundnessChecks) {}

    /// `None` if the claim holds.
    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic>;
}

/// Where an `expect` statement is written.
#[derive(Clone, Copy)]
pub struct ExpectSpans {
    /// Its value, or the keyword of one that has none.
    pub value: Span,
    pub statement: Span,
}

/// A solution as a message quotes it.
pub fn quoted_steps(steps: &[Text]) -> String {
    match steps.len() {
        0 => "to make no move".into(),
        1..=60 => format!("`{}`", spell_all(steps)),
        _ => format!("`{} …`", spell_all(&steps[..60])),
    }
}
