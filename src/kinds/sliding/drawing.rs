//! Draws a sliding board as a grid, and chooses the colours of its pieces.

use std::sync::Arc;

use super::frame::{Frame, Squares, each, first};
use super::puzzle::{Names, Sliding};
use super::rows::pieces;
use super::rules::{Position, Shape};
use crate::model::Rgb;
use crate::model::scene::{Block, Colour, Content, Grid, Mark, Spot};
use crate::syntax::Text;
use crate::text::sorting::SharedSort;

/// The colour of the one piece that a goal names.
pub(super) const KEY_COLOUR: Colour = Colour::Chosen(Rgb::from_code(0xcf3832));
/// The colour of a tile that the goal leaves out.
const PLAIN_COLOUR: Colour = Colour::Chosen(Rgb::WHITE);
/// The indices of the palette's colours that are mistaken neither for red nor for the tint of a goal.
const CALM_COLOURS: [usize; 6] = [1, 2, 0, 6, 4, 7];

/// The `number`th of the colours for pieces that the goal leaves out.
pub(super) fn calm_colour(number: usize) -> Colour {
    Colour::Fixed(CALM_COLOURS[number % CALM_COLOURS.len()])
}

/// Draws the `names` in a tray, and marks the `target` of the key piece. A piece has the colour that `colour_of` gives
/// it, and is a wall if that is `None`. One that is in several parts is drawn as several.
pub(super) fn tray(
    frame: &Frame,
    names: &Names,
    target: Squares,
    colour_of: impl Fn(&Text) -> Option<Colour>,
) -> Grid {
    let mut spots = vec![Spot::from(Content::Empty); frame.len()];
    for (name, mut squares) in pieces(names) {
        while squares != 0 {
            let part = frame.without_walls().region(first(squares), squares);
            let block = colour_of(name).map(|colour| Arc::new(block(frame, name, part, colour)));
            for square in each(part) {
                let piece =
                    block.clone().map(|block| Content::Block { block, is_first: square == first(part) });
                spots[usize::from(square)] = piece.unwrap_or_else(|| Content::Wall(name.clone())).into();
            }
            squares &= !part;
        }
    }
    each(target & frame.without_walls().floor)
        .for_each(|square| spots[usize::from(square)].mark = Some(Mark::Goal));
    Grid { rows: spots.chunks(frame.width.into()).map(Vec::from).collect(), is_tray: true, ..Grid::default() }
}

pub(super) fn block(frame: &Frame, name: &Text, squares: Squares, colour: Colour) -> Block {
    let (top, left) = frame.place(first(squares));
    let offset =
        |(row, column): (u8, u8)| (i32::from(row) - i32::from(top), i32::from(column) - i32::from(left));
    Block {
        text: name.clone(),
        colour,
        squares: each(squares).map(|square| offset(frame.place(square))).collect(),
    }
}

impl Sliding {
    /// The piece that the goal names, if it names only one.
    pub(super) fn key_piece(&self) -> Option<usize> {
        self.rules.homes().next().filter(|_| self.rules.homes().count() == 1).map(|(piece, _)| piece)
    }

    /// Tiles are coloured by their rows in the goal, other blocks by their shapes, and cars in turn.
    fn colour(&self, name: &Text) -> Option<Colour> {
        let (rules, pieces) = (&self.rules, &self.rules.pieces);
        let index = pieces.iter().position(|piece| piece.name == name)?;
        let mut shapes: Vec<Shape> = pieces.iter().map(|piece| piece.shape).collect();
        shapes.sort_ascending();
        shapes.dedup();
        Some(match (pieces[index].home, &shapes[..]) {
            _ if self.key_piece() == Some(index) => KEY_COLOUR,
            _ if rules.are_cars => calm_colour(index),
            (Some(home), [_]) => Colour::Fixed(rules.frame.place(home).0.into()),
            (None, [_]) => PLAIN_COLOUR,
            _ => calm_colour(shapes.partition_point(|&shape| shape < pieces[index].shape)),
        })
    }

    /// The board in `position`. `moved` is the piece that the last step has moved.
    pub(super) fn grid(&self, position: &Position, moved: Option<usize>) -> Grid {
        let mut grid = self.with_names(&self.board(position));
        for square in moved.into_iter().flat_map(|piece| each(self.rules.squares(position, piece))) {
            let (row, column) = self.rules.frame.place(square);
            grid.rows[usize::from(row)][usize::from(column)].moved = true;
        }
        grid
    }

    pub(super) fn goal_grid(&self) -> Grid {
        self.with_names(&self.goal(true))
    }

    fn with_names(&self, names: &Names) -> Grid {
        let key = self.key_piece().map(|piece| &self.rules.pieces[piece]);
        let target = key.and_then(|key| Some(key.shape.at(key.home?))).unwrap_or(0);
        tray(&self.rules.frame, names, target, |name| self.colour(name))
    }
}
