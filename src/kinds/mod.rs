//! The kinds of puzzle, and the one registry of them.

pub mod checkers;
pub mod draughts;
pub mod graph;
pub mod rotation;
pub mod sequence;

use std::sync::Arc;

use crate::model::Model;
use crate::model::schema::{Checked, ClaimForm, Context, Form, Guide, Statements};
use rotation::layout::Layouts;

pub static KINDS: [&Kind; 4] = [&rotation::KIND, &checkers::KIND, &graph::KIND, &sequence::KIND];

pub struct Kind {
    pub keyword: &'static str,
    pub guide: Guide,
    pub forms: &'static [Form],
    /// Its own `expect` statements. Any puzzle may write them, so that a misplaced one is refused with a reason.
    pub claims: &'static [ClaimForm],
    pub check: fn(&Statements, &Layouts, &mut Context) -> Checked<Arc<dyn Model>>,
}
