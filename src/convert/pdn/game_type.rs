//! The `GameType` tag: a number, then perhaps who starts, the board's size, its notation and its colouring.

use super::tags::says_something;
use crate::kinds::draughts::Game;
use crate::model::Side;

/// What the number in a `GameType` tag stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NamedGame {
    Game(Game),
    /// A game that PDN 3.0 defines, but `puz` does not play.
    Other,
    /// The number is blank, or `?`.
    Unknown,
    /// A value that PDN 3.0 does not define.
    Undefined,
}

/// The comma-separated fields of the tag's value.
pub(super) struct GameType<'a>(Vec<&'a str>);

impl<'a> GameType<'a> {
    pub(super) fn new(value: &'a str) -> Self {
        Self(value.split(',').map(str::trim).collect())
    }

    pub(super) fn named(&self) -> NamedGame {
        let number = self.0[0].parse::<u32>().ok();
        let game = Game::ALL.into_iter().find(|game| game.rules().pdn_game_type.parse().ok() == number);
        match (game, number) {
            (Some(game), _) => NamedGame::Game(game),
            (_, Some(0 | 1 | 20..=31 | 40 | 41 | 50)) => NamedGame::Other,
            _ if says_something(self.0[0]) => NamedGame::Undefined,
            _ => NamedGame::Unknown,
        }
    }

    fn field(&self, index: usize) -> Option<&str> {
        self.0.get(index).copied().filter(|field| says_something(field))
    }

    /// Whether the tag's board size, if it gives one, is that of `game`. Some programs write 0 for the game's usual
    /// size.
    pub(crate) fn has_board_of(&self, game: Game) -> bool {
        let mut sizes = [2, 3].into_iter().filter_map(|index| self.field(index));
        sizes.all(|size| size.parse().is_ok_and(|size: u32| size == 0 || size == game.side()))
    }

    fn starter(&self) -> Option<Side> {
        Side::ALL
            .into_iter()
            .zip(["W", "B"])
            .find(|(_, letter)| self.field(1).is_some_and(|field| field.eq_ignore_ascii_case(letter)))
            .map(|(side, _)| side)
    }

    /// The side that starts a game, and whose score is therefore the first number of a result.
    pub(super) fn first_side(&self, game: Game) -> Side {
        self.starter().filter(|_| game.rules().pdn_lets_either_start).unwrap_or(game.rules().first_side)
    }

    /// The ways in which the fields after the number differ from the usual `game`. Each completes the sentence "this
    /// GameType …".
    pub(crate) fn departures(&self, game: Game) -> Vec<String> {
        if self.field(1).is_some() && self.starter().is_none() {
            return vec!["is malformed".into()];
        }
        let (rules, usual, mut found) = (game.rules(), self.first_side(game), Vec::new());
        let starter = self.starter().unwrap_or(usual);
        if starter != usual {
            found.push(format!("lets {starter} start"));
        }
        // The digit is the corner of the first square, as the side that starts sees it.
        let numbers = if (starter == Side::White) == rules.is_numbered_from_white { "N1" } else { "N2" };
        let notations = match starter {
            Side::White => [numbers, "A0", "S0"],
            Side::Black => [numbers, "A3", "S3"],
        };
        let is_usual =
            |notation: &str| notations.iter().any(|usual| usual.starts_with(&notation.to_uppercase()));
        if !self.field(4).is_none_or(is_usual) {
            found.push("numbers the squares from another corner".into());
        }
        if self.field(5).is_some_and(|inverted| (inverted != "0") != rules.is_mirrored) {
            found.push("mirrors the board".into());
        }
        found
    }
}
