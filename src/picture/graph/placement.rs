//! Chooses how a graph is laid out: by its author's places, in layers, or as a map.

use super::geometry::{Exact, Link, Placement, crossings};
use super::stress::Stress;
use super::{layers, straight};
use crate::model::scene::Coordinates;
use crate::picture::figure::Point;

const MAPS_TRIED: u64 = 24;
/// A map of this size can still be read when it is shrunk to a sheet.
const ROOMY_EXTENT: i32 = 1100;
/// Layers will do if no edge crosses another, or is more than so many times as long as the usual one.
const MOST_STRETCH: f64 = 3.5;
/// The cosine and the sine of a twenty-fourth of a turn.
const TURN: Exact = [0.965_925_826_289_068_3, 0.258_819_045_102_520_74];

pub fn place(sizes: &[Point], edges: &[Link], places: &[Option<Coordinates>]) -> Placement {
    let pins = Vec::from_iter(places.iter().map(|place| place.map(|[x, y]| [x as f64, -y as f64])));
    let map = |points: &[Exact]| straight::place(straight::spread(points, sizes, edges), sizes, edges);
    if let Some(points) = pins.iter().copied().collect::<Option<Vec<Exact>>>() {
        return map(&points).0;
    } else if pins.iter().flatten().count() > 1 {
        return map(&least_tangled(edges, &pins)[0]).0;
    }
    let layered = layers::place(sizes, edges);
    let faults = layered.crossings() + usize::from(layered.stretch() > MOST_STRETCH);
    if faults == 0 {
        return layered;
    }
    let maps = least_tangled(edges, &vec![None; sizes.len()]).into_iter();
    let mut maps = Vec::from_iter(maps.map(|points| turned_to_fit(points, sizes, edges)));
    maps.sort_by_key(|&(extent, _)| extent);
    // A crowded map must be drawn so large that it cannot be read.
    let most = ROOMY_EXTENT.max(extent(&layered.centres) * 3 / 2);
    let mut roomy = maps.iter().take_while(|(extent, _)| *extent <= most).map(|(_, points)| map(points));
    roomy.find(|(map, clashes)| *clashes == 0 && map.crossings() < faults).map_or(layered, |(map, _)| map)
}

/// Those of several tries that have the fewest crossings.
fn least_tangled(edges: &[Link], pins: &[Option<Exact>]) -> Vec<Vec<Exact>> {
    let stress = Stress::new(edges, pins);
    let with_tangle = |points: Vec<Exact>| {
        (crossings(&Vec::from_iter(edges.iter().map(|&(a, b, _)| vec![points[a], points[b]]))), points)
    };
    let tries = Vec::from_iter((0..MAPS_TRIED).map(|seed| with_tangle(stress.relax(seed))));
    let least = tries.iter().map(|&(tangle, _)| tangle).min();
    tries.into_iter().filter(|&(tangle, _)| Some(tangle) == least).map(|(_, points)| points).collect()
}

/// Turned to make the smallest picture, and mirrored to have the first node at its top left; with its extent.
fn turned_to_fit(points: Vec<Exact>, sizes: &[Point], edges: &[Link]) -> (i32, Vec<Exact>) {
    let turn = |&[x, y]: &Exact| [x * TURN[0] - y * TURN[1], x * TURN[1] + y * TURN[0]];
    let half_a_turn =
        std::iter::successors(Some(points), |points| Some(points.iter().map(turn).collect())).take(12);
    let with_extent = |points: Vec<Exact>| (extent(&straight::spread(&points, sizes, edges)), points);
    let (extent, points) = half_a_turn.map(with_extent).min_by_key(|&(extent, _)| extent).unwrap_or_default();
    let signs =
        [0, 1].map(|axis| points.iter().map(|point| point[axis] - points[0][axis]).sum::<f64>().signum());
    (extent, points.iter().map(|point| [point[0] * signs[0], point[1] * signs[1]]).collect())
}

/// The longer side of the box around them.
fn extent(points: &[Point]) -> i32 {
    let span = |axis: fn(&Point) -> i32| {
        points.iter().map(axis).max().unwrap_or(0) - points.iter().map(axis).min().unwrap_or(0)
    };
    span(|point| point.0).max(span(|point| point.1))
}
