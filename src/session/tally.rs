//! The numbers for a summary and an exit status.

use super::solved::{Solved, Status};
use crate::text::diagnostic::{Code, Diagnostic};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub files: usize,
    pub solved: usize,
    pub unsolvable: usize,
    pub gave_up: usize,
    pub invalid: usize,
    pub pending: usize,
    pub errors: usize,
    /// The number of warnings, not counting those that say a search gave up.
    pub warnings: usize,
}

impl Tally {
    pub fn of(file: &Solved) -> Self {
        let mut tally = Self { files: 1, ..Self::default() };
        for entry in &file.entries {
            *match entry.status() {
                _ if entry.is_pending() => &mut tally.pending,
                Status::Solved => &mut tally.solved,
                Status::Unsolvable => &mut tally.unsolvable,
                Status::GaveUp => &mut tally.gave_up,
                Status::Invalid => &mut tally.invalid,
            } += 1;
        }
        tally.add_diagnostics(&file.diagnostics);
        tally
    }

    pub fn add_diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.code != Code::GaveUp) {
            *if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings } += 1;
        }
    }

    pub fn puzzles(&self) -> usize {
        self.solved + self.unsolvable + self.gave_up + self.invalid + self.pending
    }

    pub fn has_diagnostics(&self) -> bool {
        self.errors + self.warnings + self.gave_up > 0
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            files: a.files + b.files,
            solved: a.solved + b.solved,
            unsolvable: a.unsolvable + b.unsolvable,
            gave_up: a.gave_up + b.gave_up,
            invalid: a.invalid + b.invalid,
            pending: a.pending + b.pending,
            errors: a.errors + b.errors,
            warnings: a.warnings + b.warnings,
        })
    }
}
