//! Draws a graph with its costs, its start and targets, and a route. `placement` decides where everything lies.

mod geometry;
mod layers;
mod placement;
mod routing;
mod spacing;
mod straight;
mod stress;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use geometry::Placement;
use maud::{Markup, html};
use placement::place;

use super::figure::{
    ACCENT, BADGE_RADIUS, FAINT_INK, Figure, INK, PAPER, Point, ROUTE_COLOUR, START_COLOUR, TAKEN_COLOUR,
    UserText, arrowhead, badge, centred, label, text_width, toward, translation,
};
use super::{TooLarge, Turns};
use crate::model::scene::Map;
use crate::search::Cost;
use crate::text::sorting::SharedSort;

/// A graph with more nodes or edges than these would be unreadable on paper, and the time to lay it out grows
/// steeply.
const MAX_NODES: usize = 100;
const MAX_EDGES: usize = 200;
const NAME_SIZE: i32 = 15;
const COST_SIZE: i32 = 14;
const NODE_HEIGHT: i32 = 34;
const ESTIMATE_SIZE: i32 = 12;
/// IDA* may expand a node many times. Its badge lists at most this many of those steps.
const MAX_LISTED_TURNS: usize = 3;

/// A line in the picture: one arc, or two opposite arcs of the same cost.
struct Edge {
    /// The indices of its nodes in [`GraphPicture::order`], the smaller first.
    ends: [usize; 2],
    /// For each end, whether the edge can be followed from there.
    open: [bool; 2],
    cost: String,
}

impl Edge {
    fn cost_size(&self) -> Point {
        (text_width(&self.cost, COST_SIZE) + 4, 16)
    }

    /// The room that the edge needs for its cost, and for its arrowhead if it has one.
    fn room(&self) -> Point {
        let (head, (width, height)) = (if self.open == [true; 2] { 0 } else { 20 }, self.cost_size());
        (width + head, height + head)
    }
}

pub(super) struct GraphPicture<'a> {
    map: &'a Map<'a>,
    /// The map's nodes in the order of [`breadth_first_order`]. `sizes` and `placement` are indexed like this list.
    order: Vec<usize>,
    edges: Vec<Edge>,
    sizes: Vec<Point>,
    placement: Placement,
    turns: Turns,
}

impl<'a> GraphPicture<'a> {
    pub(super) fn new(map: &'a Map) -> Result<Self, TooLarge> {
        TooLarge::if_over(map.nodes.len(), "nodes", MAX_NODES)?;
        let arcs = (map.arcs)();
        let order = breadth_first_order(map, &arcs);
        let edges = edges(&arcs, &order);
        TooLarge::if_over(edges.len(), "edges", MAX_EDGES)?;
        let size = |&node: &usize| {
            let name = text_width(&label(&map.nodes[node]), NAME_SIZE);
            match estimate(map, node) {
                Some(estimate) => (name.max(text_width(&estimate, ESTIMATE_SIZE)) + 14, NODE_HEIGHT + 10),
                None => ((name + 18).max(NODE_HEIGHT), NODE_HEIGHT),
            }
        };
        let sizes: Vec<Point> = order.iter().map(size).collect();
        let labelled: Vec<_> = edges.iter().map(|edge| (edge.ends[0], edge.ends[1], edge.room())).collect();
        let places = Vec::from_iter(order.iter().map(|&node| map.places.get(node).copied().flatten()));
        let placement = place(&sizes, &labelled, &places);
        Ok(Self { map, order, edges, sizes, placement, turns: Turns::new() })
    }

    /// Adds the order in which a search has expanded the nodes.
    pub(super) fn taken(self, turns: Turns) -> Self {
        Self { turns, ..self }
    }

    /// The middle of each node in the figure, in the map's order.
    pub(crate) fn centres(&self) -> Vec<Point> {
        let (mut centres, ((left, top), _)) = (vec![(0, 0); self.order.len()], self.corners());
        for (&node, &(x, y)) in self.order.iter().zip(&self.placement.centres) {
            centres[node] = (x - left, y - top);
        }
        centres
    }

    /// The width and the height of each node, in the map's order.
    pub(super) fn sizes(&self) -> Vec<Point> {
        let mut sizes = self.sizes.clone();
        self.order.iter().zip(&self.sizes).for_each(|(&node, &size)| sizes[node] = size);
        sizes
    }

    /// Draws the graph. The page's script finds the nodes and the edges by their `data-site` and `data-ways`
    /// attributes.
    pub(crate) fn figure(&self) -> Figure {
        let route: Vec<usize> = self.map.route.iter().map(|&(node, _)| node as usize).collect();
        let Placement { centres, curves, labels } = &self.placement;
        let markup = html! {
            @for (edge, curve) in self.edges.iter().zip(curves) {
                @let [a, b] = edge.ends.map(|end| self.order[end]);
                @let both = [[a, b], [b, a]].into_iter().zip(edge.open);
                @let ways = Vec::from_iter(both.filter_map(|(way, is_open)| is_open.then_some(way)));
                @let is_walked = route.windows(2).any(|pair| ways.iter().any(|way| way == pair));
                g data-ways=(Vec::from_iter(ways.iter().map(|[from, to]| format!("{from}-{to}"))).join(" ")) {
                    @if is_walked { (line(edge, curve, ACCENT, 4.5)) } @else { (line(edge, curve, INK, 1.3)) }
                }
            }
            @for (edge, &place) in self.edges.iter().zip(labels) {
                @let (width, height) = edge.cost_size();
                rect x=(place.0 - width / 2) y=(place.1 - height / 2) width=(width) height=(height) rx="5" fill=(PAPER) {}
                (centred(place, &edge.cost, COST_SIZE, INK))
            }
            @for (index, &node) in self.order.iter().enumerate() {
                g data-site=(node) transform=(translation(centres[index])) {
                    (self.node(index, route.contains(&node)))
                    @if let Some(turns) = self.turns.get(&(node as u32)) {
                        (badge((-self.sizes[index].0 / 2, -self.sizes[index].1 / 2), &in_brief(turns)))
                    }
                }
            }
        };
        let ((left, top), (right, bottom)) = self.corners();
        Figure {
            width: right - left,
            height: bottom - top,
            markup: html! { g transform=(translation((-left, -top))) { (markup) } },
        }
    }

    /// The top left and bottom right corners of the bounding box, with a margin.
    fn corners(&self) -> (Point, Point) {
        let Placement { centres, curves, labels } = &self.placement;
        let boxes = centres.iter().zip(self.sizes.iter().copied());
        let costs = labels.iter().zip(self.edges.iter().map(Edge::cost_size));
        let corners = boxes.chain(costs).flat_map(|(&(x, y), (width, height))| {
            [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
        });
        let points: Vec<Point> = corners.chain(curves.iter().flatten().copied()).collect();
        let margin = if self.turns.is_empty() { 4 } else { 3 * BADGE_RADIUS };
        let extent = |axis: fn(&Point) -> i32| {
            (
                points.iter().map(axis).min().unwrap_or(0) - margin,
                points.iter().map(axis).max().unwrap_or(0) + margin,
            )
        };
        let ((left, right), (top, bottom)) = (extent(|point| point.0), extent(|point| point.1));
        ((left, top), (right, bottom))
    }

    fn node(&self, index: usize, on_route: bool) -> Markup {
        let (node, (width, height)) = (self.order[index], self.sizes[index]);
        let (name, is_start) = (&self.map.nodes[node], node == self.map.start as usize);
        let fill = if is_start {
            START_COLOUR
        } else if self.turns.contains_key(&(node as u32)) {
            TAKEN_COLOUR
        } else if on_route {
            ROUTE_COLOUR
        } else {
            PAPER
        };
        let (stroke, stroke_width) = if on_route { (ACCENT, 3.0) } else { (INK, 1.3) };
        let outline = |inset: i32, stroke_width: f64| {
            html! {
                rect x=(inset - width / 2) y=(inset - height / 2) width=(width - 2 * inset) height=(height - 2 * inset)
                    rx=(if is_start { 0 } else { 10 - inset }) fill=(fill) stroke=(stroke) stroke-width=(stroke_width) {}
            }
        };
        html! {
            @let shown = label(name);
            @if shown != *name { title { (UserText(name)) } }
            (outline(0, stroke_width))
            @if self.map.is_target[node] { (outline(4, 1.3)) }
            @if let Some(estimate) = estimate(self.map, node) {
                (centred((0, -7), &shown, NAME_SIZE, INK))
                (centred((0, 9), &estimate, ESTIMATE_SIZE, FAINT_INK))
            } @else {
                (centred((0, 0), &shown, NAME_SIZE, INK))
            }
        }
    }
}

fn estimate(map: &Map, node: usize) -> Option<String> {
    map.estimates.get(node).map(|&estimate| format!("h={}", Cost::from_millionths(estimate.into())))
}

/// Lists the first few of the steps at which a node was expanded.
fn in_brief(turns: &[usize]) -> String {
    let more = (turns.len() > MAX_LISTED_TURNS).then(|| "…".into());
    Vec::from_iter(turns.iter().take(MAX_LISTED_TURNS).map(usize::to_string).chain(more)).join(",")
}

/// The nodes in breadth-first order from the start, ignoring the direction of the arcs, and then those of the other
/// components. The targets are moved to the end.
fn breadth_first_order(map: &Map, arcs: &[(usize, usize, Cost)]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; map.nodes.len()]);
    for first in [map.start as usize].into_iter().chain(0..map.nodes.len()) {
        let mut waiting = VecDeque::from([first]);
        while let Some(node) = waiting.pop_front() {
            if !std::mem::replace(&mut is_seen[node], true) {
                order.push(node);
                waiting.extend(arcs.iter().filter(|arc| arc.0 == node).map(|arc| arc.1));
                waiting.extend(arcs.iter().filter(|arc| arc.1 == node).map(|arc| arc.0));
            }
        }
    }
    order.sort_on(|&node| map.is_target[node] && node != map.start as usize);
    order
}

/// Turns arcs into edges, sorted by their ends. Two opposite arcs of the same cost become one edge.
fn edges(arcs: &[(usize, usize, Cost)], order: &[usize]) -> Vec<Edge> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    let mut edges = BTreeMap::<_, [bool; 2]>::new();
    for &(from, to, cost) in arcs {
        let (from, to) = (places[from], places[to]);
        edges.entry(([from.min(to), from.max(to)], cost)).or_default()[usize::from(from > to)] = true;
    }
    edges.into_iter().map(|((ends, cost), open)| Edge { ends, open, cost: cost.to_string() }).collect()
}

/// Draws an edge along its `curve`, with an arrowhead if it goes only one way.
fn line(edge: &Edge, curve: &[Point], colour: &str, width: f64) -> Markup {
    let (mut points, last, size) = (curve.to_vec(), curve.len() - 1, 9.0 + 1.5 * width);
    let head = match edge.open {
        [true, false] => Some((last - 1, last)),
        [false, true] => Some((1, 0)),
        _ => None,
    };
    if let Some((handle, tip)) = head {
        // The line ends inside the head, so as not to blunt it.
        points[tip] = toward(curve[tip], curve[handle], size as i32 - 2);
    }
    let points: Vec<String> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
    html! {
        path d=(format!("M{}C{}", points[0], points[1..].join(" "))) fill="none" stroke=(colour) stroke-width=(width) {}
        @if let Some((handle, tip)) = head { (arrowhead(curve[handle], curve[tip], size, colour)) }
    }
}
