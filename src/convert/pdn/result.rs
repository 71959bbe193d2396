//! A record's result. Its first number is the score of whoever starts a game: Black in English draughts and pool,
//! White in the others.

use crate::kinds::draughts::{Game, Goal};
use crate::model::{Side, standard_result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameResult {
    Win(Side),
    Draw,
}

impl GameResult {
    pub(super) fn read(result: &str, first_side: Side) -> Option<Self> {
        match &*standard_result(&result.replace(' ', "")) {
            "1-0" | "2-0" => Some(GameResult::Win(first_side)),
            "0-1" | "0-2" => Some(GameResult::Win(first_side.other())),
            "1/2-1/2" | "½-½" | "1-1" => Some(GameResult::Draw),
            _ => None,
        }
    }

    /// The result that `goal` claims, where `mover` is to play. A gain claims none.
    pub(crate) fn of_goal(goal: Goal, mover: Side) -> Option<Self> {
        match goal {
            Goal::QuickestWin(_) => Some(GameResult::Win(mover)),
            Goal::Gain { .. } => None,
            Goal::Win(side) => Some(GameResult::Win(side)),
            Goal::Draw => Some(GameResult::Draw),
        }
    }

    /// The result as PDN 3.0 writes it for `game`.
    pub(super) fn written(self, game: Game) -> &'static str {
        let [first, second, draw] = game.rules().pdn_results;
        match self {
            GameResult::Win(side) if side == game.rules().first_side => first,
            GameResult::Win(_) => second,
            GameResult::Draw => draw,
        }
    }

    /// The text of the `#` comment that keeps this result beside `goal win`, where `mover` is to play.
    pub(super) fn note(self, game: Game, mover: Side) -> String {
        let words = match self {
            GameResult::Win(side) if side == mover => format!("a win for {mover}"),
            GameResult::Win(_) => format!("a loss for {mover}"),
            GameResult::Draw => "a draw".into(),
        };
        format!("Result: {} (the source claims {words})", self.written(game))
    }

    /// The inverse of [`Self::note`].
    pub(crate) fn of_note(note: &str, game: Game, mover: Side) -> Option<Self> {
        let all = [GameResult::Win(Side::White), GameResult::Win(Side::Black), GameResult::Draw];
        all.into_iter().find(|result| result.note(game, mover) == note)
    }
}
