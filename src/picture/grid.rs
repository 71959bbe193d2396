//! A grid of tiles or a checkers board, with its names, marks and arrows.

use maud::{Markup, html};
use serde::Serialize;

use super::TooLarge;
use super::figure::{
    ACCENT, FAINT_INK, Figure, INK, PAPER, Point, RULE, Words, arrowhead, centred, label, text_width, toward,
    translation,
};
use super::moves::Slide;
use crate::scene::{Colour, Content, Grid, Mark, Place, Spot};

/// Okabe and Ito's colours for colour-blind readers, lightened where a black label needs it.
const TILE_COLOURS: [&str; 8] =
    ["#f0b444", "#7cc4ee", "#f6efa0", "#3cb694", "#dfa0c4", "#e8834a", "#5c9bd6", "#ffffff"];
const GOAL_SHADE: &str = "#7d858f";
const SQUARES: [&str; 2] = ["#f5f0e6", "#bfae94"];
const MOVED_SQUARE: &str = "#f0d264";
const PITCH: i32 = 44;
const LABEL_SIZE: i32 = 18;
const NAME_MARGIN: i32 = 22;
/// Gaps cost a layout nothing, so only this bounds its rows and columns.
const MAX_SIDE: usize = 20_000;

/// Where the places of a grid lie.
#[derive(Clone, Copy, Serialize)]
pub struct Lattice {
    /// The centre of the first.
    origin: Point,
    pitch: Point,
}

impl Lattice {
    fn centre(self, (row, column): Place) -> Point {
        (self.origin.0 + column as i32 * self.pitch.0, self.origin.1 + row as i32 * self.pitch.1)
    }
}

pub struct GridPicture<'a> {
    grid: &'a Grid,
    slides: &'a [Slide<'a>],
    pub lattice: Lattice,
    size: Point,
}

pub fn check_size(grid: &Grid) -> Result<(), TooLarge> {
    let (rows, columns) = (grid.rows.len(), grid.width());
    match rows.max(columns) > MAX_SIDE {
        true => {
            Err(TooLarge(format!("it has {rows} rows and {columns} columns, and the most is {MAX_SIDE}")))
        }
        false => Ok(()),
    }
}

pub fn fill_and_ink(colour: Colour) -> (String, &'static str) {
    match colour {
        Colour::Numbered(number) => (TILE_COLOURS[number % TILE_COLOURS.len()].into(), INK),
        Colour::Chosen(rgb) => (rgb.to_string(), if rgb.is_dark() { PAPER } else { INK }),
    }
}

impl<'a> GridPicture<'a> {
    pub fn new(grid: &'a Grid, slides: &'a [Slide]) -> Self {
        let labels = grid.spots().filter_map(|(_, spot)| match &spot.content {
            Content::Tile { text, .. } => Some(text_width(&label(text), LABEL_SIZE) + 16),
            _ => None,
        });
        let pitch = (labels.fold(PITCH, i32::max), PITCH);
        let margin = |direction: Point, names: bool| {
            let arrows = slides.iter().filter(|slide| slide.direction == direction).map(Slide::length);
            arrows.fold(if names { NAME_MARGIN } else { 1 }, i32::max)
        };
        let (left, top) = (margin((-1, 0), !grid.row_names.is_empty()), margin((0, -1), false));
        let (right, bottom) = (margin((1, 0), false), margin((0, 1), !grid.column_names.is_empty()));
        let size =
            (left + grid.width() as i32 * pitch.0 + right, top + grid.rows.len() as i32 * pitch.1 + bottom);
        Self {
            grid,
            slides,
            lattice: Lattice { origin: (left + pitch.0 / 2, top + pitch.1 / 2), pitch },
            size,
        }
    }

    pub fn figure(&self) -> Figure {
        let markup = html! {
            @for (place, spot) in self.grid.spots() { (self.ground(place, spot)) }
            (self.names())
            @for slide in self.slides { (slide.arrow(self.lattice.centre(slide.end), self.lattice.pitch)) }
            @for (place, spot) in self.grid.spots() {
                @if let Some(item) = self.item(spot) {
                    g data-at=(format!("{},{}", place.0, place.1)) transform=(translation(self.lattice.centre(place))) { (item) }
                }
            }
            @for (number, path) in (1..).zip(&self.grid.trail) { (self.leg(number, path)) }
        };
        Figure { width: self.size.0, height: self.size.1, markup }
    }

    /// What stays when the things on it move.
    fn ground(&self, place: Place, spot: &Spot) -> Markup {
        let ((x, y), (width, height)) = (self.lattice.centre(place), self.lattice.pitch);
        let (left, top, is_goal) = (x - width / 2, y - height / 2, spot.mark == Some(Mark::Goal));
        let inset =
            |by: i32| format!("M{} {}h{}v{}h-{2}z", left + by, top + by, width - 2 * by, height - 2 * by);
        if !self.grid.is_chequered {
            return html! {
                @if is_goal { path d=(inset(0)) fill=(GOAL_SHADE) stroke=(GOAL_SHADE) {} }
                @if spot.content == Content::Empty { path d=(inset(5)) fill=(PAPER) stroke=(RULE) {} }
                @if let Some(number) = spot.number { (centred((x, y), &number.to_string(), LABEL_SIZE, FAINT_INK)) }
            };
        }
        let is_dark = (self.grid.rows.len() - place.0 + place.1).is_multiple_of(2) == self.grid.is_mirrored;
        html! {
            path d=(inset(0)) fill=(if spot.moved { MOVED_SQUARE } else { SQUARES[usize::from(is_dark)] }) {}
            @if is_goal { path d=(inset(3)) fill="none" stroke=(ACCENT) stroke-width="2" stroke-dasharray="5 3" {} }
            @if let Some(number) = spot.number { text x=(left + 1) y=(top + 9) font-size="9" fill=(INK) { (number) } }
        }
    }

    fn names(&self) -> Markup {
        let (Lattice { origin, pitch }, grid) = (self.lattice, self.grid);
        let (left, top) = (origin.0 - pitch.0 / 2, origin.1 - pitch.1 / 2);
        let (width, height) = (grid.width() as i32 * pitch.0, grid.rows.len() as i32 * pitch.1);
        html! {
            @if grid.is_chequered { rect x=(left) y=(top) width=(width) height=(height) fill="none" stroke=(INK) {} }
            @for (row, name) in grid.row_names.iter().enumerate() {
                (centred((left - NAME_MARGIN / 2, self.lattice.centre((row, 0)).1), name, 13, FAINT_INK))
            }
            @for (column, name) in grid.column_names.iter().enumerate() {
                (centred((self.lattice.centre((0, column)).0, top + height + NAME_MARGIN / 2), name, 14, INK))
            }
        }
    }

    /// A tile or a piece, around the origin.
    fn item(&self, spot: &Spot) -> Option<Markup> {
        let (width, height) = (self.lattice.pitch.0 - 8, self.lattice.pitch.1 - 8);
        match &spot.content {
            Content::Gap | Content::Empty => None,
            Content::Tile { text, colour } => Some(html! {
                @let (shown, (fill, ink)) = (label(text), fill_and_ink(*colour));
                @if shown != *text { title { (Words(text)) } }
                rect x=(-width / 2) y=(-height / 2) width=(width) height=(height) rx="6"
                    fill=(fill) stroke=(INK) stroke-width=[spot.moved.then_some("3.5")] {}
                (centred((0, 0), &shown, LABEL_SIZE, ink))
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

    /// One numbered move of a route.
    fn leg(&self, number: usize, path: &[Place]) -> Markup {
        let mut points: Vec<Point> = path.iter().map(|&place| self.lattice.centre(place)).collect();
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
