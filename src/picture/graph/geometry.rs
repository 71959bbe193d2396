//! The positions of a graph's nodes, edges and cost labels, and measures of how readable they are.

use crate::picture::figure::Point;
use crate::text::sorting::SharedSort;

/// An edge: the smaller index of its two nodes, the larger, and the size of its label.
pub(super) type Link = (usize, usize, Point);
/// A rectangle: its centre and its size.
pub(super) type Area = (Point, Point);
/// A point before it is rounded.
pub(super) type FloatPoint = [f64; 2];

pub(super) struct Placement {
    pub centres: Vec<Point>,
    /// For each edge, the control points of a chain of cubic Bézier curves: a start, and then three for each curve.
    pub curves: Vec<Vec<Point>>,
    /// For each edge, the centre of its cost label.
    pub labels: Vec<Point>,
}

impl Placement {
    /// How many pairs of edges cross.
    pub(super) fn crossings(&self) -> usize {
        crossings(&Vec::from_iter(self.curves.iter().map(|curve| along(curve, 4).map(unrounded).collect())))
    }

    /// The length of the longest edge, divided by the median length.
    pub(crate) fn stretch(&self) -> f64 {
        let length = |curve: &Vec<Point>| {
            curve.windows(2).map(|two| distance(unrounded(two[0]), unrounded(two[1]))).sum()
        };
        let mut lengths: Vec<f64> = self.curves.iter().map(length).collect();
        lengths.sort_with(f64::total_cmp);
        lengths.last().map_or(1.0, |longest| longest / lengths[(lengths.len() - 1) / 2].max(1.0))
    }
}

pub(crate) fn unrounded((x, y): Point) -> FloatPoint {
    [x.into(), y.into()]
}

pub(crate) fn rounded([x, y]: FloatPoint) -> Point {
    (x.round() as i32, y.round() as i32)
}

/// The Euclidean distance. It avoids `hypot`, whose results differ between platforms, since pictures must not.
pub(super) fn distance(a: FloatPoint, b: FloatPoint) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

/// The point that lies a `share` of the way from `a` to `b`.
pub(super) fn between(a: FloatPoint, b: FloatPoint, share: f64) -> FloatPoint {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// Samples a chain of cubic Bézier curves, at `parts + 1` evenly spaced parameter values on each curve.
pub(super) fn along(curve: &[Point], parts: i32) -> impl Iterator<Item = Point> {
    curve.windows(4).step_by(3).flat_map(move |piece| {
        (0..=parts).map(move |part| {
            let mix = |a, b| between(a, b, f64::from(part) / f64::from(parts));
            let [a, b, c] = [0, 1, 2].map(|first| mix(unrounded(piece[first]), unrounded(piece[first + 1])));
            rounded(mix(mix(a, b), mix(b, c)))
        })
    })
}

/// The gap between two rectangles, along the axis on which it is wider. It is negative if they overlap.
pub(crate) fn clearance((a, a_size): Area, (b, b_size): Area) -> i32 {
    ((a.0 - b.0).abs() - (a_size.0 + b_size.0) / 2).max((a.1 - b.1).abs() - (a_size.1 + b_size.1) / 2)
}

/// Counts the pairs of polylines that cross. Two that share an end are not counted.
pub(super) fn crossings(lines: &[Vec<FloatPoint>]) -> usize {
    let side = |a: FloatPoint, b: FloatPoint, c: FloatPoint| {
        (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
    };
    let straddles = |one: &[FloatPoint], other: &[FloatPoint]| {
        side(one[0], one[1], other[0]) != side(one[0], one[1], other[1])
    };
    let ends = |line: &[FloatPoint]| [line[0], line[line.len() - 1]];
    let cross = |a: &[FloatPoint], b: &[FloatPoint]| {
        ends(a).iter().all(|end| !ends(b).contains(end))
            && a.windows(2)
                .any(|one| b.windows(2).any(|other| straddles(one, other) && straddles(other, one)))
    };
    (0..lines.len()).map(|last| lines[..last].iter().filter(|line| cross(line, &lines[last])).count()).sum()
}
