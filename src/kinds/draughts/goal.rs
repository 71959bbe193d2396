//! What a composition asks for.

use super::rules::{Game, Position, Target};
use crate::model::{Objective, Side};

/// The most material that `goal gain` may ask for. No position has that much to gain.
pub const MAX_GAIN: u16 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// `goal win`: the side to move wins as quickly as it can. The number is the limit `N` of `goal win in N`.
    QuickestWin(Option<u16>),
    /// `goal gain N in M`: the side to move gains as much material as `men` men, as quickly as it can.
    Gain { men: u16, within: u16 },
    /// A study: this side wins, whoever is to move and however long it takes.
    Win(Side),
    /// A study: neither side wins.
    Draw,
}

impl Goal {
    pub fn is_study(self) -> bool {
        matches!(self, Goal::Win(_) | Goal::Draw)
    }

    pub fn objective(self) -> Objective {
        match self {
            Goal::QuickestWin(_) | Goal::Win(_) => Objective::Win,
            Goal::Gain { .. } => Objective::Gain,
            Goal::Draw => Objective::Draw,
        }
    }

    /// The most moves that the solver may take, if the goal says so.
    pub fn limit(self) -> Option<u16> {
        match self {
            Goal::QuickestWin(limit) => limit,
            Goal::Gain { within, .. } => Some(within),
            Goal::Win(_) | Goal::Draw => None,
        }
    }

    /// The lead in material that the solver has to reach from `start`, if the goal is a gain.
    pub(super) fn target(self, game: Game, start: &Position) -> Option<Target> {
        if let Goal::Gain { men, .. } = self { Some(Target::of_gain(game.rules(), start, men)) } else { None }
    }

    /// The `goal` statement that declares this goal.
    pub fn statement(self) -> String {
        match self {
            Goal::QuickestWin(None) => "goal win".into(),
            Goal::QuickestWin(Some(moves)) => format!("goal win in {moves}"),
            Goal::Gain { men, within } => format!("goal gain {men} in {within}"),
            Goal::Win(side) => format!("goal {} wins", Side::NAMES[side as usize]),
            Goal::Draw => "goal draw".into(),
        }
    }

    /// The side that has to solve the composition, and what each of its moves must preserve.
    pub(super) fn aim(self, start: &Position) -> Aim {
        match self {
            Goal::QuickestWin(_) | Goal::Gain { .. } => Aim::Win(mover(start)),
            Goal::Win(side) => Aim::Win(side),
            Goal::Draw => Aim::Hold(mover(start)),
        }
    }
}

/// What one side plays for. An aim is settled by one proof, whereas a draw needs one for each side. A gain
/// is a win in the variant of the game that has its [`Target`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Win(Side),
    /// The side draws or wins.
    Hold(Side),
}

impl Aim {
    pub(super) fn side(self) -> Side {
        let (Aim::Win(side) | Aim::Hold(side)) = self;
        side
    }

    /// The aim that the other side achieves exactly when this aim fails.
    pub(crate) fn opposite(self) -> Aim {
        match self {
            Aim::Win(side) => Aim::Hold(side.other()),
            Aim::Hold(side) => Aim::Win(side.other()),
        }
    }

    /// The index of the first move by the aim's side in a line from `start`: 0 or 1.
    pub(super) fn first_step(self, start: &Position) -> usize {
        usize::from(self.side() != mover(start))
    }
}

pub(super) fn mover(position: &Position) -> Side {
    Side::of(position.white_to_move)
}
