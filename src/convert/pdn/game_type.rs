//! The `GameType` tag: a number, then perhaps who starts, the board's size, its notation and its colouring.

use super::tags::says_something;
use crate::kinds::checkers::{Game, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Game(Game),
    /// A game that PDN 3.0 defines, and that has no `rules`.
    Other,
    /// Blank, or `?`.
    Unknown,
    /// Nothing that PDN 3.0 defines.
    Undefined,
}

pub struct GameType<'a>(Vec<&'a str>);

impl<'a> GameType<'a> {
    pub fn new(value: &'a str) -> Self {
        Self(value.split(',').map(str::trim).collect())
    }

    pub fn named(&self) -> Named {
        let number = self.0[0].parse::<u32>().ok();
        let game = Game::ALL.into_iter().find(|game| game.rules().pdn_game_type.parse().ok() == number);
        match (game, number) {
            (Some(game), _) => Named::Game(game),
            (_, Some(0 | 1 | 20..=31 | 40 | 41 | 50)) => Named::Other,
            _ if says_something(self.0[0]) => Named::Undefined,
            _ => Named::Unknown,
        }
    }

    fn field(&self, index: usize) -> Option<&str> {
        self.0.get(index).copied().filter(|field| says_something(field))
    }

    pub fn has_board_of(&self, game: Game) -> bool {
        [2, 3].into_iter().filter_map(|index| self.field(index)).all(|size| size.parse() == Ok(game.side()))
    }

    /// How its long form differs from the usual `game`, each as a predicate.
    pub fn departures(&self, game: Game) -> Vec<String> {
        let (usual, mut found) = (game.rules().first_side, Vec::new());
        let starter = match self.field(1) {
            None => usual,
            Some("W" | "w") => Side::White,
            Some("B" | "b") => Side::Black,
            Some(_) => return vec!["is malformed".into()],
        };
        if starter != usual {
            found.push(format!("lets {starter} start"));
        }
        // The digit is the corner of the first square, as the side that starts sees it.
        let notations = match starter {
            Side::White => ["N2", "A0", "S0"],
            Side::Black => ["N1", "A3", "S3"],
        };
        let is_usual =
            |notation: &str| notations.iter().any(|usual| usual.starts_with(&notation.to_uppercase()));
        if !self.field(4).is_none_or(is_usual) {
            found.push("numbers the squares from another corner".into());
        }
        if self.field(5).is_some_and(|inverted| inverted != "0") {
            found.push("mirrors the board".into());
        }
        found
    }
}
