//! Draws the edges of a graph whose nodes already have positions. An edge is straight unless something is in the way.

use super::geometry::{
    Area, FloatPoint, Link, Placement, along, between, clearance, distance, rounded, unrounded,
};
use crate::picture::figure::Point;

/// The least room between two nodes, and on each side of a cost.
const NODE_ROOM: i32 = 14;
const LABEL_ROOM: i32 = 7;
/// No two nodes are spread further apart than this, even if some nodes then overlap.
const MAX_EXTENT: f64 = 4000.0;
/// The distances by which the middle of an edge may be moved aside, in the order in which they are tried.
const BOWS: [f64; 9] = [0.0, 24.0, -24.0, 48.0, -48.0, 72.0, -72.0, 110.0, -110.0];
/// The positions along an edge at which its cost may stand, in twentieths, in the order in which they are tried.
const LABEL_PLACES: [usize; 9] = [10, 8, 12, 6, 14, 5, 15, 4, 16];

/// Scales the `points` by the least factor that leaves room for the nodes and the costs, and returns the nodes'
/// centres.
pub(super) fn spread(points: &[FloatPoint], sizes: &[Point], edges: &[Link]) -> Vec<Point> {
    let need = |a: usize, b: usize, gap: Point| {
        let wanted =
            unrounded(((sizes[a].0 + sizes[b].0) / 2 + gap.0, (sizes[a].1 + sizes[b].1) / 2 + gap.1));
        let [across, down] = [0, 1].map(|axis| wanted[axis] / (points[a][axis] - points[b][axis]).abs());
        across.min(down)
    };
    let pairs = || (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let for_costs =
        edges.iter().map(|&(a, b, label)| need(a, b, (label.0 + 2 * LABEL_ROOM, label.1 + 2 * LABEL_ROOM)));
    let needs = pairs().map(|(a, b)| need(a, b, (NODE_ROOM, NODE_ROOM))).chain(for_costs);
    let extent = pairs().map(|(a, b)| distance(points[a], points[b])).fold(f64::MIN_POSITIVE, f64::max);
    let scale = needs.filter(|need| need.is_finite()).fold(0.0, f64::max).min(MAX_EXTENT / extent);
    points.iter().map(|point| rounded([0, 1].map(|axis| (point[axis] - points[0][axis]) * scale))).collect()
}

/// Chooses each edge's curve and then each cost's position, greedily. Also returns the number of overlaps that could
/// not be avoided.
pub(super) fn place(centres: Vec<Point>, sizes: &[Point], edges: &[Link]) -> (Placement, usize) {
    let nodes: Vec<Area> = centres.iter().copied().zip(sizes.iter().copied()).collect();
    let (mut curves, mut clashes) = (Vec::<Vec<Point>>::new(), 0);
    for (number, &(from, to, _)) in edges.iter().enumerate() {
        let clashes_of = |curve: &Vec<Point>| {
            let is_on =
                |node: usize| along(curve, 40).any(|at| clearance((at, (0, 0)), nodes[node]) < LABEL_ROOM);
            let is_twin = |earlier: usize| {
                (edges[earlier].0, edges[earlier].1) == (from, to) && curves[earlier] == *curve
            };
            (0..nodes.len()).filter(|&node| node != from && node != to && is_on(node)).count()
                + (0..number).filter(|&earlier| is_twin(earlier)).count()
        };
        let (curve, count) = best(BOWS.iter().map(|&bow| bowed(nodes[from], nodes[to], bow)), clashes_of);
        curves.push(curve);
        clashes += count;
    }
    let traces = Vec::from_iter(curves.iter().map(|curve| Vec::from_iter(along(curve, 20))));
    let mut areas = nodes;
    for (number, &(_, _, size)) in edges.iter().enumerate() {
        let clashes_of = |&label: &Area| {
            let hides = |other: usize| {
                other != number && traces[other].iter().any(|&at| clearance((at, (0, 0)), label) < 0)
            };
            areas.iter().filter(|&&area| clearance(area, label) <= 0).count() * 2
                + usize::from((0..edges.len()).any(hides))
        };
        let (label, count) =
            best(LABEL_PLACES.iter().map(|&place| (traces[number][place], size)), clashes_of);
        areas.push(label);
        clashes += count / 2;
    }
    let labels = areas[centres.len()..].iter().map(|label| label.0).collect();
    (Placement { centres, curves, labels }, clashes)
}

/// The first of the `choices` with the fewest `faults`, and their number.
fn best<T>(choices: impl Iterator<Item = T>, faults: impl Fn(&T) -> usize) -> (T, usize) {
    let mut tried = Vec::new();
    for choice in choices {
        match faults(&choice) {
            0 => return (choice, 0),
            count => tried.push((choice, count)),
        }
    }
    tried.into_iter().min_by_key(|&(_, count)| count).expect("there are choices")
}

/// The part of a parabola between two nodes' centres that lies outside both nodes, as a cubic Bézier curve. The
/// middle of the parabola lies `bow` to the side of the straight line.
fn bowed(from: Area, to: Area, bow: f64) -> Vec<Point> {
    let (a, b) = (unrounded(from.0), unrounded(to.0));
    let (middle, aside) = (between(a, b, 0.5), 2.0 * bow / distance(a, b).max(1.0));
    let handle = [middle[0] + (a[1] - b[1]) * aside, middle[1] + (b[0] - a[0]) * aside];
    let blossom = |s: f64, t: f64| between(between(a, handle, s), between(handle, b, s), t);
    let border = |node: Area, mut inside: f64| {
        let mut outside = 1.0 - inside;
        for _ in 0..14 {
            let half = (inside + outside) / 2.0;
            *if clearance((rounded(blossom(half, half)), (0, 0)), node) < 0 {
                &mut inside
            } else {
                &mut outside
            } = half;
        }
        outside
    };
    let (s, t) = (border(from, 0.0), border(to, 1.0));
    let (first, handle, last) = (blossom(s, s), blossom(s, t), blossom(t, t));
    [first, between(first, handle, 2.0 / 3.0), between(last, handle, 2.0 / 3.0), last].map(rounded).into()
}
