//! Where a graph's nodes, edges and costs lie. The `layout` crate decides, and its drawing is only recorded.

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::{Point as Exact, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::figure::Point;

/// The room around each node.
const HALO: f64 = 40.0;
/// A graph of more layers than this runs down the page, not across it.
const MOST_LAYERS_ACROSS: usize = 4;
/// Crossings are not sought out where the edges span more layers than this in all, which could take minutes.
const MOST_TO_UNTANGLE: usize = 350;

#[derive(Default)]
pub struct Placement {
    pub centres: Vec<Point>,
    /// For each edge, the points of a chain of cubic curves: a start, then three for each curve.
    pub curves: Vec<Vec<Point>>,
    pub labels: Vec<Point>,
}

/// Each edge has a label, and goes from an earlier node to a later one. They are sorted by the earlier.
pub fn place(sizes: &[Point], edges: &[(usize, usize, &str)]) -> Placement {
    let mut layers = vec![1usize; sizes.len()];
    for &(from, to, _) in edges {
        layers[to] = layers[to].max(layers[from] + 1);
    }
    let length: usize = edges.iter().map(|&(from, to, _)| layers[to].saturating_sub(layers[from])).sum();
    let is_upright = layers.iter().any(|&layer| layer > MOST_LAYERS_ACROSS);
    let orientation = if is_upright { Orientation::TopToBottom } else { Orientation::LeftToRight };
    let mut graph = VisualGraph::new(orientation);
    // Its checks of itself take far longer than the layout.
    graph.dag.set_validate(false);
    let mut add = |&(width, height): &Point| {
        let size = Exact::new(width.into(), height.into());
        let node = Element::create(ShapeKind::new_box(""), StyleAttr::simple(), orientation, size);
        graph.add_node(Element {
            pos: Position::new(Exact::zero(), size, Exact::zero(), Exact::splat(HALO)),
            ..node
        })
    };
    let nodes: Vec<_> = sizes.iter().map(&mut add).collect();
    for (number, &(from, to, label)) in edges.iter().enumerate() {
        // Labels are drawn in no useful order, so each stands in by its edge's number.
        graph.add_edge(
            Arrow::simple(&format!("{number:0width$}", width = label.len())),
            nodes[from],
            nodes[to],
        );
    }
    let mut placement = Placement { labels: vec![(0, 0); edges.len()], ..Placement::default() };
    graph.do_it(false, length > MOST_TO_UNTANGLE, false, &mut placement);
    Placement { centres: nodes.iter().map(|&node| rounded(graph.pos(node).center())).collect(), ..placement }
}

/// A curve through the points, which passes each parallel to the line between its neighbours.
fn smooth(points: &[Exact]) -> Vec<Point> {
    let heading = |at: usize| {
        let across = points[(at + 1).min(points.len() - 1)].sub(points[at.saturating_sub(1)]);
        across.scale(1.0 / across.length().max(1.0))
    };
    let curve = |at: usize| {
        let (from, to) = (points[at - 1], points[at]);
        let reach = from.distance_to(to) / 3.0;
        [from.add(heading(at - 1).scale(reach)), to.sub(heading(at).scale(reach)), to]
    };
    [points[0]].into_iter().chain((1..points.len()).flat_map(curve)).map(rounded).collect()
}

fn rounded(point: Exact) -> Point {
    (point.x.round() as i32, point.y.round() as i32)
}

impl RenderBackend for Placement {
    fn draw_text(&mut self, place: Exact, text: &str, _: &StyleAttr) {
        if let Ok(number) = text.parse::<usize>() {
            self.labels[number] = rounded(place);
        }
    }

    /// The first pair is a point and its handle, and each later one a handle and its point. The handles are
    /// of one length, which kinks a short edge, so only the points are kept.
    fn draw_arrow(
        &mut self,
        path: &[(Exact, Exact)],
        _: bool,
        _: (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        let points: Vec<Exact> = [path[0].0].into_iter().chain(path[1..].iter().map(|pair| pair.1)).collect();
        self.curves.push(smooth(&points));
    }

    fn draw_rect(&mut self, _: Exact, _: Exact, _: &StyleAttr, _: Option<String>, _: Option<ClipHandle>) {}

    fn draw_line(&mut self, _: Exact, _: Exact, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: Exact, _: Exact, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Exact, _: Exact, _: usize) -> ClipHandle {
        0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn each_edge_joins_its_own_nodes_and_bears_its_own_label(
            pairs in prop::collection::vec((0..9usize, 1..9usize), 0..20),
        ) {
            let mut edges: Vec<_> = pairs.iter().map(|&(from, ahead)| (from, from + ahead, "12")).collect();
            edges.sort_unstable();
            let placement = super::place(&[(34, 34); 17], &edges);
            let near = |a: super::Point, b: super::Point| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= 24;
            for (((from, to, _), curve), &label) in edges.iter().zip(&placement.curves).zip(&placement.labels) {
                prop_assert!(near(curve[0], placement.centres[*from]) && near(curve[curve.len() - 1], placement.centres[*to]));
                prop_assert!(curve.iter().step_by(3).any(|&point| near(point, label)));
            }
        }
    }
}
