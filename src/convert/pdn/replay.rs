//! Plays a record's main line.

use super::record::Record;
use crate::kinds::draughts::Composition;
use crate::syntax::Text;
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

pub(crate) struct Replay {
    /// The standard names of the moves, as far as they can be followed.
    pub line: Vec<Text>,
    /// The starting position, and the position after each move of `line`.
    pub positions: Vec<Composition>,
    pub broken: Option<BrokenLine>,
}

/// Where and why a main line cannot be followed further.
pub(crate) struct BrokenLine {
    pub place: Span,
    pub reason: String,
    /// Whether the cause is an illegal move, which other rules might allow, rather than text that cannot be read.
    pub is_illegal_move: bool,
}

impl Replay {
    pub(crate) fn of(record: &Record, start: &Composition, source: &Source) -> Self {
        let (mut now, mut line, mut positions) = (start.clone(), Vec::new(), vec![start.clone()]);
        let is_trusted = |play: &&Span| record.fault.is_none_or(|(fault, _)| play.start < fault.start);
        for &place in record.moves.iter().take_while(is_trusted) {
            let step = source.slice(place);
            match now.make_move(step, line.len()) {
                Ok(name) => {
                    line.push(name);
                    positions.push(now.clone());
                }
                Err(illegal) => {
                    let reason = format!("{} is illegal: {}", quoted(step), illegal.reason);
                    return Self {
                        line,
                        positions,
                        broken: Some(BrokenLine { place, reason, is_illegal_move: true }),
                    };
                }
            }
        }
        let broken = record.fault.map(|(place, reason)| BrokenLine {
            place,
            reason: reason.into(),
            is_illegal_move: false,
        });
        Self { line, positions, broken }
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.broken.as_ref().is_none_or(|broken| !broken.is_illegal_move)
    }
}
