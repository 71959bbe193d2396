//! A board of single tiles with one gap, as the solvers for such boards see it.

use crate::kinds::sliding::frame::{Frame, Square, Squares, each, first, mapped, only};

/// Stands for the tile of the gap or of a wall. It is greater than any tile.
const NO_TILE: u8 = u8::MAX;

/// Tiles are numbered in the dictionary order of their steps.
#[derive(Clone)]
pub(crate) struct Board {
    pub frame: Frame,
    /// The tile on each square.
    pub tiles: Vec<u8>,
    pub gap: Square,
    /// The square on which the goal has each tile, if it names the tile.
    pub homes: Vec<Option<Square>>,
}

impl Board {
    /// `squares` has the square of each tile. They must cover all of the floor but one square.
    pub(crate) fn new(frame: Frame, squares: &[Square], homes: Vec<Option<Square>>) -> Self {
        let mut tiles = vec![NO_TILE; frame.len()];
        (0..).zip(squares).for_each(|(tile, &square)| tiles[usize::from(square)] = tile);
        let gap = first(frame.floor & !squares.iter().copied().map(only).sum::<Squares>());
        Self { frame, tiles, gap, homes }
    }

    /// The square of each tile.
    pub(super) fn squares(&self) -> Vec<Square> {
        let mut squares = vec![0; self.homes.len()];
        for square in each(self.frame.floor & !only(self.gap)) {
            squares[usize::from(self.tiles[usize::from(square)])] = square;
        }
        squares
    }

    /// The square that the goal has for the tile on `square`, if there is a tile and the goal names it.
    pub(super) fn home_of(&self, square: Square) -> Option<Square> {
        *self.homes.get(usize::from(self.tiles[usize::from(square)]))?
    }

    /// Slides the tile on `square`, which is beside the gap, and returns that tile.
    pub(crate) fn slide(&mut self, square: Square) -> u8 {
        self.tiles.swap(square.into(), self.gap.into());
        self.tiles[usize::from(std::mem::replace(&mut self.gap, square))]
    }

    /// The squares on which the goal has a tile.
    pub(super) fn goal_squares(&self) -> Squares {
        self.homes.iter().flatten().copied().map(only).sum()
    }

    /// The squares on which the gap may be in a goal.
    pub(super) fn last_gaps(&self) -> Squares {
        self.frame.floor & !self.goal_squares()
    }

    /// The frame's symmetries that map the squares of the goal onto themselves, from the identity on.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Vec<Square>> {
        self.frame
            .symmetries()
            .filter(|symmetry| mapped(self.goal_squares(), symmetry) == self.goal_squares())
    }
}
