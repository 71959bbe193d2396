//! What new puzzles are made from: a puzzle of the file, or a layout.

use std::sync::Arc;

use crate::cli::options::Selection;
use crate::cli::status::{Failure, Run};
use crate::document::{Document, Puzzle};
use crate::kinds::rotation::layout::{self, CLASSIC, DeclaredLayout};
use crate::kinds::rotation::{self, Rotation};
use crate::model::Model;
use crate::syntax::{Text, normalized};
use crate::text::prose::{MAX_LISTED, listed, quoted};

pub(super) struct Template<'a> {
    pub keyword: &'static str,
    pub name: &'a Text,
    pub is_a_layout: bool,
    pub model: Arc<dyn Model>,
}

impl<'a> Template<'a> {
    /// Takes the puzzle called `name`, or the document's only puzzle. Returns `None` if the puzzle has errors.
    pub(super) fn of_puzzle(document: &'a Document, name: Option<&str>) -> Run<Option<Self>> {
        let Puzzle { kind, name, model, .. } = choose(document, name)?;
        Ok(model.clone().map(|model| Self { keyword: kind.keyword, name, is_a_layout: false, model }))
    }

    /// Takes the layout called `name`, with the tiles of its goal. Returns `None` if the layout has errors.
    pub(super) fn of_layout(document: Option<&'a Document>, name: &str) -> Run<Option<Self>> {
        let name = normalized(name);
        let own = document.and_then(|document| document.layouts.meant_by(&name));
        let built_in = || name.eq_ignore_ascii_case(CLASSIC).then(|| Some(layout::classic()));
        let Some(declared) = own.map(|own| own.layout.as_deref().ok()).or_else(built_in) else {
            let advice = document.map_or("name the file that has it".into(), |document| {
                let names = document.layouts.names(MAX_LISTED + 2).into_iter().map(|name| quoted(name));
                format!("{} knows {}", document.source.name, listed(names, "and"))
            });
            return Err(Failure(format!("there is no layout called {}; {advice}", quoted(&name))));
        };
        let Some(DeclaredLayout { layout, .. }) = declared else { return Ok(None) };
        let model = Arc::new(Rotation::solved(layout).map_err(|reason| refusal(&layout.name, reason))?);
        Ok(Some(Self { keyword: rotation::KIND.keyword, name: &layout.name, is_a_layout: true, model }))
    }

    pub(super) fn refuse(&self, reason: &str) -> Failure {
        refusal(self.name, reason)
    }
}

fn refusal(name: &str, reason: &str) -> Failure {
    Failure(format!("cannot generate from {}: {reason}", quoted(name)))
}

fn choose<'a>(document: &'a Document, name: Option<&str>) -> Run<&'a Puzzle> {
    let selection = Selection { only: name.map(normalized).into_iter().collect() };
    selection.check([document])?;
    let chosen: Vec<&Puzzle> = document.puzzles.iter().filter(|puzzle| selection.has(puzzle)).collect();
    let file = &document.source.name;
    match chosen[..] {
        [] => Err(Failure(format!("{file} has no puzzle to serve as a model; `--layout NAME` needs none"))),
        [_, _, ..] if name.is_none() => {
            let names = listed(chosen.iter().map(|puzzle| quoted(&puzzle.name)), "or");
            Err(Failure(format!("{file} has several puzzles; pick the model with `--only`: {names}")))
        }
        [first, ..] => Ok(first),
    }
}
