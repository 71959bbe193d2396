//! The kinds of puzzle, and the one registry of them.
//!
//! Each kind is a folder that exports a [`Kind`]. `draughts` is the rules and the solver behind the `checkers` blocks
//! that have two players.

pub mod checkers;
pub mod draughts;
pub mod graph;
pub mod rotation;
pub mod sequence;
pub mod sliding;

use std::sync::Arc;

use crate::model::Model;
use crate::model::canvas::Canvas;
use crate::model::schema::{Checked, ClaimForm, Context, Form, Guide, Statements};
use rotation::layout::Layouts;

pub static KINDS: &[&Kind] =
    &[&rotation::KIND, &sliding::KIND, &checkers::KIND, &graph::KIND, &sequence::KIND];

pub struct Kind {
    /// The word that opens its blocks.
    pub keyword: &'static str,
    pub guide: Guide,
    /// Its table of statements.
    pub forms: &'static [Form],
    /// Its own `expect` statements. Any puzzle may write them, so that a misplaced one is refused with a reason.
    pub claims: &'static [ClaimForm],
    pub check: Check,
    /// How to read a board that can be edited in its picture, if the kind has boards.
    pub canvas: Option<ReadCanvas>,
    /// Each writes a small random puzzle. The property tests of solving, formatting and pictures draw on them all.
    #[cfg(test)]
    pub samples: &'static [fn(&mut fastrand::Rng) -> String],
}

/// Reads as little of a block as its canvas needs. It returns `None` for a block that has no board.
pub type ReadCanvas = fn(&Statements, &Layouts, &mut Context) -> Checked<Option<Box<dyn Canvas>>>;

/// Turns the statements of a block into a model, and reports whatever is wrong with them.
pub enum Check {
    SelfContained(fn(&Statements, &mut Context) -> Checked<Arc<dyn Model>>),
    /// The block may name one of the file's `layout` blocks.
    OnLayout(fn(&Statements, &Layouts, &mut Context) -> Checked<Arc<dyn Model>>),
}
