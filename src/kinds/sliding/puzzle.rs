//! A checked sliding puzzle.

use std::sync::Arc;

use super::frame::{Square, Squares, each, mapped};
use super::rules::{Position, Rules, Shape};
use super::tiles::Board;
use crate::syntax::Text;
use crate::text::sorting::SharedSort;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sliding {
    pub rules: Arc<Rules>,
    pub start: Position,
}

/// For each square, the name of the piece or the wall on it.
pub(super) type Names<'a> = Vec<Option<&'a Text>>;

/// A board without the names of its pieces: the squares of each piece, and those that it has in the goal, or none.
pub(super) type Outline = Vec<(Squares, Squares)>;

impl Sliding {
    pub(super) fn with_start(&self, start: Position) -> Self {
        Self { rules: self.rules.clone(), start }
    }

    /// The position as a board of tiles. The puzzle must be [of tiles](Rules::is_of_tiles).
    pub(super) fn tiles(&self, position: &Position) -> Board {
        Board::new(self.rules.frame, position, self.rules.pieces.iter().map(|piece| piece.home).collect())
    }

    pub(super) fn board(&self, position: &Position) -> Names<'_> {
        self.names(position.iter().copied().enumerate(), true)
    }

    pub(super) fn goal(&self, has_walls: bool) -> Names<'_> {
        self.names(self.rules.homes(), has_walls)
    }

    fn names(&self, corners: impl Iterator<Item = (usize, Square)>, has_walls: bool) -> Names<'_> {
        let Rules { frame, pieces, walls, .. } = &*self.rules;
        let walls = walls.iter().filter(|_| has_walls).map(|(name, squares)| (name, *squares));
        let mut names = vec![None; frame.len()];
        for (name, squares) in
            walls.chain(corners.map(|(piece, at)| (&pieces[piece].name, pieces[piece].shape.at(at))))
        {
            each(squares).for_each(|square| names[usize::from(square)] = Some(name));
        }
        names
    }

    /// The reflections and turns of the board that leave its walls and the outlines of its goal as they are.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Vec<Square>> {
        let goal =
            Vec::from_iter(self.rules.homes().map(|(piece, home)| self.rules.pieces[piece].shape.at(home)));
        let keeps_goal =
            move |symmetry: &Vec<_>| goal.iter().all(|&squares| goal.contains(&mapped(squares, symmetry)));
        self.rules.frame.symmetries().filter(keeps_goal)
    }

    /// What this puzzle has in common with those that differ from it only in their names, or by a symmetry.
    pub(super) fn outline(&self) -> Outline {
        let image = |symmetry: Vec<Square>| {
            let at = |shape: Shape, corner| mapped(shape.at(corner), &symmetry);
            let pieces = self.rules.pieces.iter().zip(&self.start);
            let mut outline = Outline::from_iter(pieces.map(|(piece, &here)| {
                (at(piece.shape, here), piece.home.map_or(0, |home| at(piece.shape, home)))
            }));
            outline.sort_ascending();
            outline
        };
        self.symmetries().map(image).min().expect("the identity is a symmetry")
    }
}
