//! A puzzle's rules as data, which a page can play without knowing them.

use std::ops::Not;

use serde::Serialize;

use super::sides::{GameOutcome, Objective, Side};
use crate::search::Cost;
use crate::syntax::Text;

/// The index of a spot in its grid, counted in reading order and skipping the gaps. In a graph, the index of a node.
pub type Site = usize;

pub enum Play<'a> {
    /// The player makes the moves that the puzzle's instructions list, until the board meets a goal.
    Turns {
        goals: Vec<Pattern>,
        /// A goal is also met by its image under any sequence of these permutations.
        up_to: Vec<Vec<Site>>,
        /// Every way of meeting a goal with the board's tiles. Each lists the sites that matter, with their tiles.
        solved_boards: Box<dyn Iterator<Item = Vec<(Site, &'a Text)>> + 'a>,
    },
    /// Each row is a queue. A step names a tile, and removes it from every queue that has it at the front. The puzzle
    /// is solved when all the queues are empty.
    Queues,
    /// The player slides pieces into the empty squares of a tray.
    Slides(Tray),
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

#[derive(Serialize)]
pub struct Tray {
    pub width: usize,
    pub height: usize,
    pub walls: Vec<Site>,
    pub pieces: Vec<SlidingPiece>,
    pub metric: Metric,
}

/// A piece in a tray. Its site is that of its first square in reading order.
#[derive(Serialize)]
pub struct SlidingPiece {
    pub name: Text,
    /// What to add to the piece's site to get each of its squares.
    pub offsets: Vec<usize>,
    /// The letters of the directions in which it may move.
    pub directions: String,
    /// The site that it must reach, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Site>,
}

/// How far a sliding piece may go in one step.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// One square.
    Steps,
    /// Any distance in a straight line.
    Slides,
    /// Any way, also round corners.
    Routes,
}

impl Metric {
    pub const ALL: [Self; 3] = [Self::Steps, Self::Slides, Self::Routes];
    pub const NAMES: [&str; 3] = ["steps", "slides", "routes"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// One position of a puzzle whose positions are all listed.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct State {
    /// The legal moves. A move that the piece can make by several paths is listed once for each path.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<PieceMove>,
    /// It is the defence's turn, so the page makes a move at once: the first, until the reader asks for the next.
    #[serde(rename = "reply", skip_serializing_if = "Not::not")]
    pub is_reply: bool,
    /// A correct move, for a position where the solution does not supply the next move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    #[serde(rename = "solved", skip_serializing_if = "Not::not")]
    pub is_solved: bool,
    /// Why play ends in this position, if it does.
    #[serde(skip)]
    pub ending: Option<Ending>,
}

/// Why play against the defence ends. The page words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Ending {
    NoMoveLeft(Side),
    /// This side has gained the material that the task asks for.
    Gained(Side),
    /// The line is over, and this is the proved outcome of its last position.
    LineEnds(Option<GameOutcome>),
    /// The author's line is over, but the puzzle is proved to have no solution.
    LineIsRefuted,
    /// The reader has left the line with a move that does as well, and the tree does not follow it.
    AsGood(Objective),
    /// The move keeps the win, but perhaps only by coming back to the same position.
    Detour,
    /// The move keeps the win, but another wins sooner.
    Slower,
    /// The move keeps the win, but not within the task's limit, which is this number of moves.
    WinsTooLate(u16),
    OnlyDraws,
    Loses,
    /// The move does not win. Whether it draws or loses is not known.
    DoesNotWin,
    /// The move does not win within the task's limit, which is this number of moves. It may or may not win later.
    DoesNotWinIn(u16),
    /// The move does not make the gain within the task's limit, which is this number of moves.
    DoesNotGainIn(u16),
    /// Another move wins sooner. Whether this one wins at all is not known.
    NotQuickest,
    /// Nothing is known about the move, except that it is not the solution's.
    Unproved,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct PieceMove {
    pub name: Text,
    /// The sites that the piece visits, from its start to its destination.
    pub path: Vec<Site>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub takes: Vec<Site>,
    #[serde(skip_serializing_if = "Not::not")]
    pub crowns: bool,
    /// The index of the state that the move leads to.
    pub next: usize,
}

impl State {
    /// The memory that the state takes, with its moves.
    pub fn bytes(&self) -> usize {
        let of_move =
            |step: &PieceMove| size_of_val(step) + (step.path.len() + step.takes.len()) * size_of::<Site>();
        size_of::<Self>() + self.moves.iter().map(of_move).sum::<usize>()
    }
}
