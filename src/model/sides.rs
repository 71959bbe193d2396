//! The two sides of a game, and the three ways in which it can end.

use std::fmt;

use crate::text::words::{Words, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub fn for_readers(self, words: &Words) -> String {
        say!(words, ["side-white", "side-black"][self as usize])
    }

    pub const ALL: [Side; 2] = [Side::White, Side::Black];
    pub const NAMES: [&str; 2] = ["white", "black"];

    pub fn of(white: bool) -> Side {
        if white { Side::White } else { Side::Black }
    }

    pub fn other(self) -> Side {
        Side::of(self == Side::Black)
    }

    /// The change of rank when a piece of this side steps forward.
    pub fn forward(self) -> i8 {
        match self {
            Side::White => 1,
            Side::Black => -1,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

/// How a game ends if both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum GameOutcome {
    /// White wins.
    White,
    /// Black wins.
    Black,
    /// Neither side can force a win.
    Draw,
}

impl GameOutcome {
    pub(crate) const ALL: [Self; 3] = [Self::White, Self::Black, Self::Draw];

    pub(crate) fn win_for(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }

    pub(crate) fn winner(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self == Self::win_for(side))
    }

    /// The outcome's name in JSON and in snapshots.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
            Self::Draw => "draw",
        }
    }

    /// The outcome as a clause for a message.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::White => "White wins",
            Self::Black => "Black wins",
            Self::Draw => "it is a draw",
        }
    }
}

/// What the solving side of a game plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Objective {
    Win,
    Draw,
    /// A gain in material.
    Gain,
}

/// The word is both the noun and the verb.
impl fmt::Display for Objective {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Gain => "gain",
        })
    }
}
