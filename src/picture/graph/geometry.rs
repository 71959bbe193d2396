//! Where a graph's nodes, edges and costs lie, and how tangled that is.

use crate::picture::figure::Point;

/// An edge from an earlier node to a later one, with the size of its label.
pub type Link = (usize, usize, Point);
/// A centre and a size.
pub type Area = (Point, Point);
/// A point before it is rounded.
pub type Exact = [f64; 2];

pub struct Placement {
    pub centres: Vec<Point>,
    /// For each edge, the points of a chain of cubic curves: a start, then three for each curve.
    pub curves: Vec<Vec<Point>>,
    pub labels: Vec<Point>,
}

impl Placement {
    pub fn crossings(&self) -> usize {
        crossings(&Vec::from_iter(self.curves.iter().map(|curve| along(curve, 4).map(exact).collect())))
    }

    /// The longest edge's length, in median ones.
    pub fn stretch(&self) -> f64 {
        let length =
            |curve: &Vec<Point>| curve.windows(2).map(|two| distance(exact(two[0]), exact(two[1]))).sum();
        let mut lengths: Vec<f64> = self.curves.iter().map(length).collect();
        lengths.sort_by(f64::total_cmp);
        lengths.last().map_or(1.0, |longest| longest / lengths[(lengths.len() - 1) / 2].max(1.0))
    }
}

pub fn exact((x, y): Point) -> Exact {
    [x.into(), y.into()]
}

pub fn rounded([x, y]: Exact) -> Point {
    (x.round() as i32, y.round() as i32)
}

/// `hypot` differs between platforms, and pictures must not.
pub fn distance(a: Exact, b: Exact) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

/// The point that lies a `share` of the way from `a` to `b`.
pub fn between(a: Exact, b: Exact, share: f64) -> Exact {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// Points on a chain of curves, which cut each into so many `parts`.
pub fn along(curve: &[Point], parts: i32) -> impl Iterator<Item = Point> {
    curve.windows(4).step_by(3).flat_map(move |piece| {
        (0..=parts).map(move |part| {
            let mix = |a, b| between(a, b, f64::from(part) / f64::from(parts));
            let [a, b, c] = [0, 1, 2].map(|first| mix(exact(piece[first]), exact(piece[first + 1])));
            rounded(mix(mix(a, b), mix(b, c)))
        })
    })
}

/// It is negative if they overlap.
pub fn room((a, a_size): Area, (b, b_size): Area) -> i32 {
    ((a.0 - b.0).abs() - (a_size.0 + b_size.0) / 2).max((a.1 - b.1).abs() - (a_size.1 + b_size.1) / 2)
}

/// The pairs of polylines that cross. To share an end is not to cross.
pub fn crossings(lines: &[Vec<Exact>]) -> usize {
    let side = |a: Exact, b: Exact, c: Exact| (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    let parts =
        |one: &[Exact], other: &[Exact]| side(one[0], one[1], other[0]) != side(one[0], one[1], other[1]);
    let ends = |line: &[Exact]| [line[0], line[line.len() - 1]];
    let cross = |a: &[Exact], b: &[Exact]| {
        ends(a).iter().all(|end| !ends(b).contains(end))
            && a.windows(2).any(|one| b.windows(2).any(|other| parts(one, other) && parts(other, one)))
    };
    (0..lines.len()).map(|last| lines[..last].iter().filter(|line| cross(line, &lines[last])).count()).sum()
}
