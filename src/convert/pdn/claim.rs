//! A record's result. Its first number is the score of whoever starts a game: Black in English draughts,
//! White in international.

use crate::kinds::checkers::{Game, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Win(Side),
    Draw,
}

impl Claim {
    pub fn read(result: &str, game: Game) -> Option<Self> {
        match &*result.replace(' ', "") {
            "1-0" | "2-0" => Some(Claim::Win(game.rules().first_side)),
            "0-1" | "0-2" => Some(Claim::Win(game.rules().first_side.other())),
            "1/2-1/2" | "½-½" | "1-1" => Some(Claim::Draw),
            _ => None,
        }
    }

    /// As PDN 3.0 writes it.
    pub fn result(self, game: Game) -> &'static str {
        let [first, second, draw] = game.rules().pdn_results;
        match self {
            Claim::Win(side) if side == game.rules().first_side => first,
            Claim::Win(_) => second,
            Claim::Draw => draw,
        }
    }

    /// The note that keeps it in a `.puz` file, where `mover` is to play.
    pub fn note(self, game: Game, mover: Side) -> String {
        let words = match self {
            Claim::Win(side) if side == mover => format!("a win for {mover}"),
            Claim::Win(_) => format!("a loss for {mover}"),
            Claim::Draw => "a draw".into(),
        };
        format!("Result: {} (the source claims {words})", self.result(game))
    }

    pub fn of_note(note: &str, game: Game, mover: Side) -> Option<Self> {
        let all = [Claim::Win(Side::White), Claim::Win(Side::Black), Claim::Draw];
        all.into_iter().find(|claim| claim.note(game, mover) == note)
    }
}
