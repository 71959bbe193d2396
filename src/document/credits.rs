//! What a puzzle says to its readers.

use crate::model::schema::{Context, Credit, Statements};
use crate::syntax::Text;

#[derive(Default)]
pub struct Credits {
    pub title: Option<Text>,
    pub author: Option<Text>,
    pub notes: Vec<Text>,
}

impl Credits {
    pub const NONE: &Credits = &Credits { title: None, author: None, notes: Vec::new() };

    /// Returns `None` if the puzzle has no credits, which saves memory in a large collection.
    pub fn read(statements: &Statements, cx: &Context) -> Option<Box<Self>> {
        let all = |credit: Credit| statements.all(credit).map(|statement| cx.value(statement.argument()));
        let (title, author, notes) =
            (all(Credit::Title).next(), all(Credit::Author).next(), Vec::from_iter(all(Credit::Note)));
        (title.is_some() || author.is_some() || !notes.is_empty())
            .then(|| Self { title, author, notes }.into())
    }
}
