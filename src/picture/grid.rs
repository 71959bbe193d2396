//! Draws a grid of tiles or a checkers board, with its coordinates, marks and arrows.

use maud::{Markup, html};

use super::TooLarge;
use super::figure::{
    ACCENT, FAINT_INK, Figure, INK, PAPER, Point, RULE, arrowhead, centred, fitted, toward, translation,
};
use super::moves::Slide;
use crate::model::scene::{Colour, Content, Grid, Mark, Place, Spot};

/// Okabe and Ito's colours for colour-blind readers, lightened where a black label needs it.
pub(crate) const TILE_COLOURS: [&str; 8] =
    ["#f0b444", "#7cc4ee", "#f6efa0", "#3cb694", "#dfa0c4", "#e8834a", "#5c9bd6", "#ffffff"];
const GOAL_SHADE: &str = "#7d858f";
/// The colours of a light square and of a dark one.
const SQUARES: [&str; 2] = ["#f5f0e6", "#bfae94"];
const MOVED_SQUARE: &str = "#f0d264";
/// The colour of a square's number. It is not [`INK`], which the page's dark theme makes light.
const SQUARE_NUMBER: &str = "#222";
/// The side of a cell.
pub(crate) const PITCH: i32 = 44;
const LABEL_SIZE: i32 = 18;
const NAME_MARGIN: i32 = 22;
/// The most rows or columns that are drawn. Gaps do not count toward a layout's limit on cells, so nothing else
/// bounds them.
const MAX_SIDE: usize = 20_000;

pub(super) struct GridPicture<'a> {
    grid: &'a Grid,
    slides: &'a [Slide<'a>],
    /// The top left corner of the grid, inside the margins for names and arrows.
    corner: Point,
    size: Point,
}

pub(crate) fn check_size(grid: &Grid) -> Result<(), TooLarge> {
    let (rows, columns) = (grid.rows.len(), grid.width());
    match rows.max(columns) > MAX_SIDE {
        true => {
            Err(TooLarge(format!("it has {rows} rows and {columns} columns, and the most is {MAX_SIDE}")))
        }
        false => Ok(()),
    }
}

/// The colours of a tile's background and of its label.
fn fill_and_ink(colour: Colour) -> (String, &'static str) {
    match colour {
        Colour::Numbered(number) | Colour::OfRow(number) => {
            (TILE_COLOURS[number % TILE_COLOURS.len()].into(), INK)
        }
        Colour::Chosen(rgb) => (rgb.to_string(), if rgb.is_dark() { PAPER } else { INK }),
    }
}

impl<'a> GridPicture<'a> {
    pub(super) fn new(grid: &'a Grid, slides: &'a [Slide]) -> Self {
        let margin = |direction: Point, names: bool| {
            let arrows = slides.iter().filter(|slide| slide.direction == direction).map(Slide::length);
            arrows.fold(if names { NAME_MARGIN } else { 1 }, i32::max)
        };
        let (left, top) = (margin((-1, 0), !grid.row_names.is_empty()), margin((0, -1), false));
        let (right, bottom) = (margin((1, 0), false), margin((0, 1), !grid.column_names.is_empty()));
        let size =
            (left + grid.width() as i32 * PITCH + right, top + grid.rows.len() as i32 * PITCH + bottom);
        Self { grid, slides, corner: (left, top), size }
    }

    pub(super) fn centre(&self, (row, column): Place) -> Point {
        (self.corner.0 + column as i32 * PITCH + PITCH / 2, self.corner.1 + row as i32 * PITCH + PITCH / 2)
    }

    /// Draws the background, which does not move: the squares, the coordinates and the arrows.
    pub(crate) fn ground(&self) -> Figure {
        let markup = html! {
            @for (place, spot) in self.grid.spots() { (self.square(place, spot)) }
            (self.names())
            @for slide in self.slides { (slide.arrow(self.centre(slide.end), PITCH)) }
        };
        Figure { width: self.size.0, height: self.size.1, markup }
    }

    /// Draws the background, the tiles or pieces, and the route if the grid has one.
    pub(crate) fn figure(&self) -> Figure {
        let ground = self.ground();
        let markup = html! {
            (ground.markup)
            (self.items())
            @for (number, path) in (1..).zip(&self.grid.trail) { (self.route_arrow(number, path)) }
        };
        Figure { markup, ..ground }
    }

    /// Draws the tiles or pieces.
    pub(crate) fn items(&self) -> Markup {
        html! {
            @for (place, spot) in self.grid.spots() {
                @if let Some(item) = item(spot) { g transform=(translation(self.centre(place))) { (item) } }
            }
        }
    }

    fn square(&self, place: Place, spot: &Spot) -> Markup {
        let (x, y) = self.centre(place);
        let (left, top, is_goal) = (x - PITCH / 2, y - PITCH / 2, spot.mark == Some(Mark::Goal));
        let inset =
            |by: i32| format!("M{} {}h{side}v{side}h-{side}z", left + by, top + by, side = PITCH - 2 * by);
        if !self.grid.is_chequered {
            return html! {
                @if is_goal { path d=(inset(0)) fill=(GOAL_SHADE) stroke=(GOAL_SHADE) {} }
                @if spot.content == Content::Empty { path d=(inset(5)) fill=(PAPER) stroke=(RULE) {} }
                @if let Some(number) = spot.number { (centred((x, y), &number.to_string(), LABEL_SIZE, FAINT_INK)) }
            };
        }
        html! {
            path d=(inset(0)) fill=(if spot.moved { MOVED_SQUARE } else { SQUARES[usize::from(self.grid.is_dark(place))] }) {}
            @if is_goal { path d=(inset(3)) fill="none" stroke=(ACCENT) stroke-width="2" stroke-dasharray="5 3" {} }
            @if let Some(number) = spot.number { text x=(left + 1) y=(top + 9) font-size="9" fill=(SQUARE_NUMBER) { (number) } }
        }
    }

    fn names(&self) -> Markup {
        let ((left, top), grid) = (self.corner, self.grid);
        let (width, height) = (grid.width() as i32 * PITCH, grid.rows.len() as i32 * PITCH);
        html! {
            @if grid.is_chequered { rect x=(left) y=(top) width=(width) height=(height) fill="none" stroke=(INK) {} }
            @for (row, name) in grid.row_names.iter().enumerate() {
                (centred((left - NAME_MARGIN / 2, self.centre((row, 0)).1), name, 13, FAINT_INK))
            }
            @for (column, name) in grid.column_names.iter().enumerate() {
                (centred((self.centre((0, column)).0, top + height + NAME_MARGIN / 2), name, 14, INK))
            }
        }
    }

    /// Draws one move of a route as an arrow along `path`, with its `number` at the tip.
    fn route_arrow(&self, number: usize, path: &[Place]) -> Markup {
        let mut points: Vec<Point> = path.iter().map(|&place| self.centre(place)).collect();
        let [.., before, end] = points[..] else { return Markup::default() };
        points[0] = toward(points[0], points[1], 13);
        points.pop();
        points.push(toward(end, before, 22));
        let points = points.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
        html! {
            @for (colour, width) in [(PAPER, 7), (ACCENT, 4)] {
                polyline points=(points) fill="none" stroke=(colour) stroke-width=(width) stroke-linejoin="round" {}
            }
            (arrowhead(before, toward(end, before, 12), 14.0, ACCENT))
            circle cx=(end.0) cy=(end.1) r="12" fill=(ACCENT) stroke=(PAPER) stroke-width="1.5" {}
            (centred(end, &number.to_string(), 14, PAPER))
        }
    }
}

/// Draws the tile or the piece on `spot`, centred on the origin. `None` if there is neither.
pub(super) fn item(spot: &Spot) -> Option<Markup> {
    const SIDE: i32 = PITCH - 8;
    match &spot.content {
        Content::Gap | Content::Empty => None,
        Content::Tile { text, colour } => Some(html! {
            @let (fill, ink) = fill_and_ink(*colour);
            rect x=(-SIDE / 2) y=(-SIDE / 2) width=(SIDE) height=(SIDE) rx="6"
                fill=(fill) stroke=(INK) stroke-width=[spot.moved.then_some("3.5")] {}
            (fitted((0, 0), text, LABEL_SIZE, ink, (SIDE, SIDE)))
        }),
        &Content::Piece { white, king } => Some(html! {
            @let (body, detail) = if white { (PAPER, INK) } else { (INK, PAPER) };
            @if spot.mark == Some(Mark::Mover) { circle r="20" fill=(ACCENT) {} }
            circle r="15" fill=(body) stroke=(INK) stroke-width="1.5" {}
            @if king { path d="M-8 6l-2-11 6 5 4-8 4 8 6-5-2 11z" fill=(detail) {} }
            @else { circle r="9" fill="none" stroke=(detail) stroke-opacity="0.45" {} }
        }),
    }
}
