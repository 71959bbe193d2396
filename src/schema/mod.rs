//! The tables of statements that say what a block may hold, and the reading of a block against one.

mod context;
mod form;
pub mod notes;
mod statements;

pub use context::{Checked, Context, Reported};
pub use form::{Form, Rows};
pub use statements::{Statement, Statements};

/// How an editor presents a kind of block.
pub struct Guide {
    pub doc: &'static str,
    /// A whole valid block, called `NAME`.
    pub example: &'static str,
}
