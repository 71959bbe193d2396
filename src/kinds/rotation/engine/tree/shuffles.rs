//! Moves as byte shuffles, in the best vector instructions that the CPU is found to have.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};

use super::automaton::Edge;
use crate::kinds::rotation::layout::moves::Cells;

/// The bytes that a board takes: one for each cell, and zeros up to a whole number of vectors.
pub(super) fn width(cell_count: usize) -> usize {
    cell_count.next_power_of_two().max(16)
}

pub(super) struct Shuffles {
    pub cell_count: usize,
    /// For each move and byte, the byte that it is taken from.
    sources: Vec<u8>,
    level: Level,
}

impl Shuffles {
    pub(super) fn new(cell_count: usize, moves: impl Iterator<Item = Cells>) -> Self {
        let padding = || (cell_count..width(cell_count)).map(|byte| byte as u8);
        let sources = moves.flat_map(|sources| sources.into_iter().chain(padding())).collect();
        Self { cell_count, sources, level: Level::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.sources.capacity()
    }

    /// Writes the board that each edge leads to.
    pub(super) fn follow(&self, edges: &[Edge], parents: &[u8], children: &mut [u8]) {
        dispatch!(self.level, simd => self.follow_with(simd, edges, parents, children));
    }

    /// This function and all that it calls must be inlined into [`Self::follow`], to be compiled with the
    /// level's instructions.
    #[inline(always)]
    fn follow_with<S: Simd>(&self, simd: S, edges: &[Edge], parents: &[u8], children: &mut [u8]) {
        let sources = &self.sources[..];
        match width(self.cell_count) {
            16 => shuffle_each::<S, u8x16<S>, 16>(simd, sources, edges, parents, children),
            32 => shuffle_each::<S, u8x32<S>, 32>(simd, sources, edges, parents, children),
            64 => shuffle_each::<S, u8x64<S>, 64>(simd, sources, edges, parents, children),
            128 => shuffle_each::<S, u8x64<S>, 128>(simd, sources, edges, parents, children),
            _ => shuffle_each::<S, u8x64<S>, 256>(simd, sources, edges, parents, children),
        }
    }
}

/// A board of `WIDTH` bytes is one, two or four vectors `V`.
#[inline(always)]
fn shuffle_each<S: Simd, V: SimdBase<S, Element = u8, ByteVector = V>, const WIDTH: usize>(
    simd: S,
    sources: &[u8],
    edges: &[Edge],
    parents: &[u8],
    children: &mut [u8],
) {
    let (sources, parents) = (sources.as_chunks::<WIDTH>().0, parents.as_chunks::<WIDTH>().0);
    for (child, edge) in children.as_chunks_mut::<WIDTH>().0.iter_mut().zip(edges) {
        let (parent, sources) = (&parents[edge.parent()], &sources[edge.number()]);
        for part in 0..WIDTH / V::LEN {
            let from = vector::<S, V>(simd, sources, part);
            let first = vector::<S, V>(simd, parent, 0);
            let shuffled = match WIDTH / V::LEN {
                1 => first.swizzle_dyn(from),
                2 => first.concat_swizzle_dyn(vector::<S, V>(simd, parent, 1), from),
                // The precise form gives 0 for a byte of the other half.
                _ => {
                    let (third, fourth) = (vector::<S, V>(simd, parent, 2), vector::<S, V>(simd, parent, 3));
                    first.concat_swizzle_dyn_precise(vector::<S, V>(simd, parent, 1), from)
                        + third.concat_swizzle_dyn_precise(fourth, from - 128)
                }
            };
            shuffled.store_slice(&mut child[part * V::LEN..][..V::LEN]);
        }
    }
}

#[inline(always)]
fn vector<S: Simd, V: SimdBase<S, Element = u8>>(simd: S, bytes: &[u8], number: usize) -> V {
    V::from_slice(simd, &bytes[number * V::LEN..][..V::LEN])
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::kinds::rotation::layout::moves::{MAX_CELLS, identity, inverse, permuted};

    /// The portable instruction set, and each one that this CPU has.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels
    }

    #[test]
    fn every_instruction_set_makes_the_plain_move() {
        let rng = &mut Rng::with_seed(1);
        for cells in 1..=MAX_CELLS {
            let mut random = || {
                let mut order = identity(cells);
                rng.shuffle(&mut order);
                order
            };
            let (moves, boards) = ([random(), random()], [random(), random()]);
            let padded = |board: &Cells| [&board[..], &vec![0; width(cells) - cells]].concat();
            let edges = [Edge::new(1, 0).from(1), Edge::new(0, 0).from(1), Edge::new(1, 0)];
            let plain = edges.map(|edge| padded(&permuted(&moves[edge.number()], &boards[edge.parent()])));
            for level in levels() {
                let shuffles =
                    Shuffles { level, ..Shuffles::new(cells, moves.iter().map(|sends| inverse(sends))) };
                let mut children = vec![1; 3 * width(cells)];
                shuffles.follow(&edges, &boards.each_ref().map(padded).concat(), &mut children);
                assert_eq!(children, plain.concat(), "{cells} cells, {level:?}");
            }
        }
    }
}
