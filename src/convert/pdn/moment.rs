//! The point in a played game at which its position is taken.

use std::str::FromStr;

use super::replay::Replay;
use crate::text::prose::counted;

#[derive(Clone, Copy)]
pub enum Moment {
    /// After this number of plies. A ply is a move by one side.
    Plies(usize),
    End,
}

impl FromStr for Moment {
    type Err = &'static str;

    /// Reads `end` or a number of moves. As in a record's move numbers, a move is two plies, so `20.5` is 41 plies.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (moves, half) = text.strip_suffix(".5").map_or((text, 0), |whole| (whole, 1));
        match moves.parse::<u16>() {
            Ok(moves) => Ok(Moment::Plies(2 * usize::from(moves) + half)),
            Err(_) if text.eq_ignore_ascii_case("end") => Ok(Moment::End),
            Err(_) => Err("expected `end`, or a number of moves such as 20 or 20.5"),
        }
    }
}

impl Moment {
    /// How many plies of `replay` come before this moment. `None` if the replay does not reach it.
    pub(crate) fn plies(self, replay: &Replay) -> Option<usize> {
        match self {
            Moment::Plies(plies) => (plies <= replay.line.len()).then_some(plies),
            Moment::End => replay.broken.is_none().then_some(replay.line.len()),
        }
    }
}

/// The note that tells readers how far into the game a position is.
pub(super) fn note(plies: usize) -> String {
    format!("After {}", counted(plies as f64 / 2.0, "move"))
}
