//! The tables of statements that say what a block may hold, and the reading of a block against one.

mod context;
mod form;
pub mod notes;
mod statements;

use std::sync::Arc;

pub use context::{Checked, Context, Declaration, Declarations, Reported};
pub use form::{Form, Rows};
pub use statements::{Statement, Statements};

use crate::model::{Batch, Model};

pub struct Kind {
    pub keyword: &'static str,
    pub guide: Guide,
    pub forms: &'static [Form],
    pub check: fn(&Statements, &mut Context) -> Checked<Arc<dyn Model>>,
    /// Solves many puzzles with [`Algorithm::Auto`], for a kind whose puzzles share tables.
    pub solve_together: Option<fn(&Batch)>,
}

/// How an editor presents a kind of block.
pub struct Guide {
    pub doc: &'static str,
    /// A whole valid block, called `NAME`.
    pub example: &'static str,
}
