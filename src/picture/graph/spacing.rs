//! Chooses the position of each node and connector within its layer, keeping their order, so that the edges are
//! short.
//!
//! It minimises the weighted sum of the squared sideways lengths of the edges, one layer at a time. For one layer
//! that is isotonic regression, which the pool-adjacent-violators algorithm solves.
//!
//! The `layout-rs` crate has a pass for this, but it fails its own assertions on some graphs.

/// How many times the layers are visited from first to last and back.
const SWEEPS: usize = 100;

/// A node or a connector.
pub(super) struct Member {
    /// The member's width, including the room that it needs beside it.
    pub width: f64,
    /// The members that it is joined to, each with the weight of that edge.
    pub neighbours: Vec<(usize, f64)>,
}

/// A run of members of one layer that touch, and so move as one. Its best shift is `moment / weight`.
struct Cluster {
    len: usize,
    weight: f64,
    moment: f64,
}

/// Returns the position of the middle of each member. No two members of a layer overlap.
pub(super) fn space(members: &[Member], layers: &[Vec<usize>]) -> Vec<f64> {
    let mut middles = vec![0.0; members.len()];
    for _ in 0..SWEEPS {
        layers.iter().chain(layers.iter().rev()).for_each(|layer| settle(members, layer, &mut middles));
    }
    middles
}

/// Moves the members of one `layer` to their best positions while the other layers stay fixed.
fn settle(members: &[Member], layer: &[usize], middles: &mut [f64]) {
    let (mut clusters, mut offsets, mut taken) = (Vec::<Cluster>::new(), Vec::new(), 0.0);
    for Member { width, neighbours } in layer.iter().map(|&member| &members[member]) {
        let offset = taken + width / 2.0;
        // A tiny weight toward position 0 keeps isolated nodes and separate components near the rest.
        let neighbours =
            neighbours.iter().map(|&(other, weight)| (middles[other], weight)).chain([(0.0, 0.001)]);
        let mut cluster = Cluster {
            len: 1,
            weight: neighbours.clone().map(|(_, weight)| weight).sum(),
            moment: neighbours.map(|(toward, weight)| (toward - offset) * weight).sum(),
        };
        while let Some(left) =
            clusters.pop_if(|left| left.moment / left.weight > cluster.moment / cluster.weight)
        {
            cluster.len += left.len;
            cluster.weight += left.weight;
            cluster.moment += left.moment;
        }
        clusters.push(cluster);
        offsets.push(offset);
        taken += width;
    }
    let shifts =
        clusters.iter().flat_map(|cluster| std::iter::repeat_n(cluster.moment / cluster.weight, cluster.len));
    for ((&member, offset), shift) in layer.iter().zip(offsets).zip(shifts) {
        middles[member] = offset + shift;
    }
}
