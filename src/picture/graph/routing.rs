//! Routes the edges of a layered graph as curves, from the top down.
//!
//! An edge passes straight through a layer that has nodes, and moves sideways only between such layers, so it
//! never runs behind a node. The `layout-rs` crate's own curves do.

use super::geometry::Placement;
use crate::picture::figure::Point;

/// The least and the greatest room between two layers. It grows with how far edges move sideways, so that none lies
/// nearly flat.
const GAP: (i32, i32) = (28, 80);
/// The most room between the ends of two edges on one node.
const PORT_SPACING: i32 = 14;
/// A shorter straight piece would have no direction once its points are rounded.
const SHORTEST_PIECE: i32 = 4;

/// A node, or the place where an edge passes a layer.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub layer: usize,
    pub x: i32,
    pub size: Point,
}

pub(super) struct LayeredEdge {
    /// The indices of the upper node and the lower.
    pub ends: [usize; 2],
    /// Where the edge passes each layer between its ends. This is never empty.
    pub via: Vec<Vertex>,
    /// The index in `via` of the vertex that has the label.
    pub labelled: usize,
}

pub(super) struct Layered {
    pub nodes: Vec<Vertex>,
    pub edges: Vec<LayeredEdge>,
}

#[derive(Clone, Default)]
struct Layer {
    y: i32,
    half_height: i32,
    has_nodes: bool,
    /// The furthest that any edge moves sideways between the layer above and this one.
    sideways: i32,
}

pub(super) fn route(graph: &Layered) -> Placement {
    let layers = layers(graph);
    let centre = |vertex: &Vertex| (vertex.x, layers[vertex.layer].y);
    let curve = |(number, edge): (usize, &LayeredEdge)| {
        let mut points = stub(graph, &layers, number, 0);
        for vertex in &edge.via {
            let Layer { y, half_height, has_nodes, .. } = layers[vertex.layer];
            match has_nodes {
                true => points.extend([(vertex.x, y - half_height), (vertex.x, y + half_height)]),
                false => points.push((vertex.x, y)),
            }
        }
        points.extend(stub(graph, &layers, number, 1).iter().rev());
        smooth(&points)
    };
    Placement {
        centres: graph.nodes.iter().map(centre).collect(),
        curves: graph.edges.iter().enumerate().map(curve).collect(),
        labels: graph.edges.iter().map(|edge| centre(&edge.via[edge.labelled])).collect(),
    }
}

/// Gives each layer its height and its vertical position.
fn layers(graph: &Layered) -> Vec<Layer> {
    let count = graph.nodes.iter().map(|node| node.layer + 1).max().unwrap_or(0);
    let mut layers = vec![Layer::default(); count];
    graph.nodes.iter().for_each(|node| layers[node.layer].has_nodes = true);
    for vertex in graph.nodes.iter().chain(graph.edges.iter().flat_map(|edge| &edge.via)) {
        layers[vertex.layer].half_height = layers[vertex.layer].half_height.max(vertex.size.1 / 2);
    }
    for edge in &graph.edges {
        let mut x = graph.nodes[edge.ends[0]].x;
        for vertex in edge.via.iter().chain([&graph.nodes[edge.ends[1]]]) {
            layers[vertex.layer].sideways = layers[vertex.layer].sideways.max((vertex.x - x).abs());
            x = vertex.x;
        }
    }
    let mut bottom = 0;
    for layer in &mut layers {
        layer.y = bottom + (layer.sideways / 3).clamp(GAP.0, GAP.1) + layer.half_height;
        bottom = layer.y + layer.half_height;
    }
    layers
}

/// The points by which edge `number` goes from one of its nodes to the border of that node's layer. `end` is 0 for
/// the upper node and 1 for the lower.
fn stub(graph: &Layered, layers: &[Layer], number: usize, end: usize) -> Vec<Point> {
    let node = graph.edges[number].ends[end];
    let Vertex { layer, x, size } = graph.nodes[node];
    // The edges on one side of a node keep their order, so that they do not cross there.
    let heading = |(number, edge): (usize, &LayeredEdge)| (edge.via[end * (edge.via.len() - 1)].x, number);
    let sharing = graph.edges.iter().enumerate().filter(|(_, edge)| edge.ends[end] == node).map(heading);
    let own = heading((number, &graph.edges[number]));
    let (count, place) =
        (sharing.clone().count() as i32, sharing.filter(|&other| other < own).count() as i32);
    let span = (PORT_SPACING * (count - 1)).min(size.0 - PORT_SPACING);
    let x = x - span / 2 + span * place / (count - 1).max(1);

    let Layer { y, half_height, .. } = layers[layer];
    let reaches = [size.1 / 2, half_height].map(|reach| (x, y + [reach, -reach][end]));
    reaches[..if half_height - size.1 / 2 < SHORTEST_PIECE { 1 } else { 2 }].into()
}

/// Interpolates points that go downward with a monotone cubic spline, so that each piece stays in the bounding box of
/// its two ends. Returns the Bézier control points.
fn smooth(points: &[Point]) -> Vec<Point> {
    let slopes: Vec<f64> = points
        .windows(2)
        .map(|two| f64::from(two[1].0 - two[0].0) / f64::from(two[1].1 - two[0].1))
        .collect();
    let slope = |at: usize| match (slopes[..at].last(), slopes.get(at)) {
        (Some(above), Some(below)) if above * below > 0.0 => 2.0 * above * below / (above + below),
        (Some(only), None) | (None, Some(only)) => only.clamp(-1.0, 1.0),
        _ => 0.0,
    };
    let handle = |at: usize, rise: i32| {
        (points[at].0 + (slope(at) * f64::from(rise)).round() as i32, points[at].1 + rise)
    };
    let piece = |at: usize| {
        let rise = (points[at].1 - points[at - 1].1) / 3;
        [handle(at - 1, rise), handle(at, -rise), points[at]]
    };
    [points[0]].into_iter().chain((1..points.len()).flat_map(piece)).collect()
}
