//! A puzzle's rules as data, which a page can play without knowing them.

use std::ops::Not;

use serde::Serialize;

use crate::syntax::Text;

/// The number of a spot in its grid, in reading order and without the gaps.
pub type Site = usize;

pub enum Play {
    /// By the moves of its instructions, until the board meets a goal.
    Turns {
        goals: Vec<Pattern>,
        /// A goal also counts when it is turned by these permutations, as often and in any order.
        up_to: Vec<Vec<Site>>,
    },
    /// Each row is a queue. A step takes the tiles of its name from their fronts, until none is left.
    Queues,
    /// From the first of these.
    States(Vec<State>),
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
    #[serde(skip_serializing_if = "String::is_empty")]
    pub says: String,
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
        size_of::<Self>() + self.says.len() + self.moves.iter().map(of_move).sum::<usize>()
    }
}
