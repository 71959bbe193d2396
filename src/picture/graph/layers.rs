//! A layered (Sugiyama) layout, outward from the graph's start.
//!
//! The `layout-rs` crate assigns the layers and the order within each. It splits every edge at *connectors*: dummy
//! nodes, one in each layer that the edge passes. `spacing` then chooses the positions within the layers, and
//! `routing` draws the curves.

use layout::adt::dag::NodeHandle;
use layout::core::base::Orientation;
use layout::core::format::Visible;
use layout::core::geometry::Point as CratePoint;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use layout::topo::placer::Placer;

use super::geometry::{Link, Placement};
use super::routing::{Layered, LayeredEdge, Vertex, route};
use super::spacing::{Member, space};
use crate::picture::figure::Point;

/// The least room between neighbours in a layer.
const ROOM: f64 = 30.0;
/// The weight of a segment between two connectors, where any other segment has 1. It keeps long edges straight.
const LONG_EDGE_WEIGHT: f64 = 8.0;
/// A graph of more layers than this runs down the page, not across it.
const MAX_LAYERS_ACROSS: usize = 4;
/// If the edges span more layers than this in all, crossing reduction is skipped, since it could take minutes.
const MAX_SPAN_TO_REDUCE_CROSSINGS: usize = 350;

/// Lays out nodes of these `sizes`. The `edges` must be sorted by their first nodes.
pub(super) fn place(sizes: &[Point], edges: &[Link]) -> Placement {
    let mut layers = vec![1usize; sizes.len()];
    for &(from, to, _) in edges {
        layers[to] = layers[to].max(layers[from] + 1);
    }
    let length: usize = edges.iter().map(|&(from, to, _)| layers[to].saturating_sub(layers[from])).sum();
    let is_upright = layers.iter().any(|&layer| layer > MAX_LAYERS_ACROSS);
    let turned = |(x, y): Point| if is_upright { (x, y) } else { (y, x) };
    let sizes: Vec<Point> = sizes.iter().copied().map(turned).collect();
    let edges: Vec<_> = edges.iter().map(|&(from, to, label)| (from, to, turned(label))).collect();
    let mut placement = route(&layered(&sizes, &edges, length <= MAX_SPAN_TO_REDUCE_CROSSINGS));
    let Placement { centres, curves, labels } = &mut placement;
    centres.iter_mut().chain(curves.iter_mut().flatten()).chain(labels).for_each(|at| *at = turned(*at));
    placement
}

/// Builds the crate's graph, with a connector wherever an edge passes a layer, and with each layer in order.
fn ordered(sizes: &[Point], edges: &[Link], reduce_crossings: bool) -> VisualGraph {
    const DOWN: Orientation = Orientation::TopToBottom;
    let mut graph = VisualGraph::new(DOWN);
    // The crate's consistency checks take far longer than the layout.
    graph.dag.set_validate(false);
    for &(width, height) in sizes {
        let size = CratePoint::new(width.into(), height.into());
        graph.add_node(Element::create(ShapeKind::new_box(""), StyleAttr::simple(), DOWN, size));
    }
    for &(from, to, _) in edges {
        graph.add_edge(Arrow::simple("cost"), NodeHandle::new(from), NodeHandle::new(to));
    }
    graph.to_valid_dag();
    graph.split_text_edges();
    graph.split_long_edges(!reduce_crossings);
    graph.iter_nodes().for_each(|node| graph.element_mut(node).resize());
    // This moves labels and loose nodes to layers with more room, and stops before the crate's own spacing.
    Placer::new(&mut graph).layout(true);
    graph
}

/// Gives every node and connector its layer and its position within the layer.
fn layered(sizes: &[Point], edges: &[Link], reduce_crossings: bool) -> Layered {
    let graph = ordered(sizes, edges, reduce_crossings);
    let dag = &graph.dag;
    let mut all_sizes = sizes.to_vec();
    all_sizes.resize(dag.len(), (0, 0));
    let mut chains = Vec::new();
    for (number, &(_, _, label)) in edges.iter().enumerate() {
        // The first nodes that the crate adds are one connector for each edge, in the order of the edges.
        let chain = connectors(&graph, NodeHandle::new(sizes.len() + number));
        let has_text =
            |&link: &NodeHandle| matches!(graph.element(link).shape, ShapeKind::Connector(Some(_)));
        let labelled = chain.iter().position(has_text).unwrap_or(0);
        all_sizes[chain[labelled].get_index()] = label;
        chains.push((chain, labelled));
    }
    let member = |one: NodeHandle| {
        let weighted = |&other: &NodeHandle| {
            let is_long = graph.is_connector(one) && graph.is_connector(other);
            (other.get_index(), if is_long { LONG_EDGE_WEIGHT } else { 1.0 })
        };
        Member {
            width: f64::from(all_sizes[one.get_index()].0) + ROOM,
            neighbours: dag.predecessors(one).iter().chain(dag.successors(one)).map(weighted).collect(),
        }
    };
    let layers = dag.ranks().iter().map(|layer| layer.iter().map(NodeHandle::get_index).collect());
    let middles = space(&Vec::from_iter(dag.iter().map(member)), &Vec::from_iter(layers));
    let vertex = |one: NodeHandle| Vertex {
        layer: dag.level(one),
        x: middles[one.get_index()].round() as i32,
        size: all_sizes[one.get_index()],
    };
    let layered_edge = |(&(from, to, _), (chain, labelled)): (_, (Vec<_>, _))| LayeredEdge {
        ends: [from, to],
        via: chain.into_iter().map(vertex).collect(),
        labelled,
    };
    Layered {
        nodes: dag.iter().take(sizes.len()).map(vertex).collect(),
        edges: edges.iter().zip(chains).map(layered_edge).collect(),
    }
}

/// All of an edge's connectors, one in each layer that it passes, given one of them.
fn connectors(graph: &VisualGraph, one: NodeHandle) -> Vec<NodeHandle> {
    let is_connector = |link: &NodeHandle| graph.is_connector(*link);
    let earlier = std::iter::successors(Some(one), |&link| graph.dag.single_pred(link).filter(is_connector));
    std::iter::successors(earlier.last(), |&link| graph.dag.single_succ(link).filter(is_connector)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Point;
    use crate::picture::graph::geometry::{along, clearance};

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn each_edge_touches_only_its_own_nodes_and_shows_its_label(
            widths in prop::collection::vec(34..150, 12),
            triples in prop::collection::vec((0..7usize, 1..6usize, 12..90), 0..20),
        ) {
            let sizes: Vec<Point> = widths.iter().map(|&width| (width, 34)).collect();
            let mut edges: Vec<_> = triples.iter().map(|&(from, ahead, width)| (from, from + ahead, (width, 16))).collect();
            edges.sort_unstable();
            let placement = super::place(&sizes, &edges);
            let nodes: Vec<_> = placement.centres.iter().copied().zip(sizes).collect();
            let labels = placement.labels.iter().copied().zip(edges.iter().map(|edge| edge.2));
            let boxes: Vec<_> = nodes.iter().copied().chain(labels).collect();
            for (place, &one) in boxes.iter().enumerate() {
                prop_assert!(boxes[..place].iter().all(|&other| clearance(one, other) > 0));
            }
            for ((&(from, to, _), curve), label) in edges.iter().zip(&placement.curves).zip(&placement.labels) {
                let distance = |at: Point, node: usize| clearance((at, (0, 0)), nodes[node]);
                prop_assert_eq!([distance(curve[0], from), distance(curve[curve.len() - 1], to)], [0, 0]);
                prop_assert!(along(curve, 50).any(|at| (at.0 - label.0).abs() + (at.1 - label.1).abs() <= 2));
                for node in (0..nodes.len()).filter(|&node| node != from && node != to) {
                    prop_assert!(along(curve, 50).all(|at| distance(at, node) > 2));
                }
            }
        }
    }
}
