//! A position as a grid or a graph, which the terminal, pictures and editors all show.

use super::Cost;
use crate::syntax::Text;

pub enum Scene<'a> {
    Grid(Grid),
    Graph(Map<'a>),
}

#[derive(Clone, Default)]
pub struct Grid {
    pub rows: Vec<Vec<Spot>>,
    /// Names down the left side and along the bottom; empty if the grid has none.
    pub row_names: Vec<Text>,
    pub column_names: Vec<Text>,
}

#[derive(Clone, Default)]
pub struct Spot {
    pub content: Content,
    /// The last step changed it.
    pub moved: bool,
    /// What steps call it, where that is not its row and column.
    pub number: Option<u32>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Content {
    /// No part of the board.
    #[default]
    Gap,
    /// A square with nothing on it.
    Empty,
    /// Tiles with the same text have the same colour.
    Tile {
        text: Text,
        colour: usize,
    },
    Piece {
        white: bool,
        king: bool,
    },
}

impl From<Content> for Spot {
    fn from(content: Content) -> Self {
        Self { content, ..Self::default() }
    }
}

pub struct Map<'a> {
    pub nodes: &'a [Text],
    /// The nodes visited, each with the cost so far.
    pub route: Vec<(u32, Cost)>,
}
