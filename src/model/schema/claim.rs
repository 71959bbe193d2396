//! The `expect` statements that belong to one kind.

use super::context::{Checked, Context};
use super::form::Form;
use super::statements::Statement;
use crate::model::Model;
use crate::model::answer::Answer;
use crate::model::soundness::SoundnessChecks;
use crate::syntax::{Text, spell_start};
use crate::text::diagnostic::Diagnostic;
use crate::text::source::Span;

/// The title of every fix that rewrites an expectation to make it true.
pub const UPDATE: &str = "Update this expectation";

/// The form of a kind's own `expect` statement, and the function that reads it.
pub struct ClaimForm {
    pub form: Form,
    pub read: fn(&Statement, &mut Context) -> Checked<Box<dyn Claim>>,
}

/// What a kind's own `expect` statement asserts about a puzzle's answer.
pub trait Claim: Send + Sync {
    /// Fails if the claim does not apply to `model`, which may be of any kind.
    fn fit(&self, model: &dyn Model, at: ExpectSpans) -> Result<(), Diagnostic>;

    /// Adds to a game's checks whatever [`Self::refute`] needs to find in the answer.
    fn ask(&self, _checks: &mut SoundnessChecks) {}

    /// Returns an error if `answer` contradicts the claim.
    fn refute(&self, answer: &Answer, at: ExpectSpans) -> Option<Diagnostic>;
}

/// Where an `expect` statement is written.
#[derive(Clone, Copy)]
pub struct ExpectSpans {
    /// The span of the expected value, or of the keyword if the statement has no value.
    pub value: Span,
    pub statement: Span,
}

/// Quotes a solution for a message, and clips a long one.
pub fn quoted_steps(steps: &[Text]) -> String {
    if steps.is_empty() { "to make no move".into() } else { format!("`{}`", spell_start(steps, 60)) }
}
