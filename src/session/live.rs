//! A document whose answers arrive in the background.

use std::sync::Arc;

use super::background::{Background, Ticket};
use super::scheduler::{Asking, Progress};
use super::solved::Solved;
use crate::document::{Document, Puzzle, Request};

pub struct Live {
    pub document: Arc<Document>,
    request: Request,
    /// The index of each chosen puzzle, with its ticket if the puzzle is valid.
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
        let asked = puzzles
            .map(|(index, _)| (index, background.ask(&document, index, &Asking::Answer(request))))
            .collect();
        Self { document, request, asked }
    }

    /// How many searches have not ended.
    pub fn pending(&self) -> usize {
        self.progress().filter(|(_, progress)| !progress.has_ended).count()
    }

    /// Each chosen puzzle with the progress of its search. An invalid puzzle counts as having ended without an outcome.
    pub fn progress(&self) -> impl Iterator<Item = (&Puzzle, Progress)> {
        self.asked.iter().map(|(index, ticket)| {
            let progress =
                ticket.as_deref().map_or(Progress { outcome: None, has_ended: true }, Ticket::progress);
            (&self.document.puzzles[*index], progress)
        })
    }

    /// The file with the outcomes of the searches that have ended.
    pub fn solved(&self) -> Solved<'_> {
        let ended = self
            .progress()
            .map(|(puzzle, progress)| (puzzle, progress.outcome.filter(|_| progress.has_ended)));
        Solved::new(&self.document, ended, &self.request)
    }

    /// Like [`Self::solved`], but also includes the answers whose side questions are still being searched.
    pub fn solved_so_far(&self) -> Solved<'_> {
        let outcomes = self.progress().map(|(puzzle, progress)| (puzzle, progress.outcome));
        Solved::new(&self.document, outcomes, &self.request)
    }

    /// Gives up the tickets, to be passed to [`Background::commit`] once a newer version of the file has asked for its
    /// own.
    pub fn into_tickets(self) -> impl Iterator<Item = Arc<Ticket>> {
        self.asked.into_iter().filter_map(|(_, ticket)| ticket)
    }
}
