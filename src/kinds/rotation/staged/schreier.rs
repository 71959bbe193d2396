//! Schreier generators and transversals, built so that their words stay short.

use super::pool::{NO_MOVES, Pair, Pool, SequenceStore, compose_into};
use super::pool_builder::MAX_LENGTH;
use super::subgroup_sketch::SubgroupSketch;
use crate::kinds::rotation::layout::moves::{Moves, identity};
use crate::text::sorting::SharedSort;

/// How many short words [`transversal`] uses as edges, besides the generators.
const SHORT_EDGES: usize = 256;

/// Returns generators of the stabiliser of the cell `base` in the group of `generators`.
///
/// By Schreier's lemma, each candidate takes the tile of `base` to some cell, applies a generator, and brings
/// the tile back. Those of the `short` words that fix `base` are tried first, and then the candidates in
/// order of length. A word is kept only if it adds to a [`SubgroupSketch`].
pub(crate) fn stabiliser_generators(
    base: u8,
    generators: &Pool,
    short: &Pool,
    moves: &Moves,
    sequences: &mut SequenceStore,
) -> Pool {
    let (base, sketch) = (usize::from(base), &mut SubgroupSketch::new(moves));
    let [inward, outward] =
        [true, false].map(|is_inward| transversal(base, is_inward, generators, short, sequences));
    let mut path_back = [None; 256];
    (0..inward.len()).for_each(|path| path_back[usize::from(inward.cells(path)[base])] = Some(path));
    let mut candidates = Vec::new();
    for out in 0..outward.len() {
        let visited = destination(outward.cells(out), base);
        for generator in 0..generators.len() {
            let length =
                |back: usize| outward.lengths[out] + generators.lengths[generator] + inward.lengths[back];
            candidates.extend(
                path_back[destination(generators.cells(generator), visited)]
                    .map(|back| (length(back), out, generator, back)),
            );
        }
    }
    candidates.sort_ascending();
    let mut kept = short.fixing(&[base as u8]);
    kept = kept.subset((0..kept.len()).filter(|&word| sketch.add(kept.cells(word))));
    let (mut found, mut there, mut product) =
        (kept.subset([]), identity(moves.cell_count), identity(moves.cell_count));
    for (length, out, generator, back) in
        candidates.into_iter().take_while(|&(length, ..)| length < MAX_LENGTH)
    {
        compose_into(outward.cells(out), generators.cells(generator), &mut there);
        compose_into(&there, inward.cells(back), &mut product);
        if sketch.add(&product) {
            let there = sequences.concatenate(outward.sequences[out], generators.sequences[generator]);
            found.push(&product, length, sequences.concatenate(there, inward.sequences[back]));
        }
    }
    kept.merge(&found);
    kept
}

/// The cell to which `word` takes the tile of `cell`.
fn destination(word: &[u8], cell: usize) -> usize {
    memchr::memchr(cell as u8, word).expect("a word is a permutation")
}

/// For each cell in the orbit of `base`, returns a short word that takes the cell's tile to `base` if
/// `is_inward`, and otherwise takes the tile of `base` to the cell. It is Dijkstra's algorithm over cells,
/// with words as edges.
pub(crate) fn transversal(
    base: usize,
    is_inward: bool,
    generators: &Pool,
    short: &Pool,
    sequences: &mut SequenceStore,
) -> Pool {
    let (mut edges, mut word) = (short.first(SHORT_EDGES), identity(short.cells(0).len()));
    edges.merge(generators);
    let (mut paths, mut is_settled) = (edges.subset([]), [false; 256]);
    // For each cell that is not yet settled, the best pair of a settled cell's word and an edge.
    let (mut best, mut cell) = (vec![None::<Pair>; word.len()], base);
    paths.push(&word, 0, NO_MOVES);
    loop {
        (is_settled[cell], best[cell]) = (true, None);
        let path = paths.len() - 1;
        for (edge, length) in edges.lengths.iter().enumerate() {
            let other =
                if is_inward { edges.cells(edge)[cell].into() } else { destination(edges.cells(edge), cell) };
            let pair = Pair { length: paths.lengths[path] + length, first: path as u32, second: edge as u32 };
            if !is_settled[other] && pair.length < MAX_LENGTH {
                best[other] = Some(best[other].map_or(pair, |known| known.min(pair)));
            }
        }
        let Some((pair, next)) = best.iter().zip(0..).filter_map(|(pair, cell)| Some(((*pair)?, cell))).min()
        else {
            return paths;
        };
        let mut parts = [(&paths, pair.first as usize), (&edges, pair.second as usize)];
        if is_inward {
            parts.reverse();
        }
        let [first, second] = parts.map(|(pool, index)| (pool.cells(index), pool.sequences[index]));
        compose_into(first.0, second.0, &mut word);
        let sequence = sequences.concatenate(first.1, second.1);
        paths.push(&word, pair.length, sequence);
        cell = next;
    }
}
