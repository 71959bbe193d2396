//! Generated puzzles as a `.puz` file that stands on its own.

use std::sync::Arc;

use super::Generated;
use crate::document::{Document, Library, Puzzle, expectation_lines};
use crate::formatter::{self, Draft, Refusal};
use crate::layout::DeclaredLayout;
use crate::source::Source;
use crate::syntax::{Names, spell};

/// The puzzles are named after their `model`, but never as one of its `document` is.
pub fn pack(
    generated: &Generated,
    model: &Puzzle,
    document: &Document,
    seed: u64,
) -> Result<String, Refusal> {
    let (mut draft, mut taken) = (Draft::default(), Names::default());
    for puzzle in &document.puzzles {
        taken.reserve(&puzzle.name);
    }
    let names = (1..).map(|number| format!("{}-{number}", model.name)).filter(|name| taken.reserve(name));
    draft.comment(&format!("Rearranged from {}, with the seed {seed}.", spell(&model.name)));
    draft.line("");
    let made =
        generated.puzzles.iter().filter_map(|(made, verdict)| Some((made.rearranging().ok()?, verdict)));
    for (index, ((made, verdict), name)) in made.zip(names).enumerate() {
        if index == 0 {
            let layout = made.declared_layout().and_then(|name| document.layouts.get(name));
            draft.line(layout.map_or("", DeclaredLayout::text));
        }
        draft.block(format!("{} {}", model.kind.keyword, spell(&name)), |draft| {
            let expectations = expectation_lines(verdict).into_iter().map(|(_, line)| line);
            made.statements().into_iter().chain(expectations).for_each(|line| draft.line(line));
        });
    }
    let library = Library::new(&|_| Err("a generated file uses no other".into()));
    formatter::format(
        &Document::annotated(Arc::new(Source::new("generated", None, draft.text)), &library),
        &library,
    )
}
