//! Generators of a stabiliser, and ways to a cell, as words that are kept short.

use super::mixer::MAX_LENGTH;
use super::pool::{NO_MOVES, Pair, Pool, Recipes, then};
use super::span::Span;
use crate::kinds::rotation::layout::moves::{Moves, identity};

/// So many short words are edges for [`ways`], besides the generators.
const EDGES: usize = 256;

/// Generators of the words that leave `hub` alone, by Schreier's lemma: each takes its tile somewhere, does one of
/// the `generators`, and brings it back. Those of the `short` words that leave it alone are preferred.
pub fn stabilising(hub: u8, generators: &Pool, short: &Pool, moves: &Moves, recipes: &mut Recipes) -> Pool {
    let (hub, span) = (usize::from(hub), &mut Span::new(moves));
    let [inward, outward] = [true, false].map(|is_inward| ways(hub, is_inward, generators, short, recipes));
    let mut way_back = [None; 256];
    (0..inward.len()).for_each(|way| way_back[usize::from(inward.cells(way)[hub])] = Some(way));
    let mut trips = Vec::new();
    for out in 0..outward.len() {
        let visited = destination(outward.cells(out), hub);
        for errand in 0..generators.len() {
            let length =
                |back: usize| outward.lengths[out] + generators.lengths[errand] + inward.lengths[back];
            trips.extend(
                way_back[destination(generators.cells(errand), visited)]
                    .map(|back| (length(back), out, errand, back)),
            );
        }
    }
    trips.sort_unstable();
    let mut kept = short.fixing(&[hub as u8]);
    kept = kept.subset((0..kept.len()).filter(|&word| span.add(kept.cells(word))));
    let (mut found, mut there, mut trip) =
        (kept.subset([]), identity(moves.cell_count), identity(moves.cell_count));
    for (length, out, errand, back) in trips.into_iter().take_while(|&(length, ..)| length < MAX_LENGTH) {
        then(outward.cells(out), generators.cells(errand), &mut there);
        then(&there, inward.cells(back), &mut trip);
        if span.add(&trip) {
            let there = recipes.joined(outward.recipes[out], generators.recipes[errand]);
            found.push(&trip, length, recipes.joined(there, inward.recipes[back]));
        }
    }
    kept.merge(&found);
    kept
}

/// Where a word takes a cell's tile.
fn destination(word: &[u8], cell: usize) -> usize {
    memchr::memchr(cell as u8, word).expect("a word is a permutation")
}

/// Dijkstra's algorithm over cells, with words as edges: for each cell, a word that takes its tile to `hub`,
/// or that takes the hub's tile to it.
pub fn ways(hub: usize, is_inward: bool, generators: &Pool, short: &Pool, recipes: &mut Recipes) -> Pool {
    let (mut edges, mut word) = (short.first(EDGES), identity(short.cells(0).len()));
    edges.merge(generators);
    let (mut ways, mut is_settled) = (edges.subset([]), [false; 256]);
    // For each cell that is not yet settled, the best way so far and the edge that goes with it.
    let (mut best, mut cell) = (vec![None::<Pair>; word.len()], hub);
    ways.push(&word, 0, NO_MOVES);
    loop {
        (is_settled[cell], best[cell]) = (true, None);
        let way = ways.len() - 1;
        for (edge, length) in edges.lengths.iter().enumerate() {
            let other =
                if is_inward { edges.cells(edge)[cell].into() } else { destination(edges.cells(edge), cell) };
            let pair = Pair { length: ways.lengths[way] + length, first: way as u32, second: edge as u32 };
            if !is_settled[other] && pair.length < MAX_LENGTH {
                best[other] = Some(best[other].map_or(pair, |known| known.min(pair)));
            }
        }
        let Some((pair, next)) = best.iter().zip(0..).filter_map(|(pair, cell)| Some(((*pair)?, cell))).min()
        else {
            return ways;
        };
        let mut parts = [(&ways, pair.first as usize), (&edges, pair.second as usize)];
        if is_inward {
            parts.reverse();
        }
        let [first, second] = parts.map(|(pool, index)| (pool.cells(index), pool.recipes[index]));
        then(first.0, second.0, &mut word);
        let recipe = recipes.joined(first.1, second.1);
        ways.push(&word, pair.length, recipe);
        cell = next;
    }
}
