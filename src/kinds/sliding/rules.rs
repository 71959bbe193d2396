//! The pieces of a sliding puzzle, its goal, and the steps that it allows.

use smallvec::SmallVec;

use super::frame::{Direction, Frame, Square, Squares, each, only};
use crate::model::play::Metric;
use crate::syntax::Text;

/// For each piece, its *corner*: the top left square of the least rectangle round it.
pub(super) type Position = SmallVec<[Square; 16]>;
pub(super) type Route = SmallVec<[Direction; 16]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    /// The squares that it covers if its corner is square 0.
    squares: Squares,
    pub width: u8,
    pub height: u8,
}

impl Shape {
    /// The shape of `squares`, which must not be empty, and their corner.
    pub(super) fn of(squares: Squares, frame: &Frame) -> (Self, Square) {
        let places = each(squares).map(|square| frame.place(square));
        let (top, left) =
            places.clone().fold((u8::MAX, u8::MAX), |least, at| (least.0.min(at.0), least.1.min(at.1)));
        let (bottom, right) = places.fold((0, 0), |most, at| (at.0.max(most.0), at.1.max(most.1)));
        let corner = frame.square((top, left));
        (Self { squares: squares >> corner, width: right - left + 1, height: bottom - top + 1 }, corner)
    }

    pub(super) fn at(self, corner: Square) -> Squares {
        self.squares << corner
    }

    pub(super) fn area(self) -> u32 {
        self.squares.count_ones()
    }

    pub(super) fn is_tile(self) -> bool {
        self.squares == 1
    }

    /// The corners at which it lies wholly on the floor.
    pub(super) fn corners(self, frame: &Frame) -> impl Iterator<Item = Square> {
        (0..frame.len() as Square).filter(move |&corner| {
            let (row, column) = frame.place(corner);
            frame.height - row >= self.height
                && frame.width - column >= self.width
                && self.at(corner) & !frame.floor == 0
        })
    }

    /// Its mirror image in the main diagonal, if the frame has room for that.
    pub(super) fn transposed(self, frame: &Frame) -> Option<Self> {
        let image = |square| frame.place(square);
        (self.width <= frame.height && self.height <= frame.width).then(|| Self {
            squares: each(self.squares)
                .map(image)
                .map(|(row, column)| only(frame.square((column, row))))
                .sum(),
            width: self.height,
            height: self.width,
        })
    }
}

/// A piece that can move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub name: Text,
    pub shape: Shape,
    /// Its corner in the goal, if the goal names it.
    pub home: Option<Square>,
}

/// A step, by the index of its piece. Slides compare as their written forms do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slide {
    pub piece: usize,
    pub route: Route,
    /// The piece's corner afterwards.
    pub to: Square,
}

impl Slide {
    pub(super) fn after(&self, position: &Position) -> Position {
        let mut next = position.clone();
        next[self.piece] = self.to;
        next
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Rules {
    pub frame: Frame,
    /// The pieces, in the dictionary order of their steps.
    pub pieces: Vec<Piece>,
    /// The name and the squares of each fixed piece. They are no part of the frame's floor.
    pub walls: Vec<(Text, Squares)>,
    pub are_cars: bool,
    pub metric: Metric,
}

impl Rules {
    pub(super) fn squares(&self, position: &Position, piece: usize) -> Squares {
        self.pieces[piece].shape.at(position[piece])
    }

    pub(super) fn empty_squares(&self, position: &Position) -> Squares {
        (0..position.len()).fold(self.frame.floor, |empty, piece| empty & !self.squares(position, piece))
    }

    pub(super) fn has_one_gap(&self) -> bool {
        let covered: u32 = self.pieces.iter().map(|piece| piece.shape.area()).sum();
        covered + 1 == self.frame.floor.count_ones()
    }

    /// Whether single tiles fill all the floor but one square, as in the 15-puzzle. Every step then moves a tile by one
    /// square, whatever the metric.
    pub(super) fn is_of_tiles(&self) -> bool {
        self.has_one_gap() && self.pieces.iter().all(|piece| piece.shape.is_tile())
    }

    /// The directions in which a piece of this shape may move.
    pub(super) fn directions(&self, shape: Shape) -> impl Iterator<Item = Direction> + Clone + use<> {
        let are_cars = self.are_cars;
        Direction::ALL
            .into_iter()
            .filter(move |way| !are_cars || way.is_horizontal() == (shape.width > shape.height))
    }

    /// The corners that a piece could have if no other piece were in its way: a car keeps to its lane.
    pub(super) fn corners(&self, position: &Position, piece: usize) -> impl Iterator<Item = Square> {
        let (shape, here) = (self.pieces[piece].shape, position[piece]);
        let across = usize::from(shape.width < shape.height);
        shape
            .corners(&self.frame)
            .filter(move |&corner| !self.are_cars || self.frame.offsets(here, corner)[across] == 0)
    }

    /// Each piece that the goal names, with its corner in the goal.
    pub(super) fn homes(&self) -> impl Iterator<Item = (usize, Square)> + Clone {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.home?)))
    }

    /// The position of the goal, if that places every piece.
    pub(super) fn only_goal(&self) -> Option<Position> {
        self.pieces.iter().map(|piece| piece.home).collect()
    }

    /// The pieces that do not stand where the goal has them, each with that corner.
    pub(super) fn misplaced(&self, position: &Position) -> impl Iterator<Item = (usize, Square)> {
        self.homes().filter(|&(piece, home)| position[piece] != home)
    }

    /// The steps that a piece needs from one corner to another if nothing is in its way.
    pub(super) fn fewest_steps(&self, from: Square, to: Square) -> u8 {
        let [rows, columns] = self.frame.offsets(from, to);
        match self.metric {
            Metric::Slides if !self.is_of_tiles() => rows.min(1) + columns.min(1),
            Metric::Routes if !self.is_of_tiles() => u8::from(from != to),
            _ => rows + columns,
        }
    }

    pub(super) fn is_goal(&self, position: &Position) -> bool {
        self.misplaced(position).next().is_none()
    }

    /// The corner of a piece after it has moved from `corner` by one square, if it then lies within `room`.
    pub(super) fn nudged(
        &self,
        shape: Shape,
        corner: Square,
        direction: Direction,
        room: Squares,
    ) -> Option<Square> {
        self.frame.slid(shape.at(corner), direction).filter(|moved| moved & !room == 0)?;
        Some(match direction {
            Direction::Down => corner + self.frame.width,
            Direction::Left => corner - 1,
            Direction::Right => corner + 1,
            Direction::Up => corner - self.frame.width,
        })
    }

    /// The legal steps, in dictionary order.
    pub(super) fn slides(&self, position: &Position) -> Vec<Slide> {
        let (empty, mut slides) = (self.empty_squares(position), Vec::new());
        let near_empty = self.frame.around(empty);
        for piece in (0..position.len()).filter(|&piece| self.squares(position, piece) & near_empty != 0) {
            let (shape, room) = (self.pieces[piece].shape, empty | self.squares(position, piece));
            // A breadth-first search that tries the directions in order finds the dictionary-first shortest routes.
            let (mut seen, mut expanded) = (only(position[piece]), slides.len());
            let mut next = Some(Slide { piece, route: Route::new(), to: position[piece] });
            while let Some(from) = next {
                for direction in self.directions(shape).filter(|&way| self.may_go_on(&from.route, way)) {
                    if let Some(to) =
                        self.nudged(shape, from.to, direction, room).filter(|&to| seen & only(to) == 0)
                    {
                        seen |= only(to);
                        slides.push(Slide {
                            piece,
                            route: from.route.iter().copied().chain([direction]).collect(),
                            to,
                        });
                    }
                }
                next = slides.get(expanded).cloned();
                expanded += 1;
            }
        }
        slides.sort_unstable();
        slides
    }

    /// Whether a step that has come along `route` may go on in `direction`.
    pub(super) fn may_go_on(&self, route: &[Direction], direction: Direction) -> bool {
        route.last().is_none_or(|&last| match self.metric {
            Metric::Steps => false,
            Metric::Slides => last == direction,
            Metric::Routes => true,
        })
    }

    /// The step as it is written.
    pub(super) fn written(&self, slide: &Slide) -> Text {
        let letters = slide.route.iter().map(|direction| direction.letter());
        self.pieces[slide.piece].name.chars().chain(['-']).chain(letters).collect()
    }
}
