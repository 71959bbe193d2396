//! A document whose answers arrive in the background.

use std::sync::Arc;

use super::Solved;
use super::background::{Background, Ticket};
use crate::document::{Document, Puzzle, Request};
use crate::model::Outcome;

pub struct Live {
    pub document: Arc<Document>,
    request: Request,
    /// The chosen puzzles by their index, each with its ticket if it is valid.
    asked: Vec<(usize, Option<Arc<Ticket>>)>,
}

impl Live {
    pub fn new(
        document: Arc<Document>,
        chosen: impl Fn(&Puzzle) -> bool,
        request: Request,
        background: &mut Background,
    ) -> Self {
        let puzzles = document.puzzles.iter().enumerate().filter(|(_, puzzle)| chosen(puzzle));
        let asked = puzzles.map(|(index, puzzle)| (index, background.ask(puzzle, &request))).collect();
        Self { document, request, asked }
    }

    /// How many searches have not ended.
    pub fn pending(&self) -> usize {
        self.asked
            .iter()
            .filter(|(_, ticket)| ticket.as_ref().is_some_and(|ticket| ticket.outcome().is_none()))
            .count()
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (&Puzzle, Option<Arc<Outcome>>)> {
        self.asked.iter().map(|(index, ticket)| {
            (&self.document.puzzles[*index], ticket.as_ref().and_then(|ticket| ticket.outcome().cloned()))
        })
    }

    /// The file as far as it is solved now.
    pub fn solved(&self) -> Solved<'_> {
        Solved::new(&self.document, self.outcomes(), &self.request)
    }

    /// For [`Background::commit`], once a newer version has asked for its own.
    pub fn into_tickets(self) -> impl Iterator<Item = Arc<Ticket>> {
        self.asked.into_iter().filter_map(|(_, ticket)| ticket)
    }
}
