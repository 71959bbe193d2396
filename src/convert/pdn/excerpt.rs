//! What a puzzle takes from a record's moves: all of them as its solution, or one position.

use super::moment::{self, Moment};
use super::position::PositionReader;
use super::record::Record;
use super::replay::{BrokenLine, Replay};
use crate::convert::Imported;
use crate::kinds::draughts::Composition;
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::{Source, Span};

pub(super) struct Excerpt {
    pub problem: Composition,
    /// The puzzle's `expect solution`, which may be empty.
    pub line: Vec<Text>,
    /// The move text to keep in `#` comments, which readers do not see. Export reads it back.
    pub comment: Option<Span>,
    pub note: Option<String>,
}

/// Makes an [`Excerpt`] of one record.
pub(super) struct Excerpter<'a> {
    pub source: &'a Source,
    pub positions: &'a PositionReader<'a>,
    pub record: &'a Record,
    /// The record's first token.
    pub start: Span,
    /// Collects the warnings, and counts the records that are skipped.
    pub imported: &'a mut Imported,
}

impl Excerpter<'_> {
    /// Takes the whole record, with its main line as the solution. If the line cannot be followed to its end, there
    /// is no solution.
    pub(super) fn whole(&mut self, problem: Composition) -> Excerpt {
        let Replay { mut line, broken, .. } = Replay::of(self.record, &problem, self.source);
        if let Some(broken) = broken {
            self.warn_of(&broken, "this puzzle gets no solution");
            line.clear();
        }
        Excerpt {
            problem,
            line,
            comment: self.record.move_text.filter(|_| self.record.is_annotated),
            note: None,
        }
    }

    /// Takes the position at `moment` of a played game that starts at `first`. The moves after it are kept as a
    /// comment and not as a solution, since players make mistakes. `None` if the game does not get that far, or is
    /// over by then.
    pub(crate) fn moment_of_game(&mut self, first: &Composition, moment: Moment) -> Option<Excerpt> {
        let (record, replay) = (self.record, Replay::of(self.record, first, self.source));
        let plies = moment.plies(&replay);
        match (&replay.broken, plies) {
            (Some(broken), None) => {
                self.imported.skip(
                    self.start,
                    broken.place,
                    &broken.reason,
                    self.positions.other_rules(record, broken),
                );
                return None;
            }
            (Some(broken), Some(_)) => self.warn_of(broken, "this game cannot be followed to its end"),
            (None, _) => {}
        }
        let is_forfeit =
            matches!(moment, Moment::End) && record.moves.is_empty() && record.fen(self.source).is_none();
        let found = plies.map(|plies| (plies, replay.positions[plies].clone()));
        let Some((plies, problem)) = found.filter(|(_, problem)| !problem.is_over() && !is_forfeit) else {
            self.imported.finished += 1;
            return None;
        };
        let comment =
            record.moves.get(plies).zip(record.move_text).map(|(next, text)| Span { end: text.end, ..*next });
        Some(Excerpt { problem, line: Vec::new(), comment, note: (plies > 0).then(|| moment::note(plies)) })
    }

    fn warn_of(&mut self, broken: &BrokenLine, effect: &str) {
        let others =
            self.positions.other_rules(self.record, broken).map_or(String::new(), |others| others + "; ");
        let warning =
            Diagnostic::new(Code::SkippedInput, broken.place, format!("{effect}: {}", broken.reason));
        self.imported.diagnostics.push(warning.help(others + "its moves are kept as a comment"));
    }
}
