//! Stress minimisation: places nodes so that the distance between any two is near the number of edges between them.
//!
//! The method is Zheng, Pawar and Goodman's "Graph Drawing by Stochastic Gradient Descent".

use oorandom::Rand32;

use super::geometry::{FloatPoint, Link, between, distance};

/// The step size is multiplied by this after each pass over the pairs, until it is down to [`LAST_STEP`].
const COOLING: f64 = 0.85;
const LAST_STEP: f64 = 0.02;

pub(super) struct Stress {
    /// Every pair of nodes, and how far apart the two should be.
    pairs: Vec<(usize, usize, f64)>,
    /// For each node, its fixed position, if it has one.
    pins: Vec<Option<FloatPoint>>,
}

impl Stress {
    /// The nodes that have `places` are fixed there, after a scaling that makes an edge about 1 long.
    pub(super) fn new(edges: &[Link], places: &[Option<FloatPoint>]) -> Self {
        let pairs = hops(places.len(), edges);
        let pinned = pairs.iter().filter_map(|&(a, b, hops)| Some((distance(places[a]?, places[b]?), hops)));
        let (given, wanted) = pinned.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        let scale = if given > 0.0 { wanted / given } else { 0.0 };
        Self {
            pairs,
            pins: places.iter().map(|place| place.map(|place| place.map(|along| along * scale))).collect(),
        }
    }

    /// Descends from a random start to a local minimum of the stress. Different seeds may give different minima.
    pub(crate) fn relax(&self, seed: u64) -> Vec<FloatPoint> {
        let (mut random, mut pairs) = (Rand32::new(seed), self.pairs.clone());
        let middle = self.pins.iter().flatten().next().copied().unwrap_or_default();
        let mut anywhere = || middle.map(|along| along + f64::from(random.rand_float()));
        let mut points = Vec::from_iter(self.pins.iter().map(|pin| pin.unwrap_or_else(&mut anywhere)));
        let mut step = pairs.iter().map(|pair| pair.2 * pair.2).fold(1.0, f64::max);
        while step > LAST_STEP {
            (1..pairs.len())
                .for_each(|last| pairs.swap(last, random.rand_range(0..last as u32 + 1) as usize));
            for &(a, b, wanted) in &pairs {
                let (from_a, from_b) = (points[a], points[b]);
                let excess = 1.0 - wanted / distance(from_a, from_b).max(1e-9);
                let share = (step / (wanted * wanted)).min(1.0) * excess / 2.0;
                points[a] = self.pins[a].unwrap_or(between(from_a, from_b, share));
                points[b] = self.pins[b].unwrap_or(between(from_b, from_a, share));
            }
            step *= COOLING;
        }
        points
    }
}

/// The number of edges between each pair of nodes, by the Floyd–Warshall algorithm. Nodes of different components get
/// one more than the greatest distance within any component.
fn hops(nodes: usize, edges: &[Link]) -> Vec<(usize, usize, f64)> {
    let mut hops = vec![vec![nodes; nodes]; nodes];
    edges.iter().for_each(|&(a, b, _)| (hops[a][b], hops[b][a]) = (1, 1));
    let pairs = || (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b)));
    for via in 0..nodes {
        for (a, b) in pairs() {
            hops[a][b] = hops[a][b].min(hops[a][via] + hops[via][b]);
            hops[b][a] = hops[a][b];
        }
    }
    let apart = pairs().map(|(a, b)| hops[a][b]).filter(|&hops| hops < nodes).max().unwrap_or(0) + 1;
    pairs().map(|(a, b)| (a, b, hops[a][b].min(apart) as f64)).collect()
}
