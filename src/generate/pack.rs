//! Generated puzzles as a `.puz` file that stands on its own, written piece by piece.

use std::sync::Arc;

use crate::document::{Document, Library, Puzzle, expectation_lines};
use crate::formatter::{self, Draft, Refusal};
use crate::layout::DeclaredLayout;
use crate::model::{Model, Verdict};
use crate::source::Source;
use crate::syntax::{Names, spell};

/// Formatting takes many times the memory of its text, so it gets about this much at a time.
const PIECE_BYTES: usize = 32 << 10;

pub struct Pack<'a> {
    model: &'a Puzzle,
    taken: Names,
    last_number: usize,
    /// What stands before the puzzles. Each piece needs it to be formatted, but only the first shows it.
    head: String,
    pieces: usize,
    /// The puzzles of the next piece.
    draft: Draft,
}

impl<'a> Pack<'a> {
    /// The puzzles are named after their `model`, but never as one of its `document` is.
    pub fn new(model: &'a Puzzle, document: &Document, seed: u64) -> Self {
        let (mut head, mut taken) = (Draft::default(), Names::default());
        for puzzle in &document.puzzles {
            taken.reserve(&puzzle.name);
        }
        head.comment(&format!("Rearranged from {}, with the seed {seed}.", spell(&model.name)));
        head.line("");
        let layout = model.model.as_ref().and_then(|model| model.rearranging().ok()?.declared_layout());
        head.line(layout.and_then(|name| document.layouts.get(name)).map_or("", DeclaredLayout::text));
        Self { model, taken, last_number: 0, head: head.text, pieces: 0, draft: Draft::default() }
    }

    pub fn add(&mut self, made: &dyn Model, verdict: &Verdict) {
        let name = loop {
            self.last_number += 1;
            let name = format!("{}-{}", self.model.name, self.last_number);
            if !self.taken.has(&name) {
                break name;
            }
        };
        let statements = made.rearranging().expect("a rearranged puzzle is of its model's sort").statements();
        self.draft.block(format!("{} {}", self.model.kind.keyword, spell(&name)), |draft| {
            let expectations = expectation_lines(verdict).into_iter().map(|(_, line)| line);
            statements.into_iter().chain(expectations).for_each(|line| draft.line(line));
        });
    }

    pub fn has_a_piece(&self) -> bool {
        self.draft.text.len() >= PIECE_BYTES.max(self.head.len())
    }

    /// The text of the puzzles added since the last call, to follow that call's.
    pub fn take_piece(&mut self) -> Result<String, Refusal> {
        let puzzles = std::mem::take(&mut self.draft).text;
        if puzzles.is_empty() {
            return Ok(puzzles);
        }
        self.pieces += 1;
        if self.pieces == 2 {
            self.head = formatted(std::mem::take(&mut self.head))?;
        }
        let text = formatted(format!("{}\n{puzzles}", self.head))?;
        match self.pieces {
            1 => Ok(text),
            _ => text.strip_prefix(&self.head).map(String::from).ok_or(Refusal::MeaningWouldChange),
        }
    }
}

fn formatted(text: String) -> Result<String, Refusal> {
    let library = Library::new(&|_| Err("a generated file uses no other".into()));
    formatter::format(
        &Document::annotated(Arc::new(Source::new("generated", None, text)), &library),
        &library,
    )
}
