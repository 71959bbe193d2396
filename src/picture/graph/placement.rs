//! Chooses how a graph is laid out.
//!
//! If the author has given `places` to all nodes, those are used. If at least two nodes have them, stress
//! minimisation places the rest. Otherwise the graph is drawn in layers, unless that has faults or is slender, and stress
//! minimisation does better. A layout with freely placed nodes, and mostly straight edges, is called a *map* here.

use super::geometry::{FloatPoint, Link, Placement, crossings};
use super::stress::Stress;
use super::{layers, straight};
use crate::model::scene::Coordinates;
use crate::picture::figure::Point;
use crate::text::sorting::SharedSort;

/// How many random starts stress minimisation gets.
const MAPS_TRIED: u64 = 24;
/// A map whose longer side is at most this can still be read when it is shrunk to a sheet.
const LEGIBLE_EXTENT: i32 = 1100;
/// A layered layout is accepted at once if no edges cross, and none is more than this many times as long as the
/// median.
const MAX_STRETCH: f64 = 3.5;
/// A layered layout is *slender* if it is longer than this, and more than twice as long as it is wide. It is then
/// hard to read in a booklet.
const MAX_SLENDER_EXTENT: i32 = 400;
/// The cosine and the sine of a twenty-fourth of a turn.
const TURN: FloatPoint = [0.965_925_826_289_068_3, 0.258_819_045_102_520_74];

/// Lays out nodes of these `sizes`. `places` has the author's coordinates for each node, with y upward.
pub(super) fn place(sizes: &[Point], edges: &[Link], places: &[Option<Coordinates>]) -> Placement {
    let pins = Vec::from_iter(places.iter().map(|place| place.map(|[x, y]| [x as f64, -y as f64])));
    let map = |points: &[FloatPoint]| straight::place(straight::spread(points, sizes, edges), sizes, edges);
    if let Some(points) = pins.iter().copied().collect::<Option<Vec<FloatPoint>>>() {
        return map(&points).0;
    } else if pins.iter().flatten().count() > 1 {
        return map(&with_fewest_crossings(edges, &pins)[0]).0;
    }
    let layered = layers::place(sizes, edges);
    let faults = layered.crossings() + usize::from(layered.stretch() > MAX_STRETCH);
    let [breadth, length] = sides(&layered.centres);
    let is_slender = length > MAX_SLENDER_EXTENT.max(2 * breadth);
    if faults == 0 && !is_slender {
        return layered;
    }
    let maps = with_fewest_crossings(edges, &vec![None; sizes.len()]).into_iter();
    let mut maps = Vec::from_iter(maps.map(|points| rotated_to_fit(points, sizes, edges)));
    maps.sort_on(|&(extent, _)| extent);
    // A map with nodes close together has to be drawn very large, and then cannot be read on a sheet.
    let most = LEGIBLE_EXTENT.max(length * 3 / 2);
    let mut legible = maps.iter().take_while(|(extent, _)| *extent <= most).map(|(_, points)| map(points));
    let is_better = |map: &Placement| {
        let is_more_compact = is_slender && 4 * extent(&map.centres) <= 3 * length;
        map.crossings() < faults + usize::from(is_more_compact)
    };
    legible.find(|(map, clashes)| *clashes == 0 && is_better(map)).map_or(layered, |(map, _)| map)
}

/// Minimises stress from several random starts, and returns the layouts that tie for the fewest crossings.
fn with_fewest_crossings(edges: &[Link], pins: &[Option<FloatPoint>]) -> Vec<Vec<FloatPoint>> {
    let stress = Stress::new(edges, pins);
    let with_crossings = |points: Vec<FloatPoint>| {
        (crossings(&Vec::from_iter(edges.iter().map(|&(a, b, _)| vec![points[a], points[b]]))), points)
    };
    let tries = Vec::from_iter((0..MAPS_TRIED).map(|seed| with_crossings(stress.relax(seed))));
    let least = tries.iter().map(|&(count, _)| count).min();
    tries.into_iter().filter(|&(count, _)| Some(count) == least).map(|(_, points)| points).collect()
}

/// Rotates a layout to make the smallest picture, and mirrors it so that the first node lies toward the top left.
/// Returns its [`extent`] and its points.
fn rotated_to_fit(points: Vec<FloatPoint>, sizes: &[Point], edges: &[Link]) -> (i32, Vec<FloatPoint>) {
    let turn = |&[x, y]: &FloatPoint| [x * TURN[0] - y * TURN[1], x * TURN[1] + y * TURN[0]];
    let half_a_turn =
        std::iter::successors(Some(points), |points| Some(points.iter().map(turn).collect())).take(12);
    let with_extent = |points: Vec<FloatPoint>| (extent(&straight::spread(&points, sizes, edges)), points);
    let (extent, points) = half_a_turn.map(with_extent).min_by_key(|&(extent, _)| extent).unwrap_or_default();
    let signs =
        [0, 1].map(|axis| points.iter().map(|point| point[axis] - points[0][axis]).sum::<f64>().signum());
    (extent, points.iter().map(|point| [point[0] * signs[0], point[1] * signs[1]]).collect())
}

/// The longer side of the bounding box of the `points`.
fn extent(points: &[Point]) -> i32 {
    sides(points)[1]
}

/// The shorter and the longer side of that box.
fn sides(points: &[Point]) -> [i32; 2] {
    let span = |axis: fn(&Point) -> i32| {
        points.iter().map(axis).max().unwrap_or(0) - points.iter().map(axis).min().unwrap_or(0)
    };
    let (width, height) = (span(|point| point.0), span(|point| point.1));
    [width.min(height), width.max(height)]
}
