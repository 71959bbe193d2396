//! A position as a grid, a graph or a maze, which the terminal, pictures and editors all show.

use super::colour::Rgb;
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
    /// Names down the left side and along the bottom; empty if the grid has none.
    pub row_names: Vec<Text>,
    pub column_names: Vec<Text>,
    /// Its squares alternate in colour, from a dark one at the bottom left unless it is mirrored.
    pub is_chequered: bool,
    pub is_mirrored: bool,
    /// Where one piece makes every step: the places that it stands on in each.
    pub trail: Vec<Vec<Place>>,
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

    /// Moves name its squares by number, so that readers need no coordinates.
    pub fn is_numbered(&self) -> bool {
        self.is_chequered && self.spots().any(|(_, spot)| spot.number.is_some())
    }

    pub fn without_names(self) -> Self {
        Self { row_names: Vec::new(), column_names: Vec::new(), ..self }
    }

    /// Its spots but for the gaps.
    pub fn sites(&self) -> impl Iterator<Item = (Place, &Spot)> {
        self.spots().filter(|(_, spot)| spot.content != Content::Gap)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// The goal is about this spot.
    Goal,
    /// The piece on it is the one to move.
    Mover,
}

#[derive(Clone, Default)]
pub struct Spot {
    pub content: Content,
    /// The last step changed it.
    pub moved: bool,
    /// What steps call it, where that is not its row and column.
    pub number: Option<u32>,
    pub mark: Option<Mark>,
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
        colour: Colour,
    },
    Piece {
        white: bool,
        king: bool,
    },
}

impl Content {
    /// As a `board` writes it.
    pub fn piece_letter(white: bool, king: bool) -> &'static str {
        [["b", "B"], ["w", "W"]][usize::from(white)][usize::from(king)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    /// The one with this number, of those that a picture or a terminal has.
    Numbered(usize),
    /// The same, where it stands for the tile's row of the goal, so that no pack may choose another.
    OfRow(usize),
    Chosen(Rgb),
}

impl From<Content> for Spot {
    fn from(content: Content) -> Self {
        Self { content, ..Self::default() }
    }
}

pub struct Map<'a> {
    pub nodes: &'a [Text],
    /// From, to and cost. Only a picture needs them, and they may be millions.
    pub arcs: Box<dyn Fn() -> Vec<(usize, usize, Cost)> + 'a>,
    pub start: u32,
    pub is_target: &'a [bool],
    /// In millionths, for each node; or empty.
    pub estimates: &'a [u64],
    /// For each node; or empty.
    pub places: &'a [Option<Coordinates>],
    pub route: Route,
}

/// The nodes visited, each with the cost so far. A search labels each step with the same number.
pub type Route = Vec<(u32, Cost)>;

/// Rightward and upward, in millionths of the author's unit.
pub type Coordinates = [i64; 2];
