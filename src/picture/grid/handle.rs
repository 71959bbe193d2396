//! Draws the handle of a move, which shows its direction and which a player can press.

use std::f64::consts::PI;

use kurbo::{Rect, Vec2};
use maud::{Markup, html};

use super::cells::{in_path, rounded};
use crate::model::design::turned;
use crate::picture::figure::{ACCENT, INK, Point, TINT, fitted, text_width, translation};

const NAME_SIZE: i32 = 14;
/// The room for a name on a tab. A name that does not fit is shrunk and wrapped.
const NAME_ROOM: Point = (36, 22);
/// A name that is wider than this many columns has no room on a knob.
const MAX_KNOB_COLUMNS: usize = 3;
/// The radius of a knob that stands on a hub, where it covers the corners of the tiles round it.
pub(super) const HUB_RADIUS: f64 = 14.0;
const TAB_TIP: f64 = 11.0;

#[derive(Clone, Copy)]
pub(super) struct Handle<'a> {
    /// The move's index among all the moves.
    pub number: usize,
    pub name: &'a str,
    pub centre: Vec2,
    pub sort: Sort,
}

#[derive(Clone, Copy)]
pub(super) enum Sort {
    /// A tab that points the way in which a line slides. The direction has length 1.
    Tab {
        direction: Vec2,
        width: f64,
    },
    Knob {
        radius: f64,
        turning: Turning,
    },
    /// One side of a knob that a move shares with its inverse, where there is no room for two.
    HalfKnob {
        is_clockwise: bool,
        /// Paper has this move's whole knob, with its name, in place of the two halves.
        is_printed: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turning {
    Clockwise,
    Anticlockwise,
    /// The move reverses the order of its tiles, so it has no direction.
    Over,
    /// The move reverses a stack, from its top down to the knob.
    StackOver,
}

impl Turning {
    pub(super) fn of(is_clockwise: bool) -> Self {
        if is_clockwise { Self::Clockwise } else { Self::Anticlockwise }
    }
}

impl Sort {
    /// The entry of the table of words that explains such a handle.
    pub(super) fn rule(self) -> &'static str {
        match self {
            Self::Tab { .. } => "rule-straight-arrow",
            Self::Knob { turning: Turning::Over, .. } => "rule-double-arrow",
            Self::Knob { turning: Turning::StackOver, .. } => "rule-stack-arrow",
            Self::Knob { .. } | Self::HalfKnob { .. } => "rule-round-arrow",
        }
    }
}

impl Handle<'_> {
    /// How far the handle reaches from its centre. For a tab, this is half its length.
    pub(super) fn radius(&self) -> f64 {
        match self.sort {
            Sort::Knob { radius, .. } => radius,
            Sort::HalfKnob { .. } => HUB_RADIUS - 1.0,
            Sort::Tab { direction, .. } => {
                let width = text_width(self.name, NAME_SIZE);
                let height = if width > 3 * NAME_ROOM.0 / 2 { NAME_ROOM.1 } else { NAME_SIZE };
                let extent = direction.x.abs() * f64::from(width.min(NAME_ROOM.0))
                    + direction.y.abs() * f64::from(height);
                (extent.max(12.0) + TAB_TIP + 6.0) / 2.0
            }
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        let reach = match self.sort {
            Sort::Tab { direction: Vec2 { x, y }, width } => {
                Vec2::new(x.abs(), y.abs()) * self.radius() + Vec2::new(y.abs(), x.abs()) * width / 2.0
            }
            _ => Vec2::new(self.radius(), self.radius()),
        };
        Rect::from_center_size(self.centre.to_point(), (reach * 2.0).to_size()).inflate(1.0, 1.0)
    }

    /// The handle as paper has it, where it need not be pressed but must be named.
    pub(super) fn printed(self) -> Option<Self> {
        let Sort::HalfKnob { is_clockwise, is_printed } = self.sort else { return Some(self) };
        let sort = Sort::Knob { radius: HUB_RADIUS, turning: Turning::of(is_clockwise) };
        is_printed.then_some(Self { sort, ..self })
    }

    pub(super) fn shows_name(&self) -> bool {
        match self.sort {
            Sort::Tab { .. } => true,
            Sort::Knob { .. } => unicode_width::UnicodeWidthStr::width(self.name) <= MAX_KNOB_COLUMNS,
            Sort::HalfKnob { .. } => false,
        }
    }

    pub(super) fn markup(&self) -> Markup {
        let radius = self.radius();
        let (body, arrow, name) = match self.sort {
            Sort::Tab { direction, width } => {
                let room = (NAME_ROOM.0.min(width as i32 - 2), NAME_ROOM.1);
                let name = fitted(rounded(direction * -3.0), self.name, NAME_SIZE, INK, room);
                (tab(direction, radius, width), None, Some(name))
            }
            Sort::Knob { turning, .. } => {
                let side = if turning == Turning::Anticlockwise { -1.0 } else { 1.0 };
                let arrow = arc_arrow(
                    radius - 3.0,
                    [-0.8 * side, 0.8 * side],
                    matches!(turning, Turning::Over | Turning::StackOver),
                );
                let name =
                    fitted((0, 0), self.name, radius as i32 - 5, INK, (2 * radius as i32 - 10, NAME_ROOM.1));
                (
                    half_disc(radius, 1.0) + &half_disc(radius, -1.0),
                    Some(arrow),
                    self.shows_name().then_some(name),
                )
            }
            Sort::HalfKnob { is_clockwise, .. } => {
                let side = if is_clockwise { 1.0 } else { -1.0 };
                let arrow = arc_arrow(radius * 0.6, [0.12 * side, 0.86 * side], false);
                (half_disc(radius, side) + "z", Some(arrow), None)
            }
        };
        html! {
            g data-move=(self.number) transform=(translation(rounded(self.centre))) font-weight="bold" {
                @let is_knob = matches!(self.sort, Sort::Knob { .. });
                path d=(body) fill=(TINT) stroke=(if is_knob { TINT } else { ACCENT }) stroke-width="1.5" stroke-linejoin="round" {}
                (arrow.unwrap_or_default())
                (name.unwrap_or_default())
            }
        }
    }
}

fn tab(direction: Vec2, radius: f64, width: f64) -> String {
    let (side, shoulder) = (width / 2.0, radius - TAB_TIP);
    let corners = [(-radius, side), (shoulder, side), (radius, 0.0), (shoulder, -side), (-radius, -side)];
    format!(
        "M{}z",
        corners.map(|(along, aside)| in_path(direction * along + direction.turn_90() * aside)).join("L")
    )
}

/// The right half of a circle if `side` is 1, and the left half if it is -1.
fn half_disc(radius: f64, side: f64) -> String {
    format!("M0 -{radius}A{radius} {radius} 0 0 {} 0 {radius}", u8::from(side > 0.0))
}

/// An arrow on a circle round the origin. Its `ends` are clockwise angles from the top, in half turns.
fn arc_arrow(radius: f64, ends: [f64; 2], has_two_heads: bool) -> Markup {
    let head_length = (radius * 0.7).min(7.0);
    let at = |angle: f64, radius: f64| in_path(turned(Vec2::new(0.0, -radius), angle));
    let ([start, end], neck) = (ends.map(|end| end * PI), (head_length / radius).copysign(ends[1]));
    let head = |tip: f64, base: f64| {
        format!(
            "M{}L{}L{}z",
            at(tip, radius),
            at(base, radius + head_length / 2.0),
            at(base, radius - head_length / 2.0)
        )
    };
    let (mut heads, mut from, to) = (head(end, end - neck), start, end - neck);
    if has_two_heads {
        from += neck;
        heads += &head(start, from);
    }
    let (is_long, is_clockwise) = (u8::from((to - from).abs() > PI), u8::from(to > from));
    let shaft = format!(
        "M{}A{} 0 {is_long} {is_clockwise} {}",
        at(from, radius),
        in_path(Vec2::new(radius, radius)),
        at(to, radius)
    );
    html! {
        path d=(shaft) fill="none" stroke=(ACCENT) stroke-width="2" {}
        path d=(heads) fill=(ACCENT) {}
    }
}
