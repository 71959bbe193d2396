//! Why the goal of a problem or a study is false, and how that is put into words.

use std::fmt;

use crate::model::{GameOutcome, Objective, Refutation, Side};
use crate::syntax::{Text, spell_all};
use crate::text::prose::counted;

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
    fn in_words(&self, quote: &str) -> String {
        match self {
            Self::NoneWithin(objective, moves) => {
                let such = if *objective == Objective::Gain { "such " } else { "" };
                format!("there is no {such}{objective} within {}", counted(*moves, "move"))
            }
            Self::NoWin { loses: Some(true) } => "the side to move loses by force".into(),
            Self::NoWin { loses: Some(false) } => "it is a draw".into(),
            Self::NoWin { loses: None } => "the side to move cannot force a win".into(),
            Self::Study => "its goal is not the outcome of best play".into(),
            Self::StudyWithLine { solver, outcome, key, line } => {
                let truth =
                    outcome.map_or(format!("{solver} cannot win"), |outcome| outcome.in_words().into());
                let more = if line.len() > STEPS_SHOWN { " …" } else { "" };
                let shown =
                    format!("{quote}{}{more}{quote}", spell_all(&line[..line.len().min(STEPS_SHOWN)]));
                match key {
                    _ if line.is_empty() => truth,
                    Some(key) => format!("{truth}, and {quote}{key}{quote} is answered by {shown}"),
                    None => format!("{truth}, as in {shown}"),
                }
            }
        }
    }
}

impl Refutation for FalseGoal {
    fn for_readers(&self) -> Option<String> {
        Some(self.in_words(""))
    }
}

impl fmt::Display for FalseGoal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.in_words("`"))
    }
}
