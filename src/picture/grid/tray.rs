//! Draws a tray, and the blocks that slide in it.

use maud::{Markup, html};

use super::cells::PITCH;
use super::tiles::{LABEL_SIZE, paint};
use crate::model::scene::{Block, Content, Grid, Mark, Place, Spot};
use crate::picture::figure::{Point, RULE, TARGET_COLOUR, TRACK_COLOUR, WALL_COLOUR, fitted};

/// The width of the tray's rim.
pub(super) const RIM: i32 = 8;
/// How far a block reaches from the centre of a square at its edge, and the radius of its corners.
const REACH: i32 = PITCH / 2 - 2;
const RADIUS: i32 = 6;

/// Draws the rim, the floor and the walls, from the floor's top left corner. A goal's squares are tinted, and so is the
/// rim beside them, where the block would leave the tray.
pub(super) fn ground(grid: &Grid) -> Markup {
    let (rows, columns) = (grid.rows.len(), grid.width());
    let (width, height) = (columns as i32 * PITCH, rows as i32 * PITCH);
    let squares = |is_wanted: &dyn Fn(&Spot) -> bool, rim: i32| {
        let square = |(row, column): Place| {
            let [left, top, right, bottom] = [column == 0, row == 0, column + 1 == columns, row + 1 == rows]
                .map(|is_edge| i32::from(is_edge) * rim);
            rectangle(
                (column as i32 * PITCH - left, row as i32 * PITCH - top),
                (PITCH + left + right, PITCH + top + bottom),
            )
        };
        let places = grid.spots().filter(|(_, spot)| is_wanted(spot)).map(|(place, _)| place);
        Some(String::from_iter(places.map(square))).filter(|path| !path.is_empty())
    };
    let across = (1..rows as i32).map(|row| format!("M0 {}h{width}", row * PITCH));
    let down = (1..columns as i32).map(|column| format!("M{} 0v{height}", column * PITCH));
    html! {
        rect x=(-RIM) y=(-RIM) width=(width + 2 * RIM) height=(height + 2 * RIM) rx=(RIM) fill=(WALL_COLOUR) {}
        rect width=(width) height=(height) fill=(TRACK_COLOUR) {}
        path d=(String::from_iter(across.chain(down))) fill="none" stroke=(RULE) {}
        @if let Some(goal) = squares(&|spot| spot.mark == Some(Mark::Goal), RIM) { path d=(goal) fill=(TARGET_COLOUR) {} }
        @if let Some(walls) = squares(&|spot| matches!(spot.content, Content::Wall(_)), 1) { path d=(walls) fill=(WALL_COLOUR) {} }
    }
}

/// Draws the block whose first square is `spot`, with that square centred on the origin: its body, and then its label.
pub(super) fn block(spot: &Spot) -> Option<Markup> {
    let Content::Block { block, is_first: true } = &spot.content else { return None };
    let Block { text, colour, squares } = &**block;
    let (fill, edge, edge_width) = paint(*colour, spot.moved);
    let (last_row, last_column) = squares[squares.len() - 1];
    let is_rectangle = squares
        .iter()
        .copied()
        .eq((0..=last_row).flat_map(|row| (0..=last_column).map(move |column| (row, column))));
    let (width, height) = (last_column * PITCH + 2 * REACH, last_row * PITCH + 2 * REACH);
    // The label of a bent block stands on its middle square in reading order.
    let (row, column) = squares[squares.len() / 2];
    let (middle, room) = match is_rectangle {
        true => ((width / 2 - REACH, height / 2 - REACH), (width, height)),
        false => ((column * PITCH, row * PITCH), (2 * REACH, 2 * REACH)),
    };
    Some(html! {
        @if is_rectangle {
            rect x=(-REACH) y=(-REACH) width=(width) height=(height) rx=(RADIUS) fill=(fill) stroke=(edge) stroke-width=(edge_width) {}
        } @else {
            // The body is a thin core with a wide stroke, whose round joins make its corners.
            g stroke-linejoin="round" {
                path d=(core(squares)) stroke=(edge) stroke-width=(f64::from(2 * RADIUS) + edge_width) {}
                path d=(core(squares)) fill=(fill) stroke=(fill) stroke-width=(f64::from(2 * RADIUS) - edge_width) {}
            }
        }
        (fitted(middle, text, LABEL_SIZE, &fill.contrasting().to_string(), room))
    })
}

/// A rectangle for each pair of neighbouring `squares`, and for each square of four.
fn core(squares: &[(i32, i32)]) -> String {
    let half = REACH - RADIUS;
    let parts =
        squares.iter().flat_map(|&(row, column)| [(0, 1), (1, 0), (1, 1)].map(|size| (row, column, size)));
    let is_filled = |&(row, column, (down, across)): &(i32, i32, Point)| {
        [(row + down, column), (row, column + across), (row + down, column + across)]
            .iter()
            .all(|square| squares.contains(square))
    };
    let part = |(row, column, (down, across)): (i32, i32, Point)| {
        rectangle(
            (column * PITCH - half, row * PITCH - half),
            (across * PITCH + 2 * half, down * PITCH + 2 * half),
        )
    };
    parts.filter(is_filled).map(part).collect()
}

fn rectangle((x, y): Point, (width, height): Point) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}
