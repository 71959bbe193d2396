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

#[derive(Default)]
pub struct Placement {
    pub centres: Vec<Point>,
    /// For each edge, the points of a chain of cubic curves: a start, then three for each curve.
    pub curves: Vec<Vec<Point>>,
    pub labels: Vec<Point>,
}

/// Each edge has a label, and goes from an earlier node to a later one.
pub fn place(sizes: &[Point], edges: &[(usize, usize, &str)], is_upright: bool) -> Placement {
    let orientation = if is_upright { Orientation::TopToBottom } else { Orientation::LeftToRight };
    let mut graph = VisualGraph::new(orientation);
    let mut add = |&(width, height): &Point| {
        let size = Exact::new(width.into(), height.into());
        let node = Element::create(ShapeKind::new_box(""), StyleAttr::simple(), orientation, size);
        graph.add_node(Element {
            pos: Position::new(Exact::zero(), size, Exact::zero(), Exact::splat(HALO)),
            ..node
        })
    };
    let nodes: Vec<_> = sizes.iter().map(&mut add).collect();
    for &(from, to, label) in edges {
        graph.add_edge(Arrow::simple(label), nodes[from], nodes[to]);
    }
    let mut placement = Placement::default();
    graph.do_it(false, false, false, &mut placement);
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
        if !text.is_empty() {
            self.labels.push(rounded(place));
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
