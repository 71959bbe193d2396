//! The variants of draughts, each described by one [`Rules`] value. No other code matches on the variant.

use super::bitboard::Geometry;
use super::priority::Criterion::{self, ByKing, EarliestKing, MostKings, MostPieces};
use crate::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    English,
    International,
    Russian,
    Brazilian,
    Pool,
    Italian,
    Spanish,
    Czech,
}

pub struct Rules {
    /// The game's name in a `rules` statement.
    pub name: &'static str,
    /// The word before "draughts" in the middle of a sentence, such as "English" or "pool".
    pub adjective: &'static str,
    pub geometry: Geometry,
    /// The side that moves first in a game.
    pub first_side: Side,
    pub men_capture_backward: bool,
    pub men_capture_kings: bool,
    /// Whether kings *fly*: they move and capture over any number of free squares. Other kings are called *short*.
    pub kings_fly: bool,
    /// Whether a man that reaches the far row in the middle of a capture goes on as a king.
    pub crowns_in_passing: bool,
    /// The criteria that decide which of several captures is compulsory. The first one that tells two captures apart
    /// decides.
    pub priority: &'static [Criterion],
    /// Whether the board is mirrored, so that `a1` is a light square.
    pub is_mirrored: bool,
    /// Whether square 1 is at the bottom right as White sees it, rather than at the top left.
    pub is_numbered_from_white: bool,
    /// Whether moves are written with squares such as `c3`, rather than with numbers.
    pub is_algebraic: bool,
    /// The separator between the squares of a capture.
    pub capture_mark: &'static str,
    /// The game's number in PDN's `GameType` tag.
    pub pdn_game_type: &'static str,
    /// Whether PDN also defines a long form of that tag in which the other side starts.
    pub pdn_lets_either_start: bool,
    /// How PDN writes a win for the first side, a win for the other, and a draw.
    pub pdn_results: [&'static str; 3],
}

const ENGLISH: Rules = Rules {
    name: "english",
    adjective: "English",
    geometry: Geometry::new(8),
    first_side: Side::Black,
    men_capture_backward: false,
    men_capture_kings: true,
    kings_fly: false,
    crowns_in_passing: false,
    priority: &[],
    is_mirrored: false,
    is_numbered_from_white: false,
    is_algebraic: false,
    capture_mark: "x",
    pdn_game_type: "21",
    pdn_lets_either_start: false,
    pdn_results: ["1-0", "0-1", "1/2-1/2"],
};

const INTERNATIONAL: Rules = Rules {
    name: "international",
    adjective: "international",
    geometry: Geometry::new(10),
    first_side: Side::White,
    men_capture_backward: true,
    kings_fly: true,
    priority: &[MostPieces],
    pdn_game_type: "20",
    pdn_results: ["2-0", "0-2", "1-1"],
    ..ENGLISH
};

const RUSSIAN: Rules = Rules {
    name: "russian",
    adjective: "Russian",
    first_side: Side::White,
    men_capture_backward: true,
    kings_fly: true,
    crowns_in_passing: true,
    is_algebraic: true,
    capture_mark: ":",
    pdn_game_type: "25",
    ..ENGLISH
};

const BRAZILIAN: Rules = Rules {
    name: "brazilian",
    adjective: "Brazilian",
    first_side: Side::White,
    men_capture_backward: true,
    kings_fly: true,
    priority: &[MostPieces],
    is_algebraic: true,
    pdn_game_type: "26",
    ..ENGLISH
};

const POOL: Rules = Rules {
    name: "pool",
    adjective: "pool",
    men_capture_backward: true,
    kings_fly: true,
    pdn_game_type: "23",
    pdn_lets_either_start: true,
    ..ENGLISH
};

const ITALIAN: Rules = Rules {
    name: "italian",
    adjective: "Italian",
    first_side: Side::White,
    men_capture_kings: false,
    priority: &[MostPieces, ByKing, MostKings, EarliestKing],
    is_mirrored: true,
    pdn_game_type: "22",
    ..ENGLISH
};

const SPANISH: Rules = Rules {
    name: "spanish",
    adjective: "Spanish",
    first_side: Side::White,
    kings_fly: true,
    priority: &[MostPieces, MostKings],
    is_mirrored: true,
    is_numbered_from_white: true,
    pdn_game_type: "24",
    ..ENGLISH
};

const CZECH: Rules = Rules {
    name: "czech",
    adjective: "Czech",
    first_side: Side::White,
    kings_fly: true,
    priority: &[ByKing],
    is_algebraic: true,
    pdn_game_type: "29",
    ..ENGLISH
};

impl Rules {
    /// How many rows a man can lose with one jump.
    pub(crate) fn retreat_per_jump(&self) -> u8 {
        if self.men_capture_backward { 2 } else { 0 }
    }

    /// Whether the capture of most pieces is compulsory before any other rule applies.
    pub(crate) fn must_take_most(&self) -> bool {
        self.priority.first() == Some(&MostPieces)
    }
}

impl Game {
    pub const ALL: [Game; 8] = [
        Game::English,
        Game::International,
        Game::Russian,
        Game::Brazilian,
        Game::Pool,
        Game::Italian,
        Game::Spanish,
        Game::Czech,
    ];

    /// The games' names, in the order of [`Self::ALL`].
    pub const NAMES: [&str; Self::ALL.len()] = {
        let (mut names, mut index) = ([""; Self::ALL.len()], 0);
        while index < names.len() {
            names[index] = Self::ALL[index].rules().name;
            index += 1;
        }
        names
    };

    /// The game that a `rules` statement calls exactly `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.rules().name == name)
    }

    #[inline(always)]
    pub const fn rules(self) -> &'static Rules {
        match self {
            Game::English => &ENGLISH,
            Game::International => &INTERNATIONAL,
            Game::Russian => &RUSSIAN,
            Game::Brazilian => &BRAZILIAN,
            Game::Pool => &POOL,
            Game::Italian => &ITALIAN,
            Game::Spanish => &SPANISH,
            Game::Czech => &CZECH,
        }
    }

    #[inline(always)]
    pub const fn geometry(self) -> &'static Geometry {
        &self.rules().geometry
    }
}
