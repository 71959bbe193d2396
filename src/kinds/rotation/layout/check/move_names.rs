//! The names of a layout's moves, and their uses in other statements.

use std::collections::BTreeMap;

use crate::model::schema::notes::{DeclarationSite, Role};
use crate::model::schema::{Checked, Context, Slot, Statements};
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

/// Where each move is declared.
#[derive(Default)]
pub struct MoveNames(pub BTreeMap<Text, DeclarationSite>);

impl MoveNames {
    /// Fails unless some move has `name`, which is written at `span`.
    pub fn check(&self, name: &Text, span: Span, cx: &mut Context) -> Checked<()> {
        let Some(home) = self.0.get(name) else {
            let known = listed(self.0.keys().map(|name| quoted(name)), "and");
            let meant = cx.respell(name, self.0.keys());
            let message = format!("there is no move called {}", quoted(name));
            let diagnostic = Diagnostic::new(Code::UnknownMove, span, message);
            return cx.fail(diagnostic.help(format!("the layout's moves are {known}")).suggest(meant));
        };
        if let Some(notes) = &mut cx.notes {
            notes.mention(span, name.clone(), Role::MoveName, Some(home.clone()));
        }
        Ok(())
    }

    /// Reads the moves that the statements of `slot` list, and returns them in dictionary order without
    /// repeats.
    pub fn read(&self, statements: &Statements, slot: Slot, cx: &mut Context) -> Checked<Vec<Text>> {
        statements.offer(slot, self.0.keys(), cx);
        let mut names =
            cx.each(statements.all(slot).flat_map(|statement| &statement.arguments), |cx, &token| {
                let name = cx.value(token);
                self.check(&name, token.span, cx).map(|()| name)
            })?;
        names.sort_ascending();
        names.dedup();
        statements.intact(slot).map(|()| names)
    }
}
