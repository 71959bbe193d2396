//! What a puzzle says to its readers.

use crate::schema::{Context, Statements};
use crate::syntax::Text;

#[derive(Default)]
pub struct Credits {
    pub title: Option<Text>,
    pub author: Option<Text>,
    pub notes: Vec<Text>,
}

impl Credits {
    pub const NONE: &Credits = &Credits { title: None, author: None, notes: Vec::new() };

    /// `None` if there are none, which keeps a large collection small.
    pub fn read(statements: &Statements, cx: &Context) -> Option<Box<Self>> {
        let all = |slot| statements.all(slot).map(|statement| cx.value(statement.argument()));
        let (title, author, notes) = (all("title").next(), all("author").next(), Vec::from_iter(all("note")));
        (title.is_some() || author.is_some() || !notes.is_empty())
            .then(|| Self { title, author, notes }.into())
    }
}
