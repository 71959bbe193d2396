//! The games of draughts, each a row of data. No other code tells one game from another.

use super::bitboard::Geometry;
use crate::kinds::checkers::board::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    English,
    International,
}

pub struct Rules {
    /// What `rules` calls it.
    pub name: &'static str,
    /// What stands before "draughts" within a sentence.
    pub adjective: &'static str,
    pub geometry: Geometry,
    /// Who starts a game.
    pub first_side: Side,
    pub men_capture_backward: bool,
    /// Kings step and capture over any number of free squares.
    pub kings_fly: bool,
    pub priority: CapturePriority,
    /// Its number in PDN's `GameType` tag.
    pub pdn_game_type: &'static str,
    /// How PDN writes a win for the first side, a win for the other, and a draw.
    pub pdn_results: [&'static str; 3],
}

/// Which of several captures must be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CapturePriority {
    Any,
    MostPieces,
}

const ENGLISH: Rules = Rules {
    name: "english",
    adjective: "English",
    geometry: Geometry::new(8),
    first_side: Side::Black,
    men_capture_backward: false,
    kings_fly: false,
    priority: CapturePriority::Any,
    pdn_game_type: "21",
    pdn_results: ["1-0", "0-1", "1/2-1/2"],
};

const INTERNATIONAL: Rules = Rules {
    name: "international",
    adjective: "international",
    geometry: Geometry::new(10),
    first_side: Side::White,
    men_capture_backward: true,
    kings_fly: true,
    priority: CapturePriority::MostPieces,
    pdn_game_type: "20",
    pdn_results: ["2-0", "0-2", "1-1"],
};

impl Game {
    pub const ALL: [Game; 2] = [Game::English, Game::International];

    /// In the order of [`Self::ALL`].
    pub const NAMES: [&str; Self::ALL.len()] = {
        let (mut names, mut index) = ([""; Self::ALL.len()], 0);
        while index < names.len() {
            names[index] = Self::ALL[index].rules().name;
            index += 1;
        }
        names
    };

    #[inline(always)]
    pub const fn rules(self) -> &'static Rules {
        match self {
            Game::English => &ENGLISH,
            Game::International => &INTERNATIONAL,
        }
    }

    #[inline(always)]
    pub const fn geometry(self) -> &'static Geometry {
        &self.rules().geometry
    }
}
