//! Slides the members of each layer sideways, in their order, until the edges are short.
//!
//! The `layout-rs` crate has a pass for this, but it fails its own assertions on some graphs.

const SWEEPS: usize = 100;

pub struct Member {
    /// With the room that it wants around it.
    pub width: f64,
    /// The members that it is joined to, and how hard each pulls.
    pub pulls: Vec<(usize, f64)>,
}

/// Neighbours that press on each other, and so move as one.
struct Cluster {
    len: usize,
    weight: f64,
    moment: f64,
}

/// The middle of each member. No two of a layer overlap.
pub fn space(members: &[Member], layers: &[Vec<usize>]) -> Vec<f64> {
    let mut middles = vec![0.0; members.len()];
    for _ in 0..SWEEPS {
        layers.iter().chain(layers.iter().rev()).for_each(|layer| settle(members, layer, &mut middles));
    }
    middles
}

/// The best places in one layer while the others stand still, by pooling adjacent violators.
fn settle(members: &[Member], layer: &[usize], middles: &mut [f64]) {
    let (mut clusters, mut offsets, mut taken) = (Vec::<Cluster>::new(), Vec::new(), 0.0);
    for Member { width, pulls } in layer.iter().map(|&member| &members[member]) {
        let offset = taken + width / 2.0;
        // A faint pull to the axis keeps loose nodes, and separate parts, near the rest.
        let pulls = pulls.iter().map(|&(other, weight)| (middles[other], weight)).chain([(0.0, 0.001)]);
        let mut cluster = Cluster {
            len: 1,
            weight: pulls.clone().map(|(_, weight)| weight).sum(),
            moment: pulls.map(|(toward, weight)| (toward - offset) * weight).sum(),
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
