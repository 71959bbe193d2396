//! A position as a grid, a graph or a maze, which the terminal, pictures and editors all show.

use std::sync::Arc;

use super::colour::Rgb;
use super::design::{Design, Rank};
use super::maze::Maze;
use crate::search::Cost;
use crate::syntax::Text;

pub enum Scene<'a> {
    Grid(Grid),
    Graph(Map<'a>),
    Maze(&'a Maze, Route),
}

impl Scene<'_> {
    /// The rows of a checkers board, with a letter for each piece and `.` for any other square.
    pub fn piece_letters(&self) -> Vec<String> {
        let Scene::Grid(grid) = self else { return Vec::new() };
        let letter = |spot: &Spot| match spot.content {
            Content::Piece { white, king } => Content::piece_letter(white, king),
            _ => ".",
        };
        grid.rows.iter().map(|row| row.iter().map(letter).collect()).collect()
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    pub rows: Vec<Vec<Spot>>,
    /// The names down the left side and along the bottom. They are empty if the grid has none.
    pub row_names: Vec<Text>,
    pub column_names: Vec<Text>,
    /// The squares alternate in colour. The bottom left square is dark, or light if the grid `is_mirrored`.
    pub is_chequered: bool,
    pub is_mirrored: bool,
    /// The squares are the floor of a tray, in which blocks slide.
    pub is_tray: bool,
    /// For a puzzle in which one piece makes every step: the places that the piece visits in each step.
    pub trail: Vec<Vec<Place>>,
    /// How pictures show a board of tiles. The terminal keeps to the rows.
    pub design: Arc<Design>,
}

/// A row from the top, and a column from the left.
pub type Place = (usize, usize);

impl Grid {
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn spots(&self) -> impl Iterator<Item = (Place, &Spot)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, spots)| {
            spots.iter().enumerate().map(move |(column, spot)| ((row, column), spot))
        })
    }

    pub fn is_dark(&self, (row, column): Place) -> bool {
        (self.rows.len() - row + column).is_multiple_of(2) == self.is_mirrored
    }

    /// Whether this is a chequered board whose squares are numbered, so that readers need no coordinates.
    pub fn is_numbered(&self) -> bool {
        self.is_chequered && self.spots().any(|(_, spot)| spot.number.is_some())
    }

    pub fn without_names(self) -> Self {
        Self { row_names: Vec::new(), column_names: Vec::new(), ..self }
    }

    /// The spots that are not gaps, in reading order.
    pub fn sites(&self) -> impl Iterator<Item = (Place, &Spot)> {
        self.spots().filter(|(_, spot)| spot.content != Content::Gap)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// The goal puts a condition on this spot.
    Goal,
    /// The piece on this spot is the one to move.
    Mover,
}

#[derive(Clone, Default)]
pub struct Spot {
    pub content: Content,
    /// The last step changed this spot.
    pub moved: bool,
    /// The number by which steps name this spot, if they do not use its row and column.
    pub number: Option<u32>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Content {
    /// A spot that is not part of the board.
    #[default]
    Gap,
    /// A square with nothing on it.
    Empty,
    /// Tiles with the same text have the same colour.
    Tile {
        text: Text,
        colour: Colour,
        rank: Rank,
    },
    Piece {
        white: bool,
        king: bool,
    },
    /// One square of a block. Pictures draw the whole block from its first square in reading order.
    Block {
        block: Arc<Block>,
        is_first: bool,
    },
    /// A square of a tray that nothing can enter, with its name.
    Wall(Text),
}

/// A piece that slides in a tray.
#[derive(PartialEq, Eq)]
pub struct Block {
    pub text: Text,
    pub colour: Colour,
    /// How many rows down and columns to the right each of its squares lies from the first.
    pub squares: Vec<(i32, i32)>,
}

impl Content {
    /// The name of a tile that pictures show without a label.
    pub const BLANK: &str = "_";

    /// A tile whose colour is the `number`th of the palette.
    pub fn numbered_tile(text: Text, number: usize) -> Self {
        Self::Tile { text, colour: Colour::Numbered(number), rank: Rank::default() }
    }

    /// The name of a tile, a block or a wall.
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Tile { text, .. } | Self::Wall(text) => Some(text),
            Self::Block { block, .. } => Some(&block.text),
            Self::Gap | Self::Empty | Self::Piece { .. } => None,
        }
    }

    /// The letter for a piece in a `board` statement.
    pub fn piece_letter(white: bool, king: bool) -> &'static str {
        [["b", "B"], ["w", "W"]][usize::from(white)][usize::from(king)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    /// An index into the palette of the picture or the terminal.
    Numbered(usize),
    /// An index into the palette that carries meaning, such as the tile's row in the goal. A pack must not reassign it.
    Fixed(usize),
    /// A colour that no palette changes, such as one that the author has named.
    Chosen(Rgb),
}

impl From<Content> for Spot {
    fn from(content: Content) -> Self {
        Self { content, ..Self::default() }
    }
}

/// A graph, with a route through it.
pub struct Map<'a> {
    pub nodes: &'a [Text],
    /// Lists the arcs as source, target and cost. They are listed on demand, because only a picture needs them and
    /// there may be millions.
    pub arcs: Box<dyn Fn() -> Vec<(usize, usize, Cost)> + 'a>,
    pub start: u32,
    pub is_target: &'a [bool],
    /// Each node's estimate, in millionths. It is empty if the graph has no estimates.
    pub estimates: &'a [u64],
    /// Each node's coordinates. It is empty if the graph has no `places`.
    pub places: &'a [Option<Coordinates>],
    pub route: Route,
}

/// The nodes that a route visits, each with the cost up to there. A search labels each step with the number of its
/// node.
pub type Route = Vec<(u32, Cost)>;

/// A point's distances to the right and upward, in millionths of the author's unit.
pub type Coordinates = [i64; 2];
