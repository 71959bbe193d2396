//! Puts a layout's circles and ovals together.
//!
//! Rings that share cells, or that are drawn one inside another, form a *figure*, and so does each cell that is on no
//! ring. The figures stand where they are drawn, and move apart until none covers another.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::Vec2;

use super::fit::{Similarity, clearance};
use super::ring::Ring;
use crate::model::design::{centroid, turned};
use crate::text::sorting::SharedSort;

/// Figures whose middles are drawn closer than this are meant to be concentric.
const SAME_MIDDLE: f64 = 0.3;

/// The centres of some cells, by the cells' numbers.
struct Figure(BTreeMap<usize, Vec2>);

/// The centres of all the cells, when those of the `rings` have been moved from where they are `drawn`.
pub(in super::super) fn on_rings(drawn: &[Vec2], mut rings: Vec<Ring>) -> Vec<Vec2> {
    // An oval keeps its straights level, so it starts its figure. An inner ring comes before an outer one.
    rings.sort_on(|ring| (!ring.is_oval, (radius(ring.drawn(drawn)) * 4.0) as u64));
    let mut figures: Vec<Figure> = Vec::new();
    while !rings.is_empty() {
        let figure = Figure::take_joined(&mut rings, drawn);
        let middle = figure.drawn_middle(drawn);
        match figures.iter_mut().find(|other| (other.drawn_middle(drawn) - middle).length() < SAME_MIDDLE) {
            Some(inner) => inner.surround_with(figure),
            None => figures.push(figure),
        }
    }
    let loose = (0..drawn.len()).filter(|cell| figures.iter().all(|figure| !figure.0.contains_key(cell)));
    let loose = Vec::from_iter(loose.map(|cell| Figure([(cell, Vec2::ZERO)].into())));
    figures.extend(loose);
    spread(&figures, drawn)
}

impl Figure {
    /// Takes the first of the `rings` and all that are joined to it, and arranges them round the origin.
    fn take_joined(rings: &mut Vec<Ring>, drawn: &[Vec2]) -> Self {
        let first = rings.remove(0);
        let mut figure = Self(first.cells.iter().copied().zip(first.centres(drawn)).collect());
        // For each cell, the middle of the first ring that has it.
        let mut middles = BTreeMap::from_iter(first.cells.iter().map(|&cell| (cell, Vec2::ZERO)));
        let mut later_middles = Vec::new();
        while let Some(index) = figure.most_joined(rings) {
            let ring = rings.remove(index);
            let centres = figure.fitted(&ring, &middles, drawn);
            let middle = centroid(centres.iter().copied());
            later_middles.extend(Some(middle).filter(|middle| middle.length() > 0.1));
            for (&cell, centre) in ring.cells.iter().zip(centres) {
                figure.0.entry(cell).or_insert(centre);
                middles.entry(cell).or_insert(middle);
            }
        }
        let angle = match later_middles[..] {
            _ if first.is_oval => 0.0,
            [] => 0.0,
            [axis] => levelling(axis, figure.drawn_angle(drawn)),
            _ => figure.drawn_angle(drawn),
        };
        let middle = centroid(figure.centres());
        figure.0.values_mut().for_each(|centre| *centre = turned(*centre - middle, angle));
        figure
    }

    fn centres(&self) -> Vec<Vec2> {
        self.0.values().copied().collect()
    }

    fn drawn_middle(&self, drawn: &[Vec2]) -> Vec2 {
        centroid(self.0.keys().map(|&cell| drawn[cell]))
    }

    /// The index of the first of the rings that share the most cells with this figure. `None` if none shares any.
    fn most_joined(&self, rings: &[Ring]) -> Option<usize> {
        let shared = |ring: &Ring| ring.cells.iter().filter(|cell| self.0.contains_key(cell)).count();
        (0..rings.len())
            .rev()
            .max_by_key(|&index| shared(&rings[index]))
            .filter(|&index| shared(&rings[index]) > 0)
    }

    /// The centres of `ring` when it passes through the cells that it shares with this figure. If it would then
    /// cover others, it runs the other way round.
    fn fitted(&self, ring: &Ring, middles: &BTreeMap<usize, Vec2>, drawn: &[Vec2]) -> Vec<Vec2> {
        let (own, taken) = (ring.centres(drawn), self.centres());
        let [as_drawn, mirrored] = [1.0, -1.0].map(|side| {
            let own = Vec::from_iter(own.iter().map(|centre| Vec2::new(centre.x * side, centre.y)));
            let shared =
                ring.cells.iter().zip(&own).filter_map(|(cell, &from)| Some((from, *self.0.get(cell)?)));
            let mut pairs = Vec::from_iter(shared);
            // A ring that shares one cell touches the other ring from outside.
            if let (&[(from, to)], Some(&middle)) =
                (&pairs[..], ring.cells.iter().find_map(|cell| middles.get(cell)))
            {
                let outward = Vec2::from_angle((to - middle).angle());
                pairs.push((Vec2::ZERO, to + outward * from.length()));
            }
            let fit = Similarity::of(&pairs);
            let centres = Vec::from_iter(own.iter().map(|&centre| fit.apply(centre)));
            let new = ring.cells.iter().zip(&centres).filter(|(cell, _)| !self.0.contains_key(cell));
            (clearance(&Vec::from_iter(new.map(|(_, &centre)| centre)), &taken).min(0.5), centres)
        });
        if mirrored.0 > as_drawn.0 + 0.01 { mirrored.1 } else { as_drawn.1 }
    }

    /// The angle that turns the figure as it is drawn.
    fn drawn_angle(&self, drawn: &[Vec2]) -> f64 {
        Similarity::of(&Vec::from_iter(self.0.iter().map(|(&cell, &centre)| (centre, drawn[cell])))).angle
    }

    /// Adds `outer`, enlarged as far as it must be to pass round this figure.
    fn surround_with(&mut self, outer: Self) {
        let scale = ((radius(self.centres()) + 1.0) / radius(outer.centres())).max(1.0);
        self.0.extend(outer.0.into_iter().map(|(cell, centre)| (cell, centre * scale)));
    }
}

/// The angle that puts two rings side by side, or one above the other if they are drawn nearly so. `axis` leads from
/// the middle of one to that of the other.
fn levelling(axis: Vec2, drawn_angle: f64) -> f64 {
    let drawn = turned(axis, drawn_angle);
    let angle = match drawn.y.abs() > 2.0 * drawn.x.abs() {
        true => FRAC_PI_2.copysign(drawn.y),
        false => PI * f64::from(drawn.x < 0.0),
    };
    angle - axis.angle()
}

/// The distance from the origin to the farthest of the `points`.
fn radius(points: Vec<Vec2>) -> f64 {
    points.into_iter().map(Vec2::length).fold(0.0, f64::max)
}

/// Puts each figure where its middle is drawn, with the drawing enlarged until the figures are clear of each other.
fn spread(figures: &[Figure], drawn: &[Vec2]) -> Vec<Vec2> {
    // For each cell, the drawn middle of its figure and its own offset from that middle.
    let mut cells = vec![(Vec2::ZERO, Vec2::ZERO); drawn.len()];
    for figure in figures {
        let middle = figure.drawn_middle(drawn);
        figure.0.iter().for_each(|(&cell, &offset)| cells[cell] = (middle, offset));
    }
    let pairs = (0..cells.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let gaps = pairs.map(|(one, other)| (cells[one].0 - cells[other].0, cells[one].1 - cells[other].1));
    let gaps = Vec::from_iter(gaps.filter(|(between_middles, _)| between_middles.length() >= SAME_MIDDLE));
    let mut scale = 1.0;
    while gaps.iter().any(|&(between_middles, offset)| (between_middles * scale + offset).length() < 0.999) {
        scale *= 1.02;
    }
    cells.into_iter().map(|(middle, offset)| middle * scale + offset).collect()
}
