//! A checkers board as draughts magazines print it: in black and white, and with square numbers only if asked.

use maud::html;

use super::figure::{Figure, centred, translation};
use crate::model::scene::{Content, Grid, Mark};

/// The side of a square.
const PITCH: i32 = 30;
const BORDER: i32 = 5;
/// The room for the names of the rows and the columns.
const NAME_MARGIN: i32 = 16;
const BLACK: &str = "#000";
const WHITE: &str = "#fff";
const DARK_SQUARE: &str = "#c8c8c8";

pub(crate) fn diagram(grid: &Grid, has_numbers: bool) -> Figure {
    let (width, height) = (grid.width() as i32 * PITCH, grid.rows.len() as i32 * PITCH);
    let names = if grid.row_names.is_empty() { 0 } else { NAME_MARGIN };
    let centre =
        |(row, column): (usize, usize)| (column as i32 * PITCH + PITCH / 2, row as i32 * PITCH + PITCH / 2);
    let outline =
        |(x, y): (i32, i32)| format!("M{} {}h{PITCH}v{PITCH}h-{PITCH}z", x - PITCH / 2, y - PITCH / 2);
    let dark: String = grid
        .spots()
        .filter(|&(place, _)| grid.is_dark(place))
        .map(|(place, _)| outline(centre(place)))
        .collect();
    let markup = html! {
        g transform=(translation((names + BORDER, BORDER))) {
            path d=(dark) fill=(DARK_SQUARE) {}
            @for (out, stroke) in [(0, "0.8"), (BORDER - 1, "2")] {
                rect x=(-out) y=(-out) width=(width + 2 * out) height=(height + 2 * out) fill="none" stroke=(BLACK) stroke-width=(stroke) {}
            }
            @for (place, spot) in grid.spots() {
                @let (x, y) = centre(place);
                @let number = spot.number.filter(|_| has_numbers).map(|number| number.to_string());
                @if let Content::Piece { white, king } = spot.content {
                    @let (body, detail) = if white { (WHITE, BLACK) } else { (BLACK, WHITE) };
                    @if spot.mark == Some(Mark::Mover) { path d=(outline((x, y))) fill="none" stroke=(BLACK) stroke-width="2" {} }
                    // A king is drawn as a stack of men.
                    @if king {
                        ellipse cx=(x) cy=(y + 4) rx="12.5" ry="9" fill=(body) stroke=(BLACK) stroke-width="1.3" {}
                        ellipse cx=(x) cy=(y - 1) rx="12" ry="9" fill=(body) stroke=(detail) stroke-width="1.3" {}
                        ellipse cx=(x) cy=(y - 5) rx="12" ry="8" fill=(body) stroke=(detail) stroke-width="1.3" {}
                    } @else {
                        circle cx=(x) cy=(y) r="11.5" fill=(body) stroke=(BLACK) stroke-width="1.3" {}
                    }
                    @if let Some(number) = &number { (centred((x, y - 5 * i32::from(king)), number, 11, detail)) }
                } @else if let Some(number) = &number {
                    (centred((x, y), number, 11, BLACK))
                }
            }
            @for (row, name) in grid.row_names.iter().enumerate() {
                (centred((-BORDER - names / 2, centre((row, 0)).1), name, 11, BLACK))
            }
            @for (column, name) in grid.column_names.iter().enumerate() {
                (centred((centre((0, column)).0, height + BORDER + names / 2), name, 11, BLACK))
            }
        }
    };
    Figure { width: width + 2 * (names + BORDER), height: height + names + 2 * BORDER, markup }
}
