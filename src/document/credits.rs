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

    /// `None` if there are none, which keeps a large collection small.
    pub fn read(statements: &Statements, cx: &Context) -> Option<Box<Self>> {
        let all = |credit: Credit| statements.all(credit).map(|statement| cx.value(statement.argument()));
        let (title, author, notes) =
            (all(Credit::Title).next(), all(Credit::Author).next(), Vec::from_iter(all(Credit::Note)));
        (title.is_some() || author.is_some() || !notes.is_empty())
            .then(|| Self { title, author, notes }.into())
    }

    /// Whether a note is the one with which `import pdn` used to keep a draw or a loss beside `goal win`.
    pub fn deny_a_win(&self) -> bool {
        let claims = ["(the source claims a draw)", "(the source claims a loss for "];
        self.notes.iter().any(|note| claims.iter().any(|claim| note.contains(claim)))
    }
}
