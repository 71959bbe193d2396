//! Finds a place for each move's handle: at the end of a line, in or beside a wheel, or beside a flip.

use kurbo::Vec2;

use super::cells::{Cells, Outline, UNIT, bounds_of};
use super::handle::{HUB_RADIUS, Handle, Sort, Turning};
use super::motion::{Course, Cycle, Motion};
use super::tracks::Tracks;
use crate::model::design::signed_area;
use crate::model::play::Site;
use crate::model::presentation::ShownMove;
use crate::text::sorting::SharedSort;

const KNOB_RADIUS: f64 = 19.0;
/// The radius of a knob that stands beside a bar.
const SMALL_KNOB_RADIUS: f64 = 16.0;
/// The room between a handle and a tile, which the edge of a track takes.
const MARGIN: f64 = 6.0;

pub(super) struct Planner<'a, 'b> {
    pub moves: &'a [ShownMove],
    /// The moves that are not powers, each with its index in `moves`.
    pub motions: &'b [(usize, &'b Motion)],
    pub cells: &'b Cells,
    pub tracks: &'b Tracks,
    pub handles: Vec<Handle<'a>>,
}

impl<'a> Planner<'a, '_> {
    /// The handles of those moves for which there is room. `inverse_of` gives the index of a move's inverse.
    pub(super) fn plan(mut self, inverse_of: impl Fn(usize) -> Option<usize>) -> Vec<Handle<'a>> {
        let mut motions = self.motions.to_vec();
        // A move of one line or one wheel has the first claim to the place beside it. Every line gets a handle at one
        // end before any gets a second.
        motions.sort_on(|&(_, motion)| motion.cycles.len());
        for (is_first_round, &(number, motion)) in
            [true, false].into_iter().flat_map(|round| motions.iter().map(move |motion| (round, motion)))
        {
            let has_handle = |number: usize| self.handles.iter().any(|handle| handle.number == number);
            if has_handle(number) || (is_first_round && inverse_of(number).is_some_and(has_handle)) {
                continue;
            }
            let handles = match wheel_of(motion) {
                Some(wheel) => self.at_wheel(wheel, number, inverse_of(number)),
                None if motion.reverses_a_run => self.beside_flip(number, motion).map(|handle| vec![handle]),
                None => self.at_end_of_line(number, motion).map(|handle| vec![handle]),
            };
            self.handles.extend(handles.into_iter().flatten());
        }
        self.handles
    }

    fn handle(&self, number: usize, centre: Vec2, sort: Sort) -> Handle<'a> {
        Handle { number, name: &self.moves[number].name, centre, sort }
    }

    fn misses_handles(&self, handle: &Handle) -> bool {
        self.handles
            .iter()
            .all(|other| (other.centre - handle.centre).length() >= other.radius() + handle.radius())
    }

    fn is_free(&self, handle: &Handle) -> bool {
        self.misses_handles(handle) && self.cells.clearance(handle.centre) >= handle.radius() + 2.0
    }

    /// The point that is just far enough from the cell at `centre`, in this `direction`, for a handle of this `radius`.
    fn beside(&self, centre: Vec2, direction: Vec2, radius: f64) -> Vec2 {
        let half = self.cells.half_tile();
        let to_edge = match self.cells.outline {
            Outline::Square | Outline::Bar => half.x * direction.x.abs() + half.y * direction.y.abs(),
            _ => half.x,
        };
        centre + direction * (to_edge + MARGIN + radius)
    }

    fn at_end_of_line(&self, number: usize, motion: &Motion) -> Option<Handle<'a>> {
        let direction = motion.slide()?.normalize();
        // A narrower tab fits between the corners of two hexagons.
        let width = if matches!(self.cells.outline, Outline::Square | Outline::Bar) { 38.0 } else { 26.0 };
        let tab = self.handle(number, Vec2::ZERO, Sort::Tab { direction, width });
        let ends = motion.cycles.iter().filter_map(|line| line.points.last());
        // The tabs of neighbouring lines may be nearer to each other than they are long.
        let has_room = |tab: &Handle| {
            self.cells.clearance(tab.centre) >= tab.radius().min(UNIT / 2.0)
                && self.handles.iter().all(|other| (other.centre - tab.centre).length() >= 0.7 * UNIT)
        };
        ends.map(|&end| Handle { centre: self.beside(end, direction, tab.radius()), ..tab }).find(has_room)
    }

    fn beside_flip(&self, number: usize, motion: &Motion) -> Option<Handle<'a>> {
        let swap = motion.outermost();
        // Flips of different lengths that share an end have that end as the top of a stack.
        let is_top = |site: Site| {
            let others =
                self.motions.iter().filter(|(_, other)| other.is_flip()).map(|(_, other)| other.outermost());
            let has_other_length =
                |other: &&Cycle| (other.last_step().length() - swap.last_step().length()).abs() > 1.0;
            others.filter(has_other_length).any(|other| other.sites.contains(&site))
        };
        let (anchor, turning) = match [0, 1].map(|end| is_top(swap.sites[end])) {
            [true, false] => (swap.points[1], Turning::StackOver),
            [false, true] => (swap.points[0], Turning::StackOver),
            _ => (swap.middle(), Turning::Over),
        };
        // Of the two sides, the one that faces away from the board comes first, and else the right or the upper one.
        let normal = Vec2::from_angle(swap.last_step().angle()).turn_90();
        let outward = anchor - self.cells.bounds.center().to_vec2() + Vec2::new(2.0, -1.0);
        let normal = normal * normal.dot(outward).signum();
        let radius = if self.cells.outline == Outline::Bar { SMALL_KNOB_RADIUS } else { KNOB_RADIUS };
        let sort = Sort::Knob { radius, turning };
        let knobs =
            [normal, -normal].map(|side| self.handle(number, self.beside(anchor, side, radius), sort));
        knobs.into_iter().find(|knob| self.is_free(knob))
    }

    /// The knobs of the move `number`, which turns `wheel`, and of its `inverse`.
    fn at_wheel(&self, wheel: &Cycle, number: usize, inverse: Option<usize>) -> Option<Vec<Handle<'a>>> {
        let is_clockwise = signed_area(&wheel.points) > 0.0;
        let turns = [(Some(number), is_clockwise), (inverse, !is_clockwise)];
        let turns = Vec::from_iter(turns.into_iter().filter_map(|(number, way)| Some((number?, way))));
        let knob = |(number, is_clockwise): (usize, bool), centre: Vec2, radius: f64| {
            self.handle(number, centre, Sort::Knob { radius, turning: Turning::of(is_clockwise) })
        };
        let hub = wheel.middle();
        let on_hub = || {
            let half = |&(own, is_clockwise): &_| {
                self.handle(own, hub, Sort::HalfKnob { is_clockwise, is_printed: own == number })
            };
            let knobs = match turns[..] {
                [only] => vec![knob(only, hub, HUB_RADIUS)],
                _ => turns.iter().map(half).collect(),
            };
            self.misses_handles(&knobs[0]).then_some(knobs)
        };
        if self.has_tight_hub(wheel) {
            return on_hub();
        }
        let knobs_at = |(centre, to_clockwise): (Vec2, Vec2)| {
            let offset = |is_clockwise| {
                to_clockwise * (turns.len() - 1) as f64 * if is_clockwise { 1.0 } else { -1.0 }
            };
            Vec::from_iter(turns.iter().map(|&turn| knob(turn, centre + offset(turn.1), KNOB_RADIUS)))
        };
        let has_room =
            |knob: &Handle| self.is_free(knob) && !self.tracks.come_near(knob.centre, KNOB_RADIUS * 0.6);
        let mut choices = self.spots_for(wheel).into_iter().filter(|_| wheel.is_clear).map(knobs_at);
        choices
            .find(|knobs| knobs.iter().all(has_room))
            .or_else(|| on_hub().filter(|knobs| self.is_free(&knobs[0]) && !self.surrounds_another(wheel)))
    }

    /// Whether the wheel's hub is where its tiles meet, or a cell that never moves. A small knob then stands on it.
    fn has_tight_hub(&self, wheel: &Cycle) -> bool {
        let hub = wheel.middle();
        let never_moves =
            |site: Site| self.moves.iter().all(|turn| turn.sends.iter().all(|send| send.0 != site));
        match self.cells.centres.iter().position(|&centre| (centre - hub).length() < UNIT / 2.0) {
            Some(site) => never_moves(site),
            None => wheel.is_tight(),
        }
    }

    /// Whether a smaller wheel has the same hub, so that a knob inside would seem to turn that one.
    fn surrounds_another(&self, wheel: &Cycle) -> bool {
        let mut others = self.motions.iter().filter_map(|(_, motion)| wheel_of(motion));
        others.any(|other| {
            (other.middle() - wheel.middle()).length() < UNIT / 2.0 && size(other) < 0.9 * size(wheel)
        })
    }

    /// Where a wheel's pair of knobs could stand, best first: the point between them, and the way from there to the
    /// clockwise one. They stand inside the wheel if they can, and otherwise beside it.
    fn spots_for(&self, wheel: &Cycle) -> Vec<(Vec2, Vec2)> {
        let (hub, area, apart) = (wheel.middle(), bounds_of(wheel.points.iter().copied()), KNOB_RADIUS + 3.0);
        let (across, down) = (Vec2::new(apart, 0.0), Vec2::new(0.0, apart));
        let mut spots = Vec::new();
        for share in [0.0, 0.15, 0.3, 0.45] {
            for side in [Vec2::new(area.width(), 0.0), Vec2::new(0.0, area.height())] {
                let shifted = [1.0, -1.0].map(|way| hub + side * share * way / 2.0);
                spots.extend(shifted.into_iter().flat_map(|centre| [(centre, across), (centre, down)]));
            }
        }
        spots.push((hub, Vec2::new((area.width() - area.height()).max(2.0 * apart) / 2.0, 0.0)));
        if self.surrounds_another(wheel) {
            spots.clear();
        }
        let outside = [
            ((hub.x, area.y1), down),
            ((hub.x, area.y0), -down),
            ((area.x0, hub.y), -across),
            ((area.x1, hub.y), across),
        ];
        for (edge, outward) in outside {
            let centre = self.beside(edge.into(), outward / apart, KNOB_RADIUS + 2.0);
            spots.push((centre, if outward.x == 0.0 { across } else { down }));
        }
        spots
    }
}

/// The innermost wheel or loop of a move. `None` if it has none, or has one of like size elsewhere, as gears do.
fn wheel_of(motion: &Motion) -> Option<&Cycle> {
    let mut wheels =
        motion.cycles.iter().filter(|cycle| matches!(cycle.course, Course::Wheel | Course::Loop));
    let innermost = wheels.clone().min_by(|a, b| size(a).total_cmp(&size(b)))?;
    let is_rival = |wheel: &Cycle| {
        (wheel.middle() - innermost.middle()).length() > UNIT && size(wheel) < 3.0 * size(innermost)
    };
    (!wheels.any(is_rival)).then_some(innermost)
}

fn size(wheel: &Cycle) -> f64 {
    signed_area(&wheel.points).abs()
}
