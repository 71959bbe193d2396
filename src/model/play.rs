//! A puzzle's rules as data, which a page can play without knowing them.

use std::ops::Not;

use serde::Serialize;

use crate::syntax::Text;

/// The number of a spot in its grid, in reading order and without the gaps.
pub type Site = usize;

pub enum Play {
    /// By the moves of its instructions, until the tiles of any one of these stand on their sites.
    Patterns(Vec<Vec<(Site, Text)>>),
    /// Each row is a queue. A step takes the tiles of its name from their fronts, until none is left.
    Queues,
    /// From the first of these.
    States(Vec<State>),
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
