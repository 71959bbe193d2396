//! What a composition asks for.

use super::rules::Position;
use crate::model::{GameOutcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// `goal win`: the side to move wins as quickly as it can, in at most so many moves.
    QuickestWin(Option<u16>),
    /// A study: this side wins, whoever is to move and however long it takes.
    Win(Side),
    /// A study: neither side wins.
    Draw,
}

impl Goal {
    pub fn is_study(self) -> bool {
        !matches!(self, Goal::QuickestWin(_))
    }

    pub fn statement(self) -> String {
        match self {
            Goal::QuickestWin(None) => "goal win".into(),
            Goal::QuickestWin(Some(moves)) => format!("goal win in {moves}"),
            Goal::Win(side) => format!("goal {} wins", Side::NAMES[side as usize]),
            Goal::Draw => "goal draw".into(),
        }
    }

    /// Who solves it, and what each of that side's moves must keep.
    pub(super) fn aim(self, start: &Position) -> Aim {
        match self {
            Goal::QuickestWin(_) => Aim::Win(mover(start)),
            Goal::Win(side) => Aim::Win(side),
            Goal::Draw => Aim::Hold(mover(start)),
        }
    }
}

/// What one side plays for. Each takes one proof, where a draw takes two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Win(Side),
    /// Not to lose.
    Hold(Side),
}

impl Aim {
    pub fn side(self) -> Side {
        let (Aim::Win(side) | Aim::Hold(side)) = self;
        side
    }

    /// What the other side achieves if this fails.
    pub fn opposite(self) -> Aim {
        match self {
            Aim::Win(side) => Aim::Hold(side.other()),
            Aim::Hold(side) => Aim::Win(side.other()),
        }
    }

    /// The index of its side's first move in a line from `start`.
    pub fn first_step(self, start: &Position) -> usize {
        usize::from(self.side() != mover(start))
    }
}

pub fn mover(position: &Position) -> Side {
    Side::of(position.white_to_move)
}

pub fn win_for(side: Side) -> GameOutcome {
    match side {
        Side::White => GameOutcome::White,
        Side::Black => GameOutcome::Black,
    }
}
