//! What new puzzles are made from: a puzzle of the file, or a layout.

use std::sync::Arc;

use crate::document::{Document, Puzzle};
use crate::kinds::rotation::layout::{self, CLASSIC, DeclaredLayout};
use crate::kinds::rotation::{self, Rotation};
use crate::model::Model;
use crate::syntax::{Text, normalized};
use crate::text::prose::{MAX_LISTED, listed, quoted};

pub struct Template<'a> {
    pub keyword: &'static str,
    pub name: &'a Text,
    pub is_a_layout: bool,
    pub model: Arc<dyn Model>,
}

impl<'a> Template<'a> {
    /// Returns `None` if the puzzle has errors.
    pub fn of_puzzle(Puzzle { kind, name, model, .. }: &'a Puzzle) -> Option<Self> {
        model.clone().map(|model| Self { keyword: kind.keyword, name, is_a_layout: false, model })
    }

    /// Takes the layout called `name`, with the tiles of its goal. Returns `None` if the layout has errors.
    pub fn of_layout(document: Option<&'a Document>, name: &str) -> Result<Option<Self>, String> {
        let name = normalized(name);
        let own = document.and_then(|document| document.layouts.meant_by(&name));
        let built_in = || name.eq_ignore_ascii_case(CLASSIC).then(|| Some(layout::classic()));
        let Some(declared) = own.map(|own| own.layout.as_deref().ok()).or_else(built_in) else {
            let advice = document.map_or("name the file that has it".into(), |document| {
                let names = document.layouts.names(MAX_LISTED + 2).into_iter().map(|name| quoted(name));
                format!("{} knows {}", document.source.name, listed(names, "and"))
            });
            return Err(format!("there is no layout called {}; {advice}", quoted(&name)));
        };
        let Some(DeclaredLayout { layout, .. }) = declared else { return Ok(None) };
        let model = Arc::new(Rotation::solved(layout).map_err(|reason| refusal(&layout.name, reason))?);
        Ok(Some(Self { keyword: rotation::KIND.keyword, name: &layout.name, is_a_layout: true, model }))
    }

    pub(super) fn refuse(&self, reason: &str) -> String {
        refusal(self.name, reason)
    }
}

fn refusal(name: &str, reason: &str) -> String {
    format!("cannot generate from {}: {reason}", quoted(name))
}
