//! What the page says when play against the defence ends.

use crate::model::play::Ending;
use crate::model::{GameOutcome, Objective, Side};
use crate::text::words::{Words, say};

pub(super) fn in_words(ending: Ending, words: &Words) -> String {
    let of_side = |key, side: Side| say!(words, key, side = side.for_readers(words));
    let within = |key, limit| say!(words, key, moves = words.counted(limit, "count-moves"));
    match ending {
        Ending::NoMoveLeft(side) => of_side("end-no-move", side),
        Ending::Gained(side) => of_side("end-gained", side),
        Ending::LineEnds(outcome) => match outcome.map(GameOutcome::winner) {
            Some(Some(winner)) => of_side("end-wins", winner),
            Some(None) => say!(words, "end-draw"),
            None => say!(words, "end-of-line"),
        },
        Ending::LineIsRefuted => say!(words, "end-refuted"),
        Ending::AsGood(Objective::Win) => say!(words, "end-wins-too"),
        Ending::AsGood(Objective::Draw) => say!(words, "end-draws-too"),
        Ending::AsGood(Objective::Gain) => say!(words, "end-gains-too"),
        Ending::Detour => say!(words, "end-detour"),
        Ending::Slower => say!(words, "end-slower"),
        Ending::WinsTooLate(limit) => within("end-too-late", limit),
        Ending::OnlyDraws => say!(words, "end-only-draws"),
        Ending::Loses => say!(words, "end-loses"),
        Ending::DoesNotWin => say!(words, "end-no-win"),
        Ending::DoesNotWinIn(limit) => within("end-no-win-within", limit),
        Ending::DoesNotGainIn(limit) => within("end-no-gain-within", limit),
        Ending::NotQuickest => say!(words, "end-not-quickest"),
        Ending::Unproved => say!(words, "end-unproved"),
    }
}
