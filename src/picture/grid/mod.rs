//! Draws a board of tiles with its moves, a tray of sliding blocks, or a checkers board with its coordinates.
//!
//! A board shows its moves by *tracks* under the cells that turn together, and by *handles* that have a direction.
//! Both are worked out from where the cells lie.

mod arrows;
mod cells;
mod chequered;
mod handle;
mod handles;
mod legend;
mod motion;
#[cfg(test)]
mod tests;
mod tiles;
mod tracks;
mod tray;

use cells::Cells;
pub(crate) use cells::{PITCH, rounded};
use handle::Handle;
use kurbo::{Insets, Rect, Vec2};
pub(crate) use legend::{Effect, Legend};
use maud::{Markup, html};
pub(crate) use tiles::TILE_COLOURS;
use tracks::Tracks;

use super::TooLarge;
use super::figure::{FAINT_INK, Figure, INK, Point, centred, translation};
use crate::model::play::Site;
use crate::model::scene::{Grid, Place, Spot};

const NAME_MARGIN: i32 = 22;
/// The most rows or columns that are drawn. Gaps do not count toward a layout's limit on cells, so nothing else
/// bounds them.
const MAX_SIDE: usize = 20_000;

pub(super) struct GridPicture<'a> {
    grid: &'a Grid,
    cells: Cells,
    tracks: Option<&'a Tracks>,
    handles: &'a [Handle<'a>],
    /// The rectangle that the picture shows, measured from the grid's top left corner.
    frame: Rect,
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

impl<'a> GridPicture<'a> {
    pub(super) fn new(grid: &'a Grid) -> Self {
        let cells = Cells::of(grid);
        let margin = |names: &[_]| if names.is_empty() { 1.0 } else { f64::from(NAME_MARGIN) };
        let frame = cells.bounds + Insets::new(margin(&grid.row_names), 1.0, 1.0, margin(&grid.column_names));
        let frame = frame + Insets::uniform(if grid.is_tray { tray::RIM.into() } else { 0.0 });
        Self { grid, cells, tracks: None, handles: &[], frame: frame.expand() }
    }

    /// Adds the tracks and the handles of the moves.
    pub(super) fn with_moves(self, legend: &'a Legend) -> Self {
        let parts = legend.handles.iter().map(Handle::bounds).chain(legend.tracks.bounds());
        Self { tracks: Some(&legend.tracks), handles: &legend.handles, ..self }.enlarged(parts)
    }

    /// Adds the tracks alone, as a goal has them. Cells in rows and columns are clear enough without.
    pub(super) fn with_tracks(self, legend: &'a Legend) -> Self {
        let tracks = Some(&legend.tracks).filter(|_| !self.grid.design.centres.is_empty());
        Self { tracks, ..self }.enlarged(tracks.and_then(Tracks::bounds))
    }

    fn enlarged(self, parts: impl IntoIterator<Item = Rect>) -> Self {
        Self { frame: parts.into_iter().fold(self.frame, |frame, part| frame.union(part)).expand(), ..self }
    }

    /// Where the picture has a point that is measured from the grid's top left corner.
    pub(super) fn locate(&self, point: Vec2) -> Point {
        rounded(point + self.corner())
    }

    /// The centre of each site.
    pub(super) fn centres(&self) -> Vec<Point> {
        self.cells.centres.iter().map(|&centre| self.locate(centre)).collect()
    }

    /// How far a cell reaches from its centre, sideways and up.
    pub(super) fn reach(&self) -> Point {
        rounded(self.cells.size / 2.0)
    }

    /// Draws the background, which does not move: the squares with their coordinates, or the tracks.
    pub(crate) fn ground(&self) -> Figure {
        let (grid, centre) = (self.grid, |site: Site| self.cells.centres[site] + self.corner());
        let markup = html! {
            @if grid.is_chequered {
                @for (place, spot) in grid.spots() { (chequered::square(spot, self.square_centre(place), grid.is_dark(place))) }
            } @else if grid.is_tray {
                (self.at_corner(tray::ground(grid)))
            } @else {
                (self.at_corner(self.tracks.map(Tracks::markup).unwrap_or_default()))
                @for (site, (_, spot)) in grid.sites().enumerate() { (tiles::cell(spot, centre(site), &self.cells)) }
                @for (sites, joints) in grid.design.pieces.iter().zip(&self.cells.joints) {
                    (tiles::plate(sites, joints, centre, &self.cells))
                }
            }
            (self.names())
        };
        let (width, height) = rounded(self.frame.size().to_vec2());
        Figure { width, height, markup }
    }

    /// Draws the background, the tiles or pieces, the handles, and the route if the grid has one.
    pub(crate) fn figure(&self) -> Figure {
        let ground = self.ground();
        let markup = html! {
            (ground.markup)
            (self.items())
            (self.drawn(self.handles.iter().filter_map(|handle| handle.printed())))
            @for (number, path) in (1..).zip(&self.grid.trail) {
                (chequered::route_arrow(number, path.iter().map(|&place| self.square_centre(place)).collect()))
            }
        };
        Figure { markup, ..ground }
    }

    /// Draws the tiles or pieces.
    pub(crate) fn items(&self) -> Markup {
        html! {
            @for ((_, spot), centre) in self.grid.sites().zip(self.centres()) {
                @if let Some(item) = self.item(spot) { g transform=(translation(centre)) { (item) } }
            }
        }
    }

    /// Draws the tile or the piece on `spot`, centred on the origin. `None` if there is neither.
    pub(super) fn item(&self, spot: &Spot) -> Option<Markup> {
        chequered::piece(spot)
            .or_else(|| tray::block(spot))
            .or_else(|| tiles::tile(spot, &self.cells, self.grid.design.hides_labels))
    }

    /// Draws the handles as a player presses them.
    pub(super) fn handles(&self) -> Markup {
        self.drawn(self.handles.iter().copied())
    }

    fn drawn(&self, handles: impl Iterator<Item = Handle<'a>>) -> Markup {
        self.at_corner(html! { @for handle in handles { (handle.markup()) } })
    }

    /// Puts in its place some `markup` that is measured from the grid's top left corner.
    fn at_corner(&self, markup: Markup) -> Markup {
        html! { @if !markup.0.is_empty() { g transform=(translation(rounded(self.corner()))) { (markup) } } }
    }

    /// Where the picture has the grid's top left corner.
    fn corner(&self) -> Vec2 {
        -self.frame.origin().to_vec2()
    }

    fn square_centre(&self, (row, column): Place) -> Point {
        self.locate(Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * f64::from(PITCH))
    }

    fn names(&self) -> Markup {
        let ((left, top), grid) = (rounded(self.corner()), self.grid);
        let (width, height) = (grid.width() as i32 * PITCH, grid.rows.len() as i32 * PITCH);
        html! {
            @if grid.is_chequered { rect x=(left) y=(top) width=(width) height=(height) fill="none" stroke=(INK) {} }
            @for (row, name) in grid.row_names.iter().enumerate() {
                (centred((left - NAME_MARGIN / 2, self.square_centre((row, 0)).1), name, 13, FAINT_INK))
            }
            @for (column, name) in grid.column_names.iter().enumerate() {
                (centred((self.square_centre((0, column)).0, top + height + NAME_MARGIN / 2), name, 14, INK))
            }
        }
    }
}
