//! Draws tiles, and the cells and pieces that they lie on.

use std::f64::consts::PI;

use kurbo::Vec2;
use maud::{Markup, html};

use super::cells::{Cells, Outline, bounds_of, in_path, rounded};
use crate::model::Rgb;
use crate::model::design::Rank;
use crate::model::play::Site;
use crate::model::scene::{Colour, Content, Mark, Spot};
use crate::picture::figure::{FAINT_INK, INK, PAPER, RULE, WALL_COLOUR, centred, fitted};

/// Okabe and Ito's colours for colour-blind readers, lightened where a black label needs it.
pub(crate) const TILE_COLOURS: [u32; 8] =
    [0xf0b444, 0x7cc4ee, 0xf6efa0, 0x3cb694, 0xdfa0c4, 0xe8834a, 0x5c9bd6, 0xffffff];
/// The SVG paths of the symbols that stand for hidden labels, so that tiles can be told apart without colour: a dot, a
/// triangle, a cross, a diamond, a bar, a ring, a star, a square, a saltire, a half moon, a chevron and two dots.
const SYMBOLS: [&str; 12] = [
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M0-7l7 12h-14z",
    "M-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
    "M0-8l6 8-6 8-6-8z",
    "M-8-2h16v4h-16z",
    "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0m3 0a4 4 0 1 1 8 0a4 4 0 1 1-8 0",
    "M0-8l2 5.5h6l-5 4 2 5.5-5-3.5-5 3.5 2-5.5-5-4h6z",
    "M-6-6h12v12h-12zm3 3v6h6v-6z",
    "M-4-7l4 4 4-4 3 3-4 4 4 4-3 3-4-4-4 4-3-3 4-4-4-4z",
    "M-7-3a7 7 0 0 0 14 0z",
    "M-7-5l7 5 7-5v5l-7 6-7-6z",
    "M-8 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0m10 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
];
/// The colour of a piece that lies whole on the board. Its blank stickers have the same.
const PIECE_COLOUR: &str = "#f5f0e6";
pub(super) const LABEL_SIZE: i32 = 18;
/// The width of the narrowest bar, as a share of the widest.
const NARROWEST_BAR: f64 = 0.24;

/// Draws the tile on `spot`, centred on the origin: first its body, and then what does not turn with the body.
pub(super) fn tile(spot: &Spot, cells: &Cells, hides_label: bool) -> Option<Markup> {
    let Content::Tile { text, colour, rank } = &spot.content else { return None };
    if text == Content::BLANK && cells.are_pieces_whole {
        return Some(
            html! { path d=(outline(cells.outline, Vec2::ZERO, cells.half_tile())) fill=(PIECE_COLOUR) {} },
        );
    }
    let (fill, edge, width) = paint(*colour, spot.moved);
    let (half, ink) = (half_size(cells, *rank), fill.contrasting().to_string());
    let room = if matches!(cells.outline, Outline::Circle | Outline::Hexagon { .. }) {
        half * 1.7
    } else {
        half * 2.0
    };
    Some(html! {
        path d=(outline(cells.outline, Vec2::ZERO, half)) fill=(fill) stroke=(edge) stroke-width=(width) stroke-linejoin="round" {}
        @if cells.outline == Outline::Circle {
            path d="M-14-5a15 15 0 0 1 9-9" fill="none" stroke=(PAPER) stroke-opacity="0.6" stroke-width="2.5" stroke-linecap="round" {}
        }
        @if text == Content::BLANK || (hides_label && cells.outline == Outline::Bar) {
        } @else if hides_label && rank.last < SYMBOLS.len() {
            path d=(SYMBOLS[rank.index]) fill=(ink) fill-opacity="0.55" {}
        } @else {
            (fitted((0, 0), text, LABEL_SIZE, &ink, rounded(room)))
        }
    })
}

/// The fill of a tile or a block, and the colour and the width of its edge.
pub(super) fn paint(colour: Colour, has_moved: bool) -> (Rgb, String, f64) {
    let fill = match colour {
        Colour::Numbered(number) | Colour::Fixed(number) => {
            Rgb::from_code(TILE_COLOURS[number % TILE_COLOURS.len()])
        }
        Colour::Chosen(rgb) => rgb,
    };
    // A black tile gets a lighter edge, so that it shows on a dark page.
    let edge = fill.mixed(if fill.luminance() < 0.04 { Rgb::WHITE } else { Rgb::BLACK }, 0.4);
    if has_moved { (fill, INK.into(), 3.5) } else { (fill, edge.to_string(), 1.2) }
}

/// Draws what lies under the tile of a cell: the shade of a goal, or the outline and the number of an empty cell.
pub(super) fn cell(spot: &Spot, centre: Vec2, cells: &Cells) -> Markup {
    let grown = |by: f64| outline(cells.outline, centre, cells.half_tile() + Vec2::splat(by));
    html! {
        @if spot.mark == Some(Mark::Goal) { path d=(grown(5.0)) fill=(FAINT_INK) {} }
        @if spot.content == Content::Empty { path d=(grown(-1.0)) fill=(PAPER) stroke=(RULE) {} }
        @if let Some(number) = spot.number { (centred(rounded(centre), &number.to_string(), LABEL_SIZE, FAINT_INK)) }
    }
}

/// Draws the outline of a piece: a plate under its `sites`, which joins the pairs of sites in `joints`.
pub(super) fn plate(
    sites: &[Site],
    joints: &[(Site, Site)],
    centre: impl Fn(Site) -> Vec2,
    cells: &Cells,
) -> Markup {
    // The plate is a thin core with a wide stroke, whose round joins make its corners.
    let half = cells.half_tile() + Vec2::splat(2.0);
    let corner = if matches!(cells.outline, Outline::Square | Outline::Bar) { 7.0 } else { half.x };
    let part = |(one, other): (Site, Site)| match half - Vec2::splat(corner) {
        Vec2::ZERO => format!("M{}L{}", in_path(centre(one)), in_path(centre(other))),
        core => {
            let area = bounds_of([centre(one), centre(other)]).inflate(core.x, core.y);
            let corners = [(area.x0, area.y0), (area.x1, area.y0), (area.x1, area.y1), (area.x0, area.y1)];
            format!("M{}z", corners.map(|corner| in_path(corner.into())).join("L"))
        }
    };
    let alone = sites.iter().filter(|&&site| joints.iter().all(|&(one, other)| one != site && other != site));
    let path = String::from_iter(joints.iter().copied().chain(alone.map(|&site| (site, site))).map(part));
    html! {
        g data-piece=(sites[0]) stroke-linejoin="round" stroke-linecap="round" {
            path d=(path) fill=(WALL_COLOUR) stroke=(WALL_COLOUR) stroke-width=(2.0 * corner) {}
            @if cells.are_pieces_whole { path d=(path) fill=(PIECE_COLOUR) stroke=(PIECE_COLOUR) stroke-width=(2.0 * corner - 3.0) {} }
        }
    }
}

fn half_size(cells: &Cells, rank: Rank) -> Vec2 {
    let Vec2 { x, y } = cells.half_tile();
    let share = if cells.outline == Outline::Bar {
        NARROWEST_BAR + (1.0 - NARROWEST_BAR) * rank.share()
    } else {
        1.0
    };
    Vec2::new(x * share, y).round()
}

/// The data of the SVG path round a tile that reaches `half` from its `centre`.
fn outline(outline: Outline, centre: Vec2, half: Vec2) -> String {
    let radius = match outline {
        Outline::Square => 6.0,
        Outline::Circle | Outline::Bar => half.y,
        Outline::Hexagon { is_upright } => {
            let angle = |corner: i32| f64::from(2 * corner + i32::from(is_upright)) * PI / 6.0;
            let corner =
                |corner| in_path(centre + Vec2::from_angle(angle(corner)) * half.x / 0.75_f64.sqrt());
            return format!("M{}z", Vec::from_iter((0..6).map(corner)).join("L"));
        }
    };
    let (width, height) = rounded((half - Vec2::splat(radius)) * 2.0);
    let corner = |x: f64, y: f64| format!("a{radius} {radius} 0 0 1 {} {}", x * radius, y * radius);
    let start = in_path(centre - half + Vec2::new(radius, 0.0));
    let corners = [corner(1.0, 1.0), corner(-1.0, 1.0), corner(-1.0, -1.0), corner(1.0, -1.0)];
    format!(
        "M{start}h{width}{}v{height}{}h-{width}{}v-{height}{}z",
        corners[0], corners[1], corners[2], corners[3]
    )
}
