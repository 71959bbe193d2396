//! The tables of statements that say what a block may hold, and the reading of a block against one.

mod claim;
mod common;
mod context;
mod entries;
mod form;
pub mod items;
mod keywords;
pub mod notes;
mod spelling;
mod statements;
mod widths;

pub use claim::{Claim, ClaimForm, ExpectSpans, UPDATE, quoted_steps};
pub use common::{Credit, Expect};
pub use context::{Checked, Context, Reported};
pub use entries::{Entry, Names};
pub use form::{Form, Rows, Slot};
pub use keywords::Keywords;
pub(crate) use keywords::keywords;
pub use spelling::Dictionary;
pub use statements::{Statement, Statements};
pub use widths::{check_widths, commonest_width};

/// How an editor presents a kind of block.
pub struct Guide {
    pub doc: &'static str,
    /// A complete, valid block whose name is the placeholder `NAME`.
    pub example: &'static str,
}
