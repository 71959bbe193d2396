//! Why the goal of a problem or a study is false, and how that is put into words.

use std::fmt;

use crate::model::{GameOutcome, Objective, Refutation, Side};
use crate::syntax::{Text, spell_start};
use crate::text::words::{Words, say};

/// A reason has to fit on one line of text, so it shows at most this many plies.
const STEPS_SHOWN: usize = 12;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum FalseGoal {
    /// A goal with a limit: there is no win, or no such gain, within that many moves.
    NoneWithin(Objective, u16),
    /// `goal win`: the side to move has no win. `loses` is `None` if a draw has not been told from a loss.
    NoWin { loses: Option<bool> },
    /// A study is false. Nothing more is said, because more would depend on which tables are installed.
    Study,
    /// A study is false, and `line` shows it. The line may be empty.
    StudyWithLine {
        solver: Side,
        /// The true outcome. If it is `None`, all that is known is that the solver cannot win.
        outcome: Option<GameOutcome>,
        /// The author's first move, if the line is a reply to that.
        key: Option<Text>,
        line: Vec<Text>,
    },
}

impl FalseGoal {
    /// Words the reason, with `quote` before and after any moves.
    fn in_words(&self, words: &Words, quote: &str) -> String {
        match self {
            Self::NoneWithin(objective, moves) => {
                let key = if *objective == Objective::Gain { "reason-no-gain" } else { "reason-no-win" };
                say!(words, key, moves = words.counted(moves, "count-moves"))
            }
            Self::NoWin { loses: Some(true) } => say!(words, "reason-mover-loses"),
            Self::NoWin { loses: Some(false) } => say!(words, "reason-draw"),
            Self::NoWin { loses: None } => say!(words, "reason-mover-cannot-win"),
            Self::Study => say!(words, "reason-other-outcome"),
            Self::StudyWithLine { solver, outcome, key, line: steps } => {
                let reason = match outcome.map(GameOutcome::winner) {
                    Some(Some(winner)) => say!(words, "reason-wins", side = winner.for_readers(words)),
                    Some(None) => say!(words, "reason-draw"),
                    None => say!(words, "reason-cannot-win", side = solver.for_readers(words)),
                };
                let line = format!("{quote}{}{quote}", spell_start(steps, STEPS_SHOWN));
                match key {
                    _ if steps.is_empty() => reason,
                    Some(key) => {
                        say!(words, "reason-with-reply", reason, key = format!("{quote}{key}{quote}"), line)
                    }
                    None => say!(words, "reason-with-line", reason, line),
                }
            }
        }
    }
}

impl Refutation for FalseGoal {
    fn for_readers(&self, words: &Words) -> String {
        self.in_words(words, "")
    }
}

impl fmt::Display for FalseGoal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.in_words(Words::english(), "`"))
    }
}
