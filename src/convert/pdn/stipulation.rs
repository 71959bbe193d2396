//! Our own tag, `Stipulation`, for the goals that a record's result cannot state.

use crate::kinds::draughts::{Goal, MAX_GAIN};
use crate::model::Side;
use crate::model::soundness::MAX_WIN_LENGTH;

pub(super) const TAG: &str = "Stipulation";

/// The tag's value for `goal`, where `mover` is to play. Without the tag, a win for that side is read as `goal win`.
pub(super) fn written(goal: Goal, mover: Side) -> Option<String> {
    match goal {
        Goal::QuickestWin(Some(moves)) => Some(format!("Win in {moves}")),
        Goal::Gain { men, within } => Some(format!("Gain {men} in {within}")),
        Goal::Win(side) if side == mover => Some("Study".into()),
        Goal::QuickestWin(None) | Goal::Win(_) | Goal::Draw => None,
    }
}

/// The inverse of [`written`].
pub(super) fn read(value: &str, mover: Side) -> Option<Goal> {
    let number = |digits: &str, most: u16| digits.parse().ok().filter(|number| (1..=most).contains(number));
    match Vec::from_iter(value.split(' '))[..] {
        ["Win", "in", moves] => Some(Goal::QuickestWin(Some(number(moves, MAX_WIN_LENGTH)?))),
        ["Gain", men, "in", moves] => {
            Some(Goal::Gain { men: number(men, MAX_GAIN)?, within: number(moves, MAX_WIN_LENGTH)? })
        }
        ["Study"] => Some(Goal::Win(mover)),
        _ => None,
    }
}
