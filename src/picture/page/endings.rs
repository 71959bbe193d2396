//! What the page says when play against the defence ends.

use serde::{Serialize, Serializer};

use crate::model::GameOutcome;
use crate::model::play::Ending;
use crate::text::prose::counted;

impl Serialize for Ending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&match *self {
            Ending::NoMoveLeft(side) => format!("{side} has no move left."),
            Ending::LineEnds(Some(GameOutcome::Draw)) => "It is a draw from here.".into(),
            Ending::LineEnds(Some(win)) => format!("{} from here.", win.in_words()),
            Ending::LineEnds(None) => "That is the whole solution.".into(),
            Ending::LineIsRefuted => "That is the author's line, but it can be answered.".into(),
            Ending::AsGood(objective) => format!("That {objective}s too, and is followed no further here."),
            Ending::Gained(side) => format!("{side} has won the material."),
            Ending::DoesNotGainIn(limit) => {
                format!("That does not gain enough within {}.", counted(limit, "move"))
            }
            Ending::Detour => "That keeps the win, but the solution goes another way.".into(),
            Ending::Slower => "That still wins, but more slowly.".into(),
            Ending::WinsTooLate(limit) => {
                format!("That still wins, but not within {}.", counted(limit, "move"))
            }
            Ending::OnlyDraws => "That only draws.".into(),
            Ending::Loses => "That loses.".into(),
            Ending::DoesNotWin => "That does not win.".into(),
            Ending::DoesNotWinIn(limit) => format!("That does not win within {}.", counted(limit, "move")),
            Ending::NotQuickest => "That misses the quickest win, and may not win at all.".into(),
            Ending::Unproved => "That is not the move of the solution.".into(),
        })
    }
}
