//! A puzzle's rules as data, which a page can play without knowing them.

use std::ops::Not;

use serde::Serialize;

use super::game::{GameOutcome, Side};
use crate::search::Cost;
use crate::syntax::Text;

/// The number of a spot in its grid, in reading order and without the gaps.
pub type Site = usize;

pub enum Play<'a> {
    /// By the moves of its instructions, until the board meets a goal.
    Turns {
        goals: Vec<Pattern>,
        /// A goal also counts when it is turned by these permutations, as often and in any order.
        up_to: Vec<Vec<Site>>,
        /// Every way of meeting a goal with the board's tiles: the sites that matter, each with its tile.
        solved_boards: Box<dyn Iterator<Item = Vec<(Site, &'a Text)>> + 'a>,
    },
    /// Each row is a queue. A step takes the tiles of its name from their fronts, until none is left.
    Queues,
    /// Every position is listed with its moves. Play starts at the first.
    States(Vec<State>),
    /// The player walks from `start` to any of the `targets`.
    Walk {
        start: Site,
        targets: Vec<Site>,
        /// For each site, the sites that it leads to, each with the cost of going there.
        ways: Vec<Vec<(Site, Cost)>>,
        /// The player chooses a direction, as in a maze, instead of a node by its name.
        directions: bool,
    },
}

/// What a board must show to meet a goal.
#[derive(Default)]
pub struct Pattern {
    /// These tiles stand on these sites.
    pub tiles: Vec<(Site, Text)>,
    /// The sites of each group hold one and the same tile.
    pub groups: Vec<Vec<Site>>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct State {
    /// A move that has several paths is here once for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<PieceMove>,
    /// Its move is not the reader's, and is made at once.
    #[serde(rename = "reply", skip_serializing_if = "Not::not")]
    pub is_reply: bool,
    /// A right move, where it is not the solution's next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    #[serde(rename = "solved", skip_serializing_if = "Not::not")]
    pub is_solved: bool,
    /// Why play ends here.
    #[serde(rename = "says", skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

/// Why play against the defence ends. The page words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    NoMoveLeft(Side),
    /// The line is over, and this is the proved outcome of its last position.
    LineEnds(Option<GameOutcome>),
    /// The reader has left the line with a move that wins too, and the tree does not follow it.
    WinsToo,
    /// The same, in a study that is a draw.
    DrawsToo,
    /// The move keeps the win, but perhaps only by coming back to the same position.
    Detour,
    Slower,
    OnlyDraws,
    Loses,
    /// The move does not win. Whether it draws or loses is not known.
    DoesNotWin,
    DoesNotWinIn(u16),
    /// Nothing is known about the move, except that it is not the solution's.
    Unproved,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PieceMove {
    pub name: Text,
    /// Every site that the piece stands on.
    pub path: Vec<Site>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub takes: Vec<Site>,
    #[serde(skip_serializing_if = "Not::not")]
    pub crowns: bool,
    /// The state that it leads to.
    pub next: usize,
}

impl State {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_move =
            |step: &PieceMove| size_of_val(step) + (step.path.len() + step.takes.len()) * size_of::<Site>();
        size_of::<Self>() + self.moves.iter().map(of_move).sum::<usize>()
    }
}
